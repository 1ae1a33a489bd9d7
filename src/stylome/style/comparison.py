"""Known sides against questioned ones: how alike they are in each view, and under what conditions."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from stylome.arrays import Flags, Floats
from stylome.runtime.executor import threaded_map
from stylome.runtime.loading import lazy
from stylome.style.cohort import MEASURES, Cohort, Projection
from stylome.style.confounds import confounds
from stylome.style.reference import ReferenceSet
from stylome.style.sides import Sides

_CONDITIONS = ("known words", "questioned words", "cohort size")


def similarity_names(reference: ReferenceSet) -> list[str]:
    return list(map(" ".join, product(reference.space.views, reference.whitenings, MEASURES)))


def design_names(measures: list[str]) -> list[str]:
    """Return the names of the columns that `Comparison.design` makes from measures of these names."""
    return [*measures, *_CONDITIONS, *(f"mean by {name}" for name in _CONDITIONS), "intercept"]


@dataclass(frozen=True)
class Comparison:
    """Its arrays have the shape (n_known, n_questioned, ...). No pair's figures depend on the other sides."""

    known: Sides
    questioned: Sides
    left_out: Flags
    """Flags the reference texts to ignore."""

    @lazy
    def similarities(self) -> Floats:
        """How unusual each pair's likeness is in the cohort, under the names of `similarity_names`."""
        reference = self.known.reference
        products, pieces_out = self.questioned.products(self.known), self.left_out[reference.text_ids]
        known, questioned = _projections(self.known), _projections(self.questioned)

        def compared(entry: tuple[int, Cohort]) -> Floats:
            view, cohort = entry
            return cohort.compare(known[view], questioned[view], products[view].T, pieces_out)

        return np.concatenate(threaded_map(compared, reference.cohorts), axis=2)

    def design(self, measures: Floats) -> Floats:
        """Add to each pair's measures the sizes of the case, and the mean measure times those sizes."""
        pairs = np.zeros(measures.shape[:2])
        known = np.log(np.clip(self.known.words, 100, 10_000) / 2_000)[:, None] + pairs
        questioned = np.log(np.clip(self.questioned.words, 100, 5_000) / 1_000) + pairs
        cohort = np.log(np.clip(np.count_nonzero(~self.left_out), 4, 300) / 60) + pairs
        sizes = np.stack([known, questioned, cohort], axis=2)
        return np.dstack([measures, sizes, sizes * measures.mean(axis=2, keepdims=True), pairs + 1])

    def features(self) -> dict[str, Floats]:
        """Return, by name, all that shows why two sides are alike or unlike."""
        names = design_names(similarity_names(self.known.reference))
        columns = dict(zip(names, np.moveaxis(self.design(self.similarities), 2, 0), strict=True))
        return confounds(self.known, self.questioned, self.left_out) | columns


def _projections(sides: Sides) -> list[Projection]:
    by_view = zip(sides.to_reference, sides.squares, strict=True)
    return [Projection(products.T, squares, sides.piece_counts) for products, squares in by_view]

"""The sides of comparisons, such as a suspect's known texts, measured against a reference."""

from collections.abc import Sequence

import numpy as np

from stylome.arrays import Flags, Floats, bounds_of, run_means
from stylome.runtime.loading import lazy
from stylome.style.reference import ReferenceSet
from stylome.style.space import PIECE_WORDS, Transformed, products
from stylome.style.sparse import Index, Vectors
from stylome.style.typicality import coverage
from stylome.text.counting import Counts
from stylome.text.normalised import NormalisedText, pieces_of

_MOST_PIECES = 100

Side = Sequence[NormalisedText]
"""The texts on one side of a comparison."""


class CutSides:
    """Several sides, cut into pieces."""

    def __init__(self, sides: Sequence[Side], piece_words: int) -> None:
        self.texts, self.words = sides, np.array([sum(map(len, side)) for side in sides])
        own = [pieces_of(side, piece_words, _MOST_PIECES)[0] for side in sides]
        self.pieces = [piece for pieces in own for piece in pieces]
        self.piece_counts = np.array([len(pieces) for pieces in own])
        self.bounds = bounds_of(self.piece_counts)

    def summed(self, rows: Counts, width: int) -> tuple[Floats, Floats]:
        """Sum counts of the pieces by side. Return them, shape (n_sides, width), and each side's total."""
        side_ids = np.repeat(np.arange(len(self.words)), self.piece_counts)
        cells = np.bincount(side_ids[rows.rows] * width + rows.columns, rows.counts, len(self.words) * width)
        totals = np.bincount(side_ids, rows.totals).clip(1).astype(float)
        return cells.astype(float).reshape(len(self.words), width), totals


class Sides(CutSides):
    """Several sides, each the mean of its pieces. A measure is worked out when it is first needed."""

    def __init__(self, reference: ReferenceSet, sides: Sequence[Side]) -> None:
        super().__init__(sides, PIECE_WORDS)
        self.reference = reference

    @lazy
    def _transformed(self) -> Transformed:
        return self.reference.space.transform(self.pieces)

    def rows(self, view: str) -> Counts:
        """Return the pieces' counts in a counted view."""
        counts: Counts = self._transformed.rows[view]
        return counts

    @lazy
    def _vectors(self) -> list[Vectors]:
        return [vectors.means(self.bounds) for vectors in self._transformed.vectors]

    @lazy
    def _indexes(self) -> list[Index]:
        return [Index([vectors], len(vectors)) for vectors in self._vectors]

    @lazy
    def _pieces_to_reference(self) -> Floats:
        return products(self._transformed.vectors, self.reference.space.indexes)

    @lazy
    def to_reference(self) -> Floats:
        """The products with the reference's pieces, shape (n_views, n_sides, n_reference_pieces)."""
        return products(self._vectors, self.reference.space.indexes)

    @lazy
    def squares(self) -> Floats:
        """Each side's product with itself, shape (n_views, n_sides)."""
        return np.array([vectors.squares() for vectors in self._vectors])

    def products(self, other: "Sides") -> Floats:
        """Return the products with other sides, shape (n_views, n_sides, n_other_sides)."""
        return products(self._vectors, other._indexes)

    def typicality(self, left_out: Flags | None = None) -> Floats:
        """Return each side's `Typicality.features`, without the reference texts that are `left_out`."""
        space, cosines = self.reference.space, self._pieces_to_reference
        if left_out is not None and left_out.any():
            cosines = cosines[..., ~left_out[self.reference.text_ids]]
        covered = np.column_stack(list(coverage(space, self._transformed.rows, cosines).values()))
        sizes = space.counted_view("words").sizes(self._transformed.rows["words"])
        return self.reference.typicality.features(
            run_means(covered, self.bounds), run_means(sizes, self.bounds)
        )

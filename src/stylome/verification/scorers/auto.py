"""The default verifier: every view, under several whitenings, judged against the cohort."""

from itertools import product

import numpy as np

from stylome.arrays import Flags, Floats
from stylome.fitted import fitted
from stylome.runtime.executor import threaded_map
from stylome.runtime.loading import lazy
from stylome.style.cohort import MEASURES, Cohort, Projection
from stylome.style.sides import Sides
from stylome.verification.scorers.contract import Scorer


class Auto(Scorer):
    description = (
        "The texts are compared in five views: character 4-grams, words, phrases with the rarer words "
        "masked, word lengths around function words, and punctuation. In each, the likeness of the known "
        "and the questioned text is set among their likenesses to the reference, both plainly and after "
        "discounting what varies in the reference anyway. A logistic regression weighs the results."
    )

    @property
    def measure_names(self) -> list[str]:
        return list(map(" ".join, product(self.reference.space.views, fitted("whitenings"), MEASURES)))

    @lazy
    def _cohorts(self) -> list[tuple[int, Cohort]]:
        """The reference in each view under each whitening, with the view's number."""
        gram, text_ids = self.reference.gram, self.reference.text_ids
        author_ids = self.reference.author_ids[text_ids]
        return threaded_map(
            lambda pair: (pair[0], Cohort(gram[pair[0]], author_ids, text_ids, **pair[1])),
            list(product(range(len(gram)), fitted("whitenings").values())),
        )

    def compare(self, known: Sides, questioned: Sides, left_out: Flags) -> Floats:
        products, pieces_out = questioned.products(known), left_out[self.reference.text_ids]
        measures = [
            cohort.compare(_in_view(known, view), _in_view(questioned, view), products[view].T, pieces_out)
            for view, cohort in self._cohorts
        ]
        return np.concatenate(measures, axis=2)


def _in_view(sides: Sides, view: int) -> Projection:
    return Projection(sides.to_reference[view].T, sides.squares[view], sides.piece_counts)

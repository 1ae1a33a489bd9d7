"""The default verifier: five views, each under three whitenings, judged against the cohort."""

from itertools import product

import numpy as np

from stylome.arrays import Flags, Floats
from stylome.runtime.executor import threaded_map
from stylome.runtime.loading import lazy
from stylome.style.cohort import Cohort, Sides
from stylome.style.reference import Samples
from stylome.style.views.tokens import VIEWS
from stylome.verification.scorers.contract import Scorer

# A piece's noise and an author's: no whitening, by all that varies, and by what varies within an author.
_WHITENINGS = ((300.0, 0.0), (0.5, 0.0), (0.3, 3.0))
_CHANNELS = list(product(range(len(VIEWS)), _WHITENINGS))


class Auto(Scorer):
    description = (
        "The texts are compared in five views: character 4-grams, words, phrases with the rarer words "
        "masked, word lengths around function words, and punctuation. In each, the likeness of the known "
        "and the questioned text is set among their likenesses to the reference, both plainly and after "
        "discounting what varies in the reference anyway. A logistic regression weighs the results."
    )

    @lazy
    def _cohorts(self) -> list[Cohort]:
        gram, texts = self.panel.gram, self.panel.texts
        hands = self.panel.hands[texts]
        return threaded_map(lambda channel: Cohort(gram[channel[0]], hands, texts, *channel[1]), _CHANNELS)

    def compare(self, known: Samples, asked: Samples, left_out: Flags) -> Floats:
        products, pieces_out = asked.products(known), left_out[self.panel.texts]
        measures = [
            cohort.compare(_sides(known, view), _sides(asked, view), products[view].T, pieces_out)
            for cohort, (view, _) in zip(self._cohorts, _CHANNELS, strict=True)
        ]
        return np.concatenate(measures, axis=2)


def _sides(samples: Samples, view: int) -> Sides:
    return Sides(samples.to_panel[view].T, samples.squares[view], samples.piece_counts)

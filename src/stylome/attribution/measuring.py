"""Measuring questioned texts and trials in one way, so that the one can be set against the other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from stylome.arrays import Floats, bounds_of
from stylome.attribution.classifiers.contract import Classifier
from stylome.attribution.features import Baseline
from stylome.attribution.profiles import Profiles
from stylome.attribution.trials import HeldOut
from stylome.style.trials import LONGEST_QUESTIONED, MIN_WORDS, on_grid
from stylome.text.normalised import NormalisedText, spread_pieces

_MOST_EXCERPT_WORDS = 32_000


class Trials(NamedTuple):
    """What the trials of one length showed."""

    length: int
    baseline: Baseline
    quotable: HeldOut | None
    """Those across works, whose accuracy a report may give."""


class Measurer:
    """A classifier and the candidates' profiles, with the trials that have been run so far."""

    def __init__(self, classifier: Classifier, profiles: Profiles) -> None:
        self.classifier, self.profiles, self.candidates = classifier, profiles, classifier.candidates
        self._longest = int(np.median([len(unit) for unit in self.candidates.units]))
        self._trials: dict[int, Trials] = {}

    def trial_length(self, words: int) -> int:
        """Return the length of the trials for a text of so many words. They cannot outgrow the units."""
        return on_grid(max(min(words, self._longest), MIN_WORDS), LONGEST_QUESTIONED)

    def trials(self, length: int) -> Trials:
        """Return the trials of this length, which are run once."""
        if length not in self._trials:
            held = HeldOut.of(self.candidates, length, self._without_fold)
            baseline = Baseline.of(self.profiles, held, length)
            self._trials[length] = Trials(length, baseline, held and held.across_works(self.candidates))
        return self._trials[length]

    def _without_fold(self, texts: Sequence[NormalisedText], fold: int) -> Floats:
        return np.concatenate([[self.classifier.held_out(texts, fold)], self.profiles.measure(texts, fold)])

    def measure(self, texts: Sequence[NormalisedText], length: int) -> tuple[Floats, Floats]:
        """Return the whole texts' likenesses, and their measures as `features_of` takes them.

        A text that is longer than the trials gets the mean of excerpts of their length. Measured whole, it
        would stand out more than any trial, whoever wrote it.
        """
        length = self.trials(length).baseline.words
        cut = [spread_pieces(text, length, _MOST_EXCERPT_WORDS // length) for text in texts]
        excerpts, bounds = [piece for own in cut for piece in own], bounds_of(list(map(len, cut)))
        measures = np.concatenate([[self.classifier.likeness(excerpts)], self.profiles.measure(excerpts)])
        means = np.add.reduceat(measures, bounds[:-1], axis=1) / np.diff(bounds)[:, None]
        likeness, long = means[0].copy(), np.flatnonzero(np.diff(bounds) > 1)
        if len(long):
            likeness[long] = self.classifier.likeness([texts[i] for i in long.tolist()])
        return likeness, means

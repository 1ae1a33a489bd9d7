"""Trials on the candidates' own texts, which show what a true author's likeness looks like in this case."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.attribution.candidates import FOLDS, NEVER_HELD_OUT, Candidates
from stylome.runtime.executor import threaded_map
from stylome.runtime.loading import lazy
from stylome.text.normalised import NormalisedText, fair_shares, spread_pieces

_MOST_TRIALS, _MOST_TRIAL_WORDS = 600, 200_000

Measuring = Callable[[Sequence[NormalisedText], int], Floats]
"""Gives the measures of texts without a fold, shape (n_measures, n_texts, n_candidates)."""


@dataclass(frozen=True)
class HeldOut:
    """Excerpts of the candidates' own texts, each measured without its fold."""

    authors: Ints
    """The author of each excerpt, shape (n_trials,)."""
    words: Ints
    measures: Floats
    """Shape (n_measures, n_trials, n_candidates). The first measure is the classifier's likeness."""

    @classmethod
    def of(cls, candidates: Candidates, words: int, measure: Measuring) -> "HeldOut | None":
        """Run trials of about so many words. Return None unless two candidates have text to spare."""
        excerpts, units = _excerpts(candidates, words)
        # Trials on one author alone would reward a method for naming that author whatever the text.
        if len(np.unique(candidates.authors[units])) < 2:
            return None
        folds = candidates.folds[units]
        parts = threaded_map(
            lambda fold: measure([excerpts[i] for i in np.flatnonzero(folds == fold)], fold),
            [fold for fold in range(FOLDS) if fold in folds],
        )
        order, lengths = np.argsort(folds, kind="stable"), np.array(list(map(len, excerpts)))
        return cls(candidates.authors[units[order]], lengths[order], np.concatenate(parts, axis=1))

    def across_works(self, candidates: Candidates) -> "HeldOut | None":
        """Keep the trials that can be quoted: those on a candidate's only work would overstate accuracy."""
        kept = ~np.isin(candidates.names, candidates.single_work)[self.authors]
        if len(np.unique(self.authors[kept])) < 2:
            return None
        return self if kept.all() else HeldOut(self.authors[kept], self.words[kept], self.measures[:, kept])

    @lazy
    def winners(self) -> Ints:
        """The candidate who came first in each trial."""
        return np.asarray(self.measures[0].argmax(axis=1))

    @lazy
    def accuracy(self) -> float:
        """The share of trials in which the true author came first."""
        return float(np.mean(self.winners == self.authors))

    @lazy
    def typical_words(self) -> int:
        """The median length of the excerpts."""
        return int(np.median(self.words))


def _excerpts(candidates: Candidates, words: int) -> tuple[list[NormalisedText], Ints]:
    """Return excerpts that are shared fairly among the units that can be held out, and the unit of each."""
    spare = np.flatnonzero(candidates.folds != NEVER_HELD_OUT)
    if not len(spare):
        return [], spare
    budget = min(_MOST_TRIALS, _MOST_TRIAL_WORDS // words)
    units = np.sort(np.random.default_rng(0).permutation(spare)[:budget])
    shares = fair_shares(np.array([max(1, len(candidates.units[unit]) // words) for unit in units]), budget)
    excerpts = [
        piece[:words]
        for unit, share in zip(units.tolist(), shares.tolist(), strict=True)
        for piece in spread_pieces(candidates.units[unit].normalised, words, share)
    ]
    return excerpts, np.repeat(units, shares)

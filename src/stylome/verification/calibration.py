"""The one calibration: from any scorer's measures, and trials with known answers, to likelihood ratios."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from stylome.arrays import Flags, Floats, Ints
from stylome.fitted import fullest, weights_for
from stylome.scoring import metrics
from stylome.scoring.calibration import LN10, balanced, bounded, fit_logistic
from stylome.scoring.folds import Fold
from stylome.style.comparison import design_names
from stylome.style.reference import FEWEST_AUTHORS
from stylome.verification.scorers.contract import Scorer

L2 = 5.0
"""How firmly a fit holds to the built-in weights, in trials. The intercept is ten times as free."""
RATIO_AN_AUTHOR = 5
"""A reference of n authors cannot show that a style is much rarer than one in n."""
BUILTIN_BOUND = 2.0
"""The limit of a log10 ratio that no trial on the user's own texts has tested."""
CAUTIOUS_BOUND = 0.9
"""Under a ratio of 10, for evidence that no verdict may rest on, since it cannot tell author from genre."""
# The trials of a handful of authors share those authors' quirks, which their number does not average out.
_UNTRUSTED_WORTH, _TRUSTED_WORTH = 24, 90
_OWN_VOCABULARY = 0.3  # two novels by one author are so much nearer in subject than strangers' are
_SUBJECTS_SHARE = 0.7  # of the likeness within one book, up to two thirds is lost in the next


@dataclass(frozen=True)
class Trials:
    """How a calibration did on trials that it had not seen."""

    source: str
    """Where the trials come from: `reference`, `training`, `population` or `built-in`."""
    log10_lrs: Floats
    same: Flags
    lengths: tuple[int, int] | None = None
    """The most words of known and of questioned text, where all trials were cut to one size."""
    condition: str = "plain"
    """What the trials share with the case besides: one of the guard's `CONDITIONS`."""

    def summary(self) -> dict[str, str | int | float]:
        same, different = self.log10_lrs[self.same], self.log10_lrs[~self.same]
        return {
            "source": self.source,
            "condition": self.condition,
            "count": len(self.same),
            "same_author": len(same),
            "different_author": len(different),
            "false_acceptance_rate": float(np.mean(different > 0)),
            "false_rejection_rate": float(np.mean(same < 0)),
            "false_same_verdicts": float(np.mean(different >= 1)),
            "false_different_verdicts": float(np.mean(same <= -1)),
            "equal_error_rate": metrics.equal_error_rate(self.log10_lrs, self.same),
            "cllr": metrics.cllr(self.log10_lrs, self.same),
            "min_cllr": metrics.min_cllr(self.log10_lrs, self.same),
        }


@dataclass(frozen=True)
class Calibration:
    weights: Floats
    bound: float
    """No log10 ratio lies further from 0 than this."""
    trials: Trials
    replicates: Floats
    """The weights as they were without each fold of the trials, shape (n_folds, n_features)."""

    def log10_lrs(self, design: Floats, replicate: int | None = None) -> Floats:
        weights = self.weights if replicate is None else self.replicates[replicate % len(self.replicates)]
        return bounded(design @ weights / LN10, self.bound)


def bound_for(authors: float) -> float:
    return float(np.log10(RATIO_AN_AUTHOR * max(authors, 1)))


def builtin_fit(method: str, scorer: Scorer) -> dict[str, Any]:
    """Return a method's weights and trials on public corpora, for the views that its reference has."""
    return fullest(method, design_names(scorer.measure_names))


def builtin_trials(fit: Mapping[str, Any], condition: str = "plain", source: str = "built-in") -> Trials:
    """Return an even sample of a fit's ratios on public corpora, each left out of its own weights."""
    same, different = fit["trials"][condition]
    truth = np.arange(len(same) + len(different)) < len(same)
    return Trials(source, np.array(same + different), truth, condition=condition)


def builtin_calibration(method: str, scorer: Scorer, authors: float) -> Calibration:
    # A very few authors cannot show what strangers share.
    bound = min(bound_for(authors), BUILTIN_BOUND if authors >= FEWEST_AUTHORS else CAUTIOUS_BOUND)
    fit = builtin_fit(method, scorer)
    weights = weights_for(fit, design_names(scorer.measure_names))
    return Calibration(weights, bound, builtin_trials(fit), weights[None])


@dataclass(frozen=True)
class TrialSet:
    """Trials as a calibration sees them."""

    design: Floats
    same: Flags
    folds: Sequence[Fold]
    """They keep authors and texts apart."""


def on_other_subjects(design: Floats, subjects: Floats, same: Flags) -> Floats:
    """Move some of one author's trials toward the strangers', as far as a shared subject may explain them.

    Parts of one book share its names and matter. Trials on those alone would call anyone "different" who
    turns to another subject.
    """
    shared = np.clip(subjects - np.median(subjects[~same]) - _OWN_VOCABULARY, 0, 1)
    moved = same * shared * _SUBJECTS_SHARE * (np.cumsum(same) % 2)
    return np.asarray(design + moved[:, None] * (design[~same].mean(axis=0) - design))


def calibrated(prior: Floats, trials: TrialSet, worth: float, bound: float, source: str) -> Calibration:
    """Move the `prior` weights as far as the trials justify.

    Trials reuse authors and texts, so together they count as only `worth` independent ones.
    """
    l2 = np.r_[np.full(len(prior) - 1, L2), L2 / 10]
    held_out = np.zeros(len(trials.same))
    trust = np.clip((worth - _UNTRUSTED_WORTH) / (_TRUSTED_WORTH - _UNTRUSTED_WORTH), 0, 1)

    def fit(chosen: Ints) -> Floats:
        same = trials.same[chosen]
        if same.all() or not same.any():
            return prior
        moved = fit_logistic(
            trials.design[chosen], same, balanced(same, worth * len(same) / len(held_out)), prior, l2
        )
        return np.asarray(prior + trust * (moved - prior))

    replicates = np.array([fit(train) for train, _ in trials.folds])
    for weights, (_, test) in zip(replicates, trials.folds, strict=True):
        held_out[test] = trials.design[test] @ weights / LN10
    results = Trials(source, bounded(held_out, bound), trials.same)
    return Calibration(fit(np.arange(len(held_out))), bound, results, replicates)

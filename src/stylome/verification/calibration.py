"""The one calibration: from any scorer's measures, and trials with known answers, to likelihood ratios."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags, Floats, Ints
from stylome.fitted import fitted, fitted_weights
from stylome.scoring import metrics
from stylome.scoring.calibration import LN10, balanced, bounded, fit_logistic
from stylome.scoring.folds import Fold
from stylome.style.reference import FEWEST_AUTHORS
from stylome.verification.intrinsic import BOUND as INTRINSIC_BOUND
from stylome.verification.scorers.contract import Scorer

L2 = 5.0
"""How firmly a fit holds to the built-in weights, in trials. The intercept is ten times as free."""
RATIO_AN_AUTHOR = 5
"""A reference of n authors cannot show that a style is much rarer than one in n."""
_MOST_AUTHORS_UNTRIED = 20
_CONDITIONS = ("known words", "questioned words", "cohort size")


def feature_names(scorer: Scorer) -> list[str]:
    """Return the names of the columns that `design_of` makes from this scorer's measures."""
    return [*scorer.measure_names, *_CONDITIONS, *(f"mean by {name}" for name in _CONDITIONS), "intercept"]


def design_of(measures: Floats, known_words: Ints, questioned_words: Ints, cohort: int) -> Floats:
    """A row for each pair: its measures, the conditions, and the mean measure under those conditions."""
    known = np.log(np.clip(known_words, 100, 10_000) / 2_000)[:, None] + np.zeros(measures.shape[:2])
    questioned = np.log(np.clip(questioned_words, 100, 5_000) / 1_000) + np.zeros(measures.shape[:2])
    size = np.full_like(known, np.log(np.clip(cohort, 4, 300) / 60))
    conditions = np.stack([known, questioned, size], axis=2)
    rows = [
        measures,
        conditions,
        conditions * measures.mean(axis=2, keepdims=True),
        np.ones_like(size)[..., None],
    ]
    return np.concatenate(rows, axis=2)


@dataclass(frozen=True)
class Trials:
    """How a calibration did on trials that it had not seen."""

    source: str
    """`reference`, `training` or `built-in`."""
    log10_lrs: Floats
    same: Flags
    lengths: tuple[int, int] | None = None
    """The most words of known and of questioned text, where all trials were cut to one size."""

    def summary(self) -> dict[str, str | int | float]:
        same, different = self.log10_lrs[self.same], self.log10_lrs[~self.same]
        return {
            "source": self.source,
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
    """On the size of the log10 ratio."""
    trials: Trials
    tolerance: float = 0.0
    """How much more foreign to the reference than usual the trials' own texts were."""

    def log10_lrs(self, design: Floats) -> Floats:
        return bounded(design @ self.weights / LN10, self.bound)


def bound_for(authors: float) -> float:
    return float(np.log10(RATIO_AN_AUTHOR * max(authors, 1)))


def builtin_trials(name: str) -> Trials:
    same, different = (fitted(name)[kind] for kind in ("same", "different"))
    return Trials("built-in", np.array(same + different), np.arange(len(same) + len(different)) < len(same))


def builtin_calibration(method: str, scorer: Scorer, authors: float) -> Calibration:
    bound = bound_for(min(authors, _MOST_AUTHORS_UNTRIED))
    if authors < FEWEST_AUTHORS:  # so few cannot show what strangers share, so no verdict may rest on them
        bound = min(bound, INTRINSIC_BOUND)
    return Calibration(fitted_weights(method, feature_names(scorer)), bound, builtin_trials(method))


@dataclass(frozen=True)
class TrialSet:
    """Trials as a calibration sees them."""

    design: Floats
    same: Flags
    folds: Sequence[Fold]
    """They keep authors and texts apart."""
    tolerance: float = 0.0


def calibrated(prior: Floats, trials: TrialSet, worth: float, bound: float, source: str) -> Calibration:
    """Move the `prior` weights as far as the trials justify.

    Trials reuse authors and texts, so together they count as only `worth` independent ones.
    """
    l2 = np.r_[np.full(len(prior) - 1, L2), L2 / 10]
    held_out = np.zeros(len(trials.same))

    def fit(chosen: Ints) -> Floats:
        same = trials.same[chosen]
        if same.all() or not same.any():
            return prior
        return fit_logistic(
            trials.design[chosen], same, balanced(same, worth * len(same) / len(held_out)), prior, l2
        )

    for train, test in trials.folds:
        held_out[test] = trials.design[test] @ fit(train) / LN10
    return Calibration(
        fit(np.arange(len(held_out))), bound, Trials(source, bounded(held_out, bound), trials.same)
    )

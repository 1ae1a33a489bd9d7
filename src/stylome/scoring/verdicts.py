"""What a likelihood ratio says, in a verdict and in words."""

from stylome.scoring.calibration import LN10, sigmoid

SCALE = "the verbal scale of ENFSI's guideline for evaluative reporting"
_STRENGTHS = ((1, "weak"), (2, "moderate"), (3, "moderately strong"), (4, "strong"))
_DECISIVE = 1.0


def verdict_of(log10_lr: float) -> str:
    if abs(log10_lr) < _DECISIVE:
        return "inconclusive"
    return "same" if log10_lr > 0 else "different"


def strength_of(log10_lr: float) -> str:
    if log10_lr == 0:
        return "no"
    return next((words for limit, words in _STRENGTHS if abs(log10_lr) < limit), "very strong")


def posterior(log10_lr: float, prior: float) -> float:
    """The probability of the same author, for one who gave it the probability `prior` before."""
    chance = float(sigmoid(log10_lr * LN10))
    return prior * chance / (prior * chance + (1 - prior) * (1 - chance))

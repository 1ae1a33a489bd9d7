"""What a likelihood ratio says: a verdict, a strength in words, and PAN's score."""

from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from stylome.arrays import Floats
from stylome.scoring.calibration import LN10, sigmoid
from stylome.scoring.metrics import UNANSWERED

Numbers = TypeVar("Numbers", float, Floats)
SCALE = "the verbal scale of ENFSI's guideline for evaluative reporting"
_STRENGTHS = ((np.log10(2), "no"), (1, "weak"), (2, "moderate"), (3, "moderately strong"), (4, "strong"))
_DECISIVE = 1.0


def finite(values: Numbers) -> Numbers:
    """Return the values, or raise `FloatingPointError`: a number that is not finite must decide nothing."""
    if not np.isfinite(values).all():
        raise FloatingPointError("A score is not finite.")
    return values


def verdict_of(log10_lr: float) -> str:
    if abs(finite(log10_lr)) < _DECISIVE:
        return "inconclusive"
    return "same" if log10_lr > 0 else "different"


def strength_of(log10_lr: float) -> str:
    return next((words for limit, words in _STRENGTHS if abs(finite(log10_lr)) < limit), "very strong")


def posterior(log10_lr: float, prior: float) -> float:
    """Return the probability of the same author, for one who gave it the probability `prior` before."""
    chance = float(sigmoid(log10_lr * LN10))
    return prior * chance / (prior * chance + (1 - prior) * (1 - chance))


BAND = 0.01
"""How near to 0.5 an answer is withheld.

c@1 credits a withheld answer with the share of all that are right, and charges each of the others for it, so
a band pays only while it holds few answers, and those little better than a coin's.
"""


def pan_answers(log10_lrs: ArrayLike, band: float = BAND) -> Floats:
    """Return LR / (1 + LR), or exactly 0.5 within `band` of it."""
    chances = sigmoid(finite(np.asarray(log10_lrs, float)) * LN10)
    return np.where(np.abs(chances - UNANSWERED) < band, UNANSWERED, chances)

"""From likelihood ratios to PAN's answers."""

import numpy as np
from numpy.typing import ArrayLike

from stylome.arrays import Floats
from stylome.scoring.calibration import LN10, sigmoid
from stylome.scoring.metrics import UNANSWERED

BAND = 0.01
"""How near to 0.5 an answer is withheld.

c@1 credits a withheld answer with the share of all that are right, and charges each of the others for it, so
a band pays only while it holds few answers, and those little better than a coin's.
"""


def pan_answers(log10_lrs: ArrayLike, band: float = BAND) -> Floats:
    """LR / (1 + LR), or exactly 0.5 within `band` of it."""
    chances = sigmoid(np.asarray(log10_lrs, float) * LN10)
    return np.where(np.abs(chances - UNANSWERED) < band, UNANSWERED, chances)

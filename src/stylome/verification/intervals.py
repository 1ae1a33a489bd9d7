"""An interval on a ratio, by the grouped jackknife.

The ratio is worked out again several times, each without another fifth of the reference's authors, of the
calibration's trials, of the known words and of the questioned words. Its spread gives the interval.
"""

from collections.abc import Sequence

import numpy as np

from stylome.arrays import Flags, Ints
from stylome.text.normalised import NormalisedText

GROUPS = 5
_T_90 = 2.132  # Student's t with four degrees of freedom, for 90% on both sides


def without_group(text: NormalisedText, group: int) -> NormalisedText:
    return text.without(np.arange(len(text)) * GROUPS // len(text) == group)


def authors_left_out(author_ids: Ints, left_out: Flags, group: int) -> Flags:
    """Flag the reference texts of one group of authors too, unless that leaves fewer than three authors."""
    more = left_out | (author_ids % GROUPS == group)
    return more if len(np.unique(author_ids[~more])) >= 3 else left_out


def interval(log10_lr: float, replicates: Sequence[float], bound: float) -> tuple[float, float]:
    """Return the two ends of a 90% interval, within the `bound` that holds for any ratio of the case."""
    reach = _T_90 * np.sqrt(GROUPS - 1) * np.std(replicates)
    return float(max(log10_lr - reach, -bound)), float(min(log10_lr + reach, bound))

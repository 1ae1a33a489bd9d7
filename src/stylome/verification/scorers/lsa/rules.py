"""From dissimilarities to a margin: the statistics of the three cases, and their trained thresholds."""

import numpy as np

from stylome.arrays import Flags, Floats, Ints

RULES = ("published", "mended", "mean")
FALLBACK = 3
"""The fourth threshold, on the mean δ of all problems, for a case with too few of its own."""

_FEWEST = 4  # problems of each kind that a case needs for a threshold of its own
_DOUBT = 10  # a slope is shrunk as if so many further problems had shown no difference
_LEAST_SEPARATION = 0.05  # in standard deviations: a lower statistic always speaks for the author
_TINY = 1e-12


def case_of(known: int) -> int:
    return min(known, 3) - 1


def _change(new: Floats, old: Floats) -> Floats:
    return (new - old) / np.maximum(new + old, _TINY)


def statistics(deltas: Floats) -> Floats:
    """Return each of `RULES` on a last axis, from dissimilarity matrices with the questioned text last."""
    known = deltas.shape[-1] - 1
    to_questioned, between = deltas[..., -1, :-1], deltas[..., :-1, :-1] * (1 - np.eye(known))
    mean = to_questioned.mean(-1)
    if known == 1:
        return np.stack([mean, mean, mean], -1)
    within = between.sum((-1, -2)) / (known * (known - 1))
    if known == 2:
        published = (mean - within) * within
    else:
        spread = _change(to_questioned.std(-1), between.std((-1, -2)))
        published = _change(mean, between.mean((-1, -2))) * spread
    return np.stack([published, _change(mean, within), mean], -1)


def train_thresholds(values: Floats, cases: Ints, same: Flags) -> Floats:
    """Return a threshold and a slope for each case and for the fallback. A slope of 0 marks an untrained one.

    `values[..., problem, :]` holds the rule's statistic and the mean δ. The result has the shape (..., 4, 2).
    """
    lines = np.zeros((*values.shape[:-2], FALLBACK + 1, 2))
    if same.any() and not same.all():
        lines[..., FALLBACK, :] = _line(values[..., 1], same)
    for case in range(FALLBACK):
        own = cases == case
        if min(np.sum(own & same), np.sum(own & ~same)) >= _FEWEST:
            lines[..., case, :] = _line(values[..., own, 0], same[own])
    return lines


def _line(values: Floats, same: Flags) -> Floats:
    """The threshold lies midway between the two kinds' means, and the slope makes a margin their log odds."""
    low, high = values[..., same], values[..., ~same]
    spread = np.sqrt((low.var(-1) + high.var(-1)) / 2 + values.var(-1) / len(same)) + _TINY
    separation = (high.mean(-1) - low.mean(-1)) / spread * len(same) / (len(same) + _DOUBT)
    return np.stack(
        [(low.mean(-1) + high.mean(-1)) / 2, np.maximum(separation, _LEAST_SEPARATION) / spread], -1
    )


def margins(values: Floats, cases: Ints, lines: Floats) -> Floats:
    """Return how far each problem's statistic lies below its threshold, times the slope."""
    own = (lines[..., cases, 0] - values[..., 0]) * lines[..., cases, 1]
    fallback = (lines[..., [FALLBACK], 0] - values[..., 1]) * lines[..., [FALLBACK], 1]
    return np.where(lines[..., cases, 1] > 0, own, fallback)

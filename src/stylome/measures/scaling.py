"""The scalings and row transforms that a measure applies to vectors before it compares them.

A scaling learns from one set of vectors, and returns a picklable function that prepares any others.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from stylome.arrays import Flags, Floats, Ints
from stylome.runtime.jit import kernel

Prepare = Callable[[Floats], Floats]
Scaling = Callable[[Floats], Prepare]

_BACKGROUND_SHARE = 0.01


def unscaled(_: Floats) -> Prepare:
    """Leave the vectors as they are."""
    return np.asarray


def z_scores(vectors: Floats, weights: Floats | float = 1.0) -> Prepare:
    """Standardise by each column's mean and sample standard deviation. A constant column becomes 0."""
    # Measured from the first row, a constant column has no rounding noise to be taken for variance.
    offsets = vectors - vectors[0]
    mean_offset = offsets.mean(0)
    offsets -= mean_offset
    deviations = np.sqrt(np.einsum("ij,ij->j", offsets, offsets) / max(len(vectors) - 1, 1))
    return partial(_affine, vectors[0] + mean_offset, ratio(weights, deviations))


def rank_weighted_z_scores(vectors: Floats) -> Prepare:
    """Standardise, and apply Eder's weight of (n - i + 2) / n for the feature of rank i."""
    n = vectors.shape[1]
    return z_scores(vectors, np.arange(n + 1, 1, -1) / n)


def _affine(centre: Floats, factors: Floats, vectors: Floats) -> Floats:
    shifted = vectors - centre
    shifted *= factors
    return shifted


def entropy_weighted(vectors: Floats) -> Prepare:
    """Divide ln(x + 2) by the entropy of x + 1 across the texts, as in stylo."""
    raised = vectors + 1
    sums = raised.sum(0)
    entropies = np.log(sums) - np.einsum("ij,ij->j", raised, np.log(raised)) / sums
    return partial(_weighted_logs, ratio(float(len(vectors) > 1), entropies))


def _weighted_logs(weights: Floats, vectors: Floats) -> Floats:
    return np.log(vectors + 2) * weights


def distributions(vectors: Floats) -> Prepare:
    """Turn each row into probabilities, mixed with a little of the mean row so that none is zero."""
    background = _shares(vectors).mean(0)
    return partial(_smoothed, background > 0, background[background > 0])


def _smoothed(seen: Flags, background: Floats, vectors: Floats) -> Floats:
    shares = _shares(vectors if seen.all() else vectors[:, seen])
    return _shares((1 - _BACKGROUND_SHARE) * shares + _BACKGROUND_SHARE * background)


def _shares(vectors: Floats) -> Floats:
    return vectors * ratio(1.0, vectors.sum(1))[:, None]


def ratio(top: Floats | float, bottom: Floats) -> Floats:
    """Return `top / bottom`, and 0 where the bottom is 0."""
    quotient: Floats = np.divide(top, bottom, out=np.zeros(bottom.shape), where=bottom != 0)
    return quotient


def directions(vectors: Floats) -> Floats:
    """Scale rows to length 1. Zero rows get an extra axis, so they match each other and nothing else."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    units = np.empty((len(vectors), vectors.shape[1] + 1))
    np.multiply(vectors, ratio(1.0, lengths)[:, None], out=units[:, :-1])
    units[:, -1] = lengths == 0
    return units


def centred_directions(vectors: Floats) -> Floats:
    """Centre each row and scale it to length 1, so that dot products are Pearson's correlations."""
    offsets = vectors - vectors[:, :1]
    offsets -= offsets.mean(1, keepdims=True)
    return directions(offsets)


def mean_ranks(vectors: Floats) -> Floats:
    """Rank each row's values from 1, ties taking their mean rank."""
    ranks = np.empty(vectors.shape)
    _mean_ranks(vectors, np.argsort(vectors, 1), ranks)
    return ranks


def rank_directions(vectors: Floats) -> Floats:
    """Transform rows so that their dot products are Spearman's correlations."""
    return centred_directions(mean_ranks(vectors))


@kernel
def _mean_ranks(vectors: Floats, orders: Ints, ranks: Floats) -> None:
    for row in range(len(vectors)):
        values, order = vectors[row], orders[row]
        first = 0
        for end in range(1, len(order) + 1):
            if end == len(order) or values[order[end]] != values[order[first]]:
                for k in range(first, end):
                    ranks[row, order[k]] = (first + end + 1) / 2
                first = end

"""The linear algebra that leaving rows out of a fitted system needs, in single precision."""

import numpy as np
from scipy.linalg import lapack

from stylome.arrays import Floats, Ints

_BAND = 128  # rows that are mirrored at once


def _cholesky(positive_definite: Floats) -> Floats:
    factor, failed = lapack.spotrf(positive_definite.T, lower=True, overwrite_a=True)
    if failed:
        raise np.linalg.LinAlgError("The matrix of similarities is not positive definite.")
    return np.asarray(factor)


def solution(positive_definite: Floats, right: Floats) -> Floats:
    """Its inverse times `right`. It spoils the matrix."""
    return np.asarray(lapack.spotrs(_cholesky(positive_definite), right, lower=True)[0])


def inverse_of(positive_definite: Floats) -> Floats:
    """In a third of a general inverse's time, and in the place of the matrix."""
    upper: Floats = lapack.spotri(_cholesky(positive_definite), lower=True, overwrite_c=True)[0].T
    for first in range(0, len(upper), _BAND):
        upper[first:, first : first + _BAND] += np.triu(upper[first : first + _BAND, first:], 1).T
    return upper


def blocks_of(bounds: Ints) -> list[tuple[Ints, Ints]]:
    """Runs of rows, stacked by length so that NumPy can treat them together: their places, and their rows."""
    sizes = np.diff(bounds)
    places = [np.flatnonzero(sizes == size) for size in set(sizes.tolist())]
    return [(own, bounds[own, None] + np.arange(sizes[own[0]])) for own in places]


def run_bounds(labels: Ints) -> Ints:
    """The bounds of the runs of equal labels."""
    return np.flatnonzero(np.r_[True, np.diff(labels), True])


def run_means(rows: Floats, bounds: Ints) -> Floats:
    """The mean of each run of an array's rows."""
    means = np.empty((len(bounds) - 1, *rows.shape[1:]), rows.dtype)
    for places, members in blocks_of(bounds):
        means[places] = rows[members].mean(axis=1)
    return means

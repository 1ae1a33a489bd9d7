"""The linear algebra that leaving rows out of a fitted system needs, in single precision."""

import numpy as np
from scipy.linalg import lapack

from stylome.arrays import Floats

_BAND = 128  # rows that are mirrored at once


def _cholesky(positive_definite: Floats) -> Floats:
    factor, failed = lapack.spotrf(positive_definite.T, lower=True, overwrite_a=True)
    if failed:
        raise np.linalg.LinAlgError("The matrix of similarities is not positive definite.")
    return np.asarray(factor)


def solution(positive_definite: Floats, right: Floats) -> Floats:
    """Return the matrix's inverse times `right`. Overwrites the matrix."""
    return np.asarray(lapack.spotrs(_cholesky(positive_definite), right, lower=True)[0])


def inverse_of(positive_definite: Floats) -> Floats:
    """Return the inverse, in a third of the general method's time. Overwrites the matrix."""
    upper: Floats = lapack.spotri(_cholesky(positive_definite), lower=True, overwrite_c=True)[0].T
    for first in range(0, len(upper), _BAND):
        upper[first:, first : first + _BAND] += np.triu(upper[first : first + _BAND, first:], 1).T
    return upper

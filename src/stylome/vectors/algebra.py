"""The linear algebra that leaving rows out of a fitted system needs."""

import numpy as np
from scipy.linalg import lapack

from stylome.arrays import Floats, Ints


def inverse_of(positive_definite: Floats) -> Floats:
    """By Cholesky, in single precision, in a third of a general inverse's time. It spoils its argument."""
    factor, failed = lapack.spotrf(positive_definite.T, lower=True, overwrite_a=True)
    if failed:
        raise np.linalg.LinAlgError("The matrix of similarities is not positive definite.")
    half, _ = lapack.spotri(factor, lower=True, overwrite_c=True)
    inverse: Floats = half + half.T
    inverse[np.diag_indices(len(half))] /= 2
    return np.ascontiguousarray(inverse)


def blocks_of(groups: Ints) -> list[Ints]:
    """The rows of each group of neighbours, stacked by size so that NumPy can treat them together."""
    _, first, sizes = np.unique(groups, return_index=True, return_counts=True)
    return [first[sizes == size][:, None] + np.arange(size) for size in np.unique(sizes)]

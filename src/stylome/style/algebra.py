"""The linear algebra that leaving rows out of a fitted system needs, in single precision.

It is Cholesky's method in bands of rows, through NumPy's matrix products. SciPy's LAPACK is no faster, is
slow to import, and holds the GIL.
"""

import numpy as np

from stylome.arrays import Floats

_BAND = 64  # rows that are eliminated at once

_Band = tuple[slice, slice, slice]
"""The rows before a band, its own, and those after it."""


def _factorise(matrix: Floats) -> list[_Band]:
    """Overwrite the lower triangle with its Cholesky factor, but invert each band's block on the diagonal."""
    bands = [(slice(i), slice(i, i + _BAND), slice(i + _BAND, None)) for i in range(0, len(matrix), _BAND)]
    for before, own, after in bands:
        matrix[own.start :, own] -= matrix[own.start :, before] @ matrix[own, before].T
        matrix[own, own] = np.linalg.inv(np.linalg.cholesky(matrix[own, own]))
        matrix[after, own] = matrix[after, own] @ matrix[own, own].T
    return bands


def solution(positive_definite: Floats, right: Floats) -> Floats:
    """Return the matrix's inverse times `right`. Overwrites the matrix."""
    factor, bands, right = positive_definite, _factorise(positive_definite), right.copy()
    for before, own, _ in bands:
        right[own] = factor[own, own] @ (right[own] - factor[own, before] @ right[before])
    for _, own, after in reversed(bands):
        right[own] = factor[own, own].T @ (right[own] - factor[after, own].T @ right[after])
    return right


def inverse_of(positive_definite: Floats) -> Floats:
    """Overwrite the matrix with its inverse, which grows from the last corner, and return it."""
    matrix = positive_definite
    for _, own, after in reversed(_factorise(matrix)):
        corner = matrix[own, own]
        multipliers = matrix[after, own] @ -corner
        below = matrix[after, after] @ multipliers
        matrix[own, own] = corner.T @ corner + multipliers.T @ below
        matrix[after, own], matrix[own, after] = below, below.T
    return matrix

"""Distances from the differences or the products of scaled vectors of n features.

Each function compares every row of `a` with every row of `b`, and returns shape (len(a), len(b)).
"""

from collections.abc import Callable

import numpy as np

from stylome.arrays import Floats
from stylome.measures.scaling import ratio
from stylome.runtime.jit import summing_kernel

_ROUNDING = 1e-13  # what a matrix product leaves of the distance between two copies


def manhattan(a: Floats, b: Floats) -> Floats:
    """Return Σ |a - b|."""
    return _summed(_absolute_differences, a, b)


def mean_manhattan(a: Floats, b: Floats) -> Floats:
    """Return Σ |a - b| / n, which on z-scores is Burrows's Delta."""
    return manhattan(a, b) / len(a[0])


def euclidean(a: Floats, b: Floats) -> Floats:
    """Return √Σ (a - b)²."""
    return np.sqrt(_summed(_squared_differences, a, b))


def mean_euclidean(a: Floats, b: Floats) -> Floats:
    """Return √Σ (a - b)² / n, which on z-scores is Argamon's Delta."""
    return euclidean(a, b) / len(a[0])


def footrule(a: Floats, b: Floats) -> Floats:
    """Return Spearman's footrule, 3 Σ |a - b| / (n² - 1), for rows of ranks."""
    return manhattan(a, b) * (3 / max(a.shape[1] ** 2 - 1, 1))


def canberra(a: Floats, b: Floats) -> Floats:
    """Return Σ |a - b| / (|a| + |b|), scaled up for the features that are zero in both, as R does."""
    return _summed(_relative_differences, a, b)


def minmax(a: Floats, b: Floats) -> Floats:
    """Return 1 - Σ min / Σ max. The two sums differ by Σ |a - b| and add up to Σ a + Σ b."""
    apart = manhattan(a, b)
    return ratio(2 * apart, a.sum(1)[:, None] + b.sum(1) + apart)


def cosine(a: Floats, b: Floats) -> Floats:
    """Return 1 - a·b, which is the cosine distance for rows of length 1."""
    products = a @ b.T
    return _without_rounding(np.subtract(1, products, out=products))


def cosine_of_each(a: Floats, others: Floats) -> Floats:
    """Return the `cosine` of each row with its own few `others`, which have shape (len(a), n_others, n)."""
    return _without_rounding(1 - np.einsum("ik,ijk->ij", a, others))


def extended_jaccard(a: Floats, b: Floats) -> Floats:
    """Return 1 - a·b / (a·a + b·b - a·b)."""
    products = a @ b.T
    union = np.einsum("ij,ij->i", a, a)[:, None] + np.einsum("ij,ij->i", b, b) - products
    return _without_rounding(ratio(union - products, union))


def with_logarithms(distributions: Floats) -> Floats:
    """Append each row's logarithms to it, so that they are taken once and not for every pair."""
    return np.hstack([distributions, np.log(distributions)])


def cross_entropy(a: Floats, b: Floats) -> Floats:
    """Return the mean cross-entropy of both directions, in nats, for rows made by `with_logarithms`."""
    (p, log_p), (q, log_q) = np.hsplit(a, 2), np.hsplit(b, 2)
    forward = p @ log_q.T
    return _without_rounding((forward + (forward.T if a is b else log_p @ q.T)) / -2)


def kullback_leibler(a: Floats, b: Floats) -> Floats:
    """Return the mean divergence of both directions: the cross-entropy less the mean of the entropies."""
    own_a, own_b = (np.einsum("ij,ij->i", *np.hsplit(rows, 2)) for rows in (a, b))
    return _without_rounding(cross_entropy(a, b) + (own_a[:, None] + own_b) / 2)


def _without_rounding(distances: Floats) -> Floats:
    distances[distances < _ROUNDING] = 0
    return distances


def _summed(sums: Callable[[Floats, Floats, bool, Floats], None], a: Floats, b: Floats) -> Floats:
    """Run a summing kernel. A set against itself needs only the pairs above the diagonal."""
    out = np.zeros((len(a), len(b)))
    sums(a, b, a is b, out)
    return out + out.T if a is b else out


@summing_kernel
def _absolute_differences(a: Floats, b: Floats, upper: bool, out: Floats) -> None:
    # Two rows of `a` at a time, since fetching `b` takes longer than the arithmetic.
    for i in range(0, len(a), 2):
        second = min(i + 1, len(a) - 1)
        x, y = a[i], a[second]
        for j in range(i + 1 if upper else 0, len(b)):
            z = b[j]
            from_x = from_y = 0.0
            for k in range(len(z)):
                from_x += abs(x[k] - z[k])
                from_y += abs(y[k] - z[k])
            out[i, j], out[second, j] = from_x, from_y


@summing_kernel
def _squared_differences(a: Floats, b: Floats, upper: bool, out: Floats) -> None:
    for i in range(len(a)):
        for j in range(i + 1 if upper else 0, len(b)):
            total = 0.0
            for k in range(a.shape[1]):
                total += (a[i, k] - b[j, k]) ** 2
            out[i, j] = total


@summing_kernel
def _relative_differences(a: Floats, b: Floats, upper: bool, out: Floats) -> None:
    for i in range(len(a)):
        for j in range(i + 1 if upper else 0, len(b)):
            total, present = 0.0, 0
            for k in range(a.shape[1]):
                size = abs(a[i, k]) + abs(b[j, k])
                total += abs(a[i, k] - b[j, k]) / (size if size > 0 else 1.0)
                present += size > 0
            out[i, j] = total * a.shape[1] / max(present, 1)

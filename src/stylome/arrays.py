"""The kinds of array that the layers pass to each other, and the index arithmetic that they share."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Codes = NDArray[np.uint32]
"""A sequence of symbols: Unicode code points, or token numbers."""


def narrowed(numbers: Ints) -> NDArray[Any]:
    """Return non-negative integers in the smallest type that holds them."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def bounds_of(sizes: Ints | Sequence[int]) -> Ints:
    """Return the offsets of items of these sizes laid end to end, and the total: [2, 3] gives [0, 2, 5]."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """Concatenate `range(start, start + length)` for each start and length."""
    bounds = bounds_of(lengths)
    return np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])


def numbered(labels: Sequence[Hashable]) -> Ints:
    """Number the labels from 0 in the order of first appearance: "b", "a", "b" gives 0, 1, 0."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int64)


def blocks_of(bounds: Ints) -> list[tuple[Ints, Ints]]:
    """Group the runs of rows between `bounds` by their length, so that NumPy can treat them together.

    For each length, returns the indices of the runs, shape (n_runs,), and of their rows, (n_runs, length).
    """
    sizes = np.diff(bounds)
    places = [np.flatnonzero(sizes == size) for size in set(sizes.tolist())]
    return [(own, bounds[own, None] + np.arange(sizes[own[0]])) for own in places]


def run_bounds(labels: Ints) -> Ints:
    """Return where each run of equal labels starts, followed by the number of labels."""
    return np.flatnonzero(np.r_[True, np.diff(labels), True])


def run_means(rows: Floats, bounds: Ints) -> Floats:
    """Return the mean of each run of rows, where run i is `rows[bounds[i]:bounds[i + 1]]`."""
    means = np.empty((len(bounds) - 1, *rows.shape[1:]), rows.dtype)
    for places, members in blocks_of(bounds):
        means[places] = rows[members].mean(axis=1)
    return means


def unit(vectors: Floats) -> Floats:
    """Scale each row to length 1."""
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9)))


def stretches(flags: Flags) -> list[tuple[int, int]]:
    """Return the start and the exclusive end of each run of true flags."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))

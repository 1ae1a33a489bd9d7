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
    """Numbers from 0 up, in the smallest type that holds them."""
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def bounds_of(sizes: Ints | Sequence[int]) -> Ints:
    """Where each of some things that lie end to end begins, and last, where they all end."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The places in each of these ranges, end to end."""
    bounds = bounds_of(lengths)
    return np.repeat(starts - bounds[:-1], lengths) + np.arange(bounds[-1])


def numbered(labels: Sequence[Hashable]) -> Ints:
    """Each label's place in the order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int64)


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


def stretches(flags: Flags) -> list[tuple[int, int]]:
    """The start and the exclusive end of each run of true flags."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))

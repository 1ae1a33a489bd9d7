"""Gamma and Kendall's tau, from the concordant and discordant pairs of features. The rows are mean ranks."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from stylome.arrays import Codes, Floats, Ints, run_bounds
from stylome.measures.scaling import ratio
from stylome.runtime.jit import kernel

Bits = NDArray[np.uint64]

_MOST_FOR_BITS = 2_000  # beyond this many features, n log n steps beat n² / 64
_PAIRS_AT_ONCE = 8_192  # of each text, so that a block's bits stay in the cache
_ODD_BITS, _BIT_PAIRS, _NIBBLES, _BYTES = (np.uint64(0x0101010101010101 * b) for b in (0x55, 0x33, 0x0F, 1))


def gamma(a: Floats, b: Floats) -> Floats:
    """Return 1 - (P - D) / (P + D), for P concordant and D discordant pairs (Goodman and Kruskal)."""
    untied, discordant = _pairs(a, b)
    return _distance(ratio(untied - 2 * discordant, untied), _untied(a), _untied(b))


def tau_a(a: Floats, b: Floats) -> Floats:
    """Return 1 - (P - D) / (n (n - 1) / 2). With ties it is above 0 even between two copies."""
    untied, discordant = _pairs(a, b)
    n = a.shape[1]
    return 1 - (untied - 2 * discordant) / max(n * (n - 1) / 2, 1)


def tau_b(a: Floats, b: Floats) -> Floats:
    """Return 1 - (P - D) / √(Ua Ub), where U counts the pairs that a row does not tie."""
    untied, discordant = _pairs(a, b)
    in_a, in_b = _untied(a), _untied(b)
    return _distance(ratio(untied - 2 * discordant, np.sqrt(np.outer(in_a, in_b))), in_a, in_b)


def _distance(similarity: Floats, untied_a: Floats, untied_b: Floats) -> Floats:
    similarity[np.ix_(untied_a == 0, untied_b == 0)] = 1  # two texts that tie every feature agree
    return 1 - similarity


def _untied(ranks: Floats) -> Floats:
    """Count the pairs of features that each row does not tie."""
    n = ranks.shape[1]
    slots = 2 * n + 1
    keys = (2 * ranks).astype(np.int64) + slots * np.arange(len(ranks))[:, None]
    ties = np.bincount(keys.ravel(), minlength=slots * len(ranks)).reshape(len(ranks), slots)
    untied: Floats = (n * n - np.einsum("ij,ij->i", ties, ties)) / 2
    return untied


def _pairs(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Count, for each row of `a` and each of `b`, the pairs tied in neither and the discordant ones."""
    counts = np.zeros((2, len(a), len(b)))
    if a.shape[1] > _MOST_FOR_BITS:
        _count_by_sorting(a, b, counts)
    elif a is b:
        for planes in _planes(a):
            _count_by_bits(planes, planes, True, counts)
    else:
        for planes_a, planes_b in zip(_planes(a), _planes(b), strict=True):
            _count_by_bits(planes_a, planes_b, False, counts)
    if a is b:
        counts = counts + counts.transpose(0, 2, 1)
        np.fill_diagonal(counts[0], _untied(a))
    return counts[0], counts[1]


def _planes(ranks: Floats) -> Iterator[Bits]:
    """Yield each row's pairs, a part at a time, as two planes of bits: "greater" and "not tied".

    With the features on a ring, each is paired with those up to half way round.
    """
    whole = ranks.astype(np.int16)  # the mean ranks of two different values are at least 1 apart
    n = whole.shape[1]
    turned = sliding_window_view(np.hstack([whole, whole]), n, axis=1)
    step = max(1, _PAIRS_AT_ONCE // n)
    for first in range(1, n // 2 + 1, step):
        last = min(first + step - 1, n // 2)
        size = (last - first + 1) * n
        flags = np.zeros((len(whole), 2, -(-size // 64) * 64), bool)
        for plane, compare in enumerate((np.greater, np.not_equal)):
            out = flags[:, plane, :size].reshape(len(whole), -1, n)
            compare(whole[:, None], turned[:, first : last + 1], out=out)
        if 2 * last == n:  # half way round an even ring, each pair comes twice
            flags[:, :, size - last : size] = False
        yield np.packbits(flags, axis=2).view(np.uint64)


@kernel
def _set_bits(word: np.uint64) -> np.uint64:
    """Count the set bits. The compiler knows this idiom, and uses the processor's instruction for it."""
    word -= word >> np.uint64(1) & _ODD_BITS
    word = (word & _BIT_PAIRS) + (word >> np.uint64(2) & _BIT_PAIRS)
    return (word + (word >> np.uint64(4)) & _NIBBLES) * _BYTES >> np.uint64(56)


@kernel
def _count_by_bits(a: Bits, b: Bits, upper: bool, counts: Floats) -> None:
    for i in range(len(a)):
        for j in range(i + 1 if upper else 0, len(b)):
            untied = discordant = np.uint64(0)
            for k in range(a.shape[2]):
                both = a[i, 1, k] & b[j, 1, k]
                untied += _set_bits(both)
                discordant += _set_bits(both & (a[i, 0, k] ^ b[j, 0, k]))
            counts[0, i, j] += untied
            counts[1, i, j] += discordant


def _dense_ranks(ranks: Floats) -> Codes:
    """Rank from 0 without gaps, which keeps the tree low when there are many ties."""
    whole = ranks.astype(np.int64)
    taken = np.zeros((len(ranks), ranks.shape[1] + 1), np.uint32)
    np.put_along_axis(taken, whole, 1, 1)
    return np.take_along_axis(taken.cumsum(1, dtype=np.uint32) - taken, whole, 1)


def _count_by_sorting(a: Floats, b: Floats, counts: Floats) -> None:
    ranks = _dense_ranks(b)
    levels = np.frexp(ranks.max(1, initial=1))[1]
    for i, row in enumerate(a):
        order = np.argsort(row)
        tie_ends = run_bounds(row[order])[1:]
        first = i + 1 if a is b else 0
        _count_by_tree(
            order.astype(np.uint32), tie_ends, ranks[first:], levels[first:], *counts[:, i, first:]
        )


@kernel
def _count_by_tree(
    order: Codes, tie_ends: Ints, b: Codes, levels: Ints, untied: Floats, discordant: Floats
) -> None:
    """Walk up one text's ranks, a tie at a time, counting in a binary tree the other's ranks met so far.

    Every walk through the tree has the same length, unlike those of a Fenwick tree, so none is mispredicted.
    """
    one = np.uint64(1)
    tree, nodes = np.empty(4 * len(order), np.int32), np.empty(len(order), np.uint64)
    for j in range(len(b)):
        leaves = 1 << levels[j]
        for k in range(2 * leaves):
            tree[k] = 0
        for k in range(len(order)):
            nodes[k] = leaves + b[j, order[k]]
        apart = higher = start = 0
        for end in tie_ends:
            for node in nodes[start:end]:
                apart += start - tree[node]
                for _ in range(levels[j]):
                    higher += tree[node | one] * np.int64(~node & one)
                    node >>= one
            for node in nodes[start:end]:
                for _ in range(levels[j]):
                    tree[node] += 1
                    node >>= one
            start = end
        untied[j], discordant[j] = apart, higher

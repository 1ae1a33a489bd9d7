"""Passages that two texts share, found through fingerprints of runs of words."""

import numpy as np
from numpy.typing import NDArray

from stylome.arrays import Codes, Flags, Ints
from stylome.runtime.jit import kernel
from stylome.text.tokeniser import Spans

Shingles = NDArray[np.uint64]

RUN = 12
"""Words in a row that count as a shared passage. An author's own stock phrases are shorter."""

_ODD = np.uint64(0x9E3779B97F4A7C15)
_SHIFT = np.uint64(29)


def shingles(words: Spans) -> Shingles:
    """A well-mixed 64-bit fingerprint of each run of `RUN` words, the same in any process."""
    prints = np.empty(words.size, np.uint64)
    _shingles(*words, prints)
    return prints[: max(0, words.size - RUN + 1)]


def is_among(prints: Shingles, sorted_others: Shingles) -> Flags:
    if len(sorted_others) == 0:
        return np.zeros(len(prints), bool)
    found: Flags = sorted_others.take(np.searchsorted(sorted_others, prints), mode="clip") == prints
    return found


def covered_words(shared: Flags, words: int) -> Flags:
    """Which of a text's words lie in a shingle that is `shared`."""
    if len(shared) == 0:
        return np.zeros(words, bool)
    return np.convolve(shared, np.ones(RUN, bool))


def stretches(flags: Flags) -> list[tuple[int, int]]:
    """The start and the exclusive end of each run of true flags."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


@kernel
def _shingles(codes: Codes, starts: Ints, ends: Ints, prints: Shingles) -> None:
    for i in range(len(starts)):
        word = np.uint64(0)
        for k in range(starts[i], ends[i]):
            word = (word + np.uint64(codes[k])) * _ODD
        prints[i] = word ^ word >> _SHIFT
    for i in range(len(starts) - RUN + 1):
        run = np.uint64(0)
        for k in range(RUN):
            run = (run + prints[i + k]) * _ODD
        prints[i] = run ^ run >> _SHIFT

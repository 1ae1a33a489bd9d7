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


def sampled(prints: Shingles, step: int) -> Shingles:
    """About one fingerprint in `step`, sorted and distinct. Every text chooses the same ones."""
    sample = np.sort(prints[prints % np.uint64(step) == 0])
    return np.delete(sample, np.flatnonzero(sample[1:] == sample[:-1]))


class ShingleSet:
    """Fingerprints to look others up in. A sieve of bits turns most strangers away without a search."""

    def __init__(self, prints: Shingles) -> None:
        """It keeps `prints`, and sorts them."""
        prints.sort()
        self._prints, self._sieve = prints, np.zeros(1 << len(prints).bit_length(), np.uint8)
        _sift(prints, True, self._sieve, np.empty(len(prints), bool))

    def holds(self, prints: Shingles) -> Flags:
        found = np.empty(len(prints), bool)
        _sift(prints, False, self._sieve, found)
        suspects = np.flatnonzero(found)
        # In rising order each search starts where the last one ended, and stays in the cache.
        suspects = suspects[np.argsort(prints[suspects])]
        places = np.searchsorted(self._prints, prints[suspects])
        found[suspects] = self._prints.take(places, mode="clip") == prints[suspects]
        return found


@kernel
def _sift(prints: Shingles, enter: bool, sieve: Ints, found: Flags) -> None:
    for i, fingerprint in enumerate(prints):
        byte = fingerprint >> _SHIFT & np.uint64(len(sieve) - 1)
        bit = 1 << np.int64(fingerprint & np.uint64(7))
        found[i] = sieve[byte] & bit != 0
        if enter:
            sieve[byte] |= bit


def repeated(prints: Shingles) -> Flags:
    """Which fingerprints have occurred before."""
    ordered = np.sort(prints)
    suspects = np.flatnonzero(ShingleSet(ordered[1:][ordered[1:] == ordered[:-1]]).holds(prints))
    again = np.zeros(len(prints), bool)
    again[suspects] = True
    again[suspects[np.unique(prints[suspects], return_index=True)[1]]] = False
    return again


def covered_words(shared: Flags, words: int) -> Flags:
    """Which of a text's words lie in a shingle that is `shared`."""
    if len(shared) == 0:
        return np.zeros(words, bool)
    return np.convolve(shared, np.ones(RUN, bool))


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

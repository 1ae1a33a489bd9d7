"""Passages that two texts share, found through fingerprints of runs of words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylome.arrays import Codes, Flags, Ints, ranges
from stylome.runtime.jit import kernel
from stylome.text.tokeniser import Spans

Shingles = NDArray[np.uint64]

RUN = 12
"""Words in a row that count as a shared passage. An author's own stock phrases are shorter."""

INDEX_STEP = 8  # an index keeps one fingerprint in so many
_FEWEST_HITS, _COPIED_SHARE = 2, 0.1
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


def sharing_pairs(samples: Sequence[Shingles]) -> Iterator[tuple[int, int, int]]:
    """An earlier text, a later one, and how many of the later one's fingerprints first stand in the earlier.

    Only the first holder of a fingerprint is paired, so time grows with the texts and not with their pairs.
    """
    if not samples:
        return
    holders = np.repeat(np.arange(len(samples)), [len(sample) for sample in samples])
    _, first, which = np.unique(np.concatenate(samples), return_index=True, return_inverse=True)
    earliest = holders[first][which]
    pairs, counts = np.unique((earliest * len(samples) + holders)[earliest != holders], return_counts=True)
    for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
        yield *divmod(pair, len(samples)), count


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


@dataclass(frozen=True)
class CopyIndex:
    """A sample of some texts' fingerprints: enough to know a copy, but not to recover a word."""

    prints: Shingles
    owners: Ints
    sizes: Ints

    @classmethod
    def of(cls, texts: Sequence[Shingles]) -> "CopyIndex":
        samples = [sampled(prints, INDEX_STEP) for prints in texts]
        sizes = np.array([len(sample) for sample in samples], np.int64)
        prints = np.concatenate([np.empty(0, np.uint64), *samples])
        order = np.argsort(prints, kind="stable")
        return cls(prints[order], np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[order], sizes)

    def copies_of(self, *texts: Shingles) -> Flags:
        """The indexed texts that share a tenth or more of themselves, or of it, with one of `texts`."""
        found = np.zeros(len(self.sizes), bool)
        for prints in texts:
            sample = sampled(prints, INDEX_STEP)
            first, last = np.searchsorted(self.prints, sample), np.searchsorted(self.prints, sample, "right")
            hits = np.bincount(self.owners[ranges(first, last - first)], minlength=len(found))
            found |= hits >= np.maximum(_FEWEST_HITS, _COPIED_SHARE * np.minimum(self.sizes, len(sample)))
        return found

"""Passages that two texts share, found through fingerprints of runs of words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from stylome.arrays import Codes, Flags, Ints
from stylome.runtime.jit import kernel
from stylome.text.tokeniser import Spans

Shingles = NDArray[np.uint64]

RUN = 12
"""Words in a row that count as a shared passage. An author's own stock phrases are shorter."""

_SAMPLED = np.uint64(8)  # an index keeps one fingerprint in so many
_FEWEST_HITS, _COPIED_SHARE = 2, 0.1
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
    # In rising order each search starts where the last one ended, and stays in the cache.
    order, found = np.argsort(prints), np.empty(len(prints), bool)
    rising = prints[order]
    found[order] = sorted_others.take(np.searchsorted(sorted_others, rising), mode="clip") == rising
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


def repeated(prints: Shingles) -> Flags:
    """Which fingerprints have occurred before."""
    ordered = np.sort(prints)
    suspects = np.flatnonzero(is_among(prints, ordered[1:][ordered[1:] == ordered[:-1]]))
    again = np.zeros(len(prints), bool)
    again[suspects] = True
    again[suspects[np.unique(prints[suspects], return_index=True)[1]]] = False
    return again


@dataclass(frozen=True)
class CopyIndex:
    """A sample of some texts' fingerprints: enough to know a copy, but not to recover a word."""

    prints: Shingles
    owners: Ints
    sizes: Ints

    @classmethod
    def of(cls, texts: Sequence[Shingles]) -> "CopyIndex":
        samples = [_sampled(prints) for prints in texts]
        sizes, prints = np.array([len(sample) for sample in samples]), np.concatenate(samples)
        order = np.argsort(prints, kind="stable")
        return cls(prints[order], np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)[order], sizes)

    def copies_of(self, *texts: Shingles) -> Flags:
        """The indexed texts that share a tenth or more of themselves, or of it, with one of `texts`."""
        found = np.zeros(len(self.sizes), bool)
        for sample in map(_sampled, texts):
            first, last = np.searchsorted(self.prints, sample), np.searchsorted(self.prints, sample, "right")
            spans = last - first
            places = np.repeat(last - np.cumsum(spans), spans) + np.arange(spans.sum())
            hits = np.bincount(self.owners[places], minlength=len(found))
            found |= hits >= np.maximum(_FEWEST_HITS, _COPIED_SHARE * np.minimum(self.sizes, len(sample)))
        return found


def _sampled(prints: Shingles) -> Shingles:
    sample = np.sort(prints[prints % _SAMPLED == 0])
    return np.delete(sample, np.flatnonzero(sample[1:] == sample[:-1]))

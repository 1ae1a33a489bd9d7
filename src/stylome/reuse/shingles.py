"""Fingerprints of words and of runs of words, which are the same in any process and any release."""

import numpy as np
from numpy.typing import NDArray

from stylome.arrays import Codes, Ints
from stylome.runtime.jit import kernel
from stylome.text.tokeniser import Spans

Shingles = NDArray[np.uint64]

RUN = 12
"""The words in a shingle. An author's own stock phrases are shorter."""

_ODD = np.uint64(0x9E3779B97F4A7C15)
_SHIFT = np.uint64(29)


def word_prints(words: Spans) -> Shingles:
    """Return a 64-bit fingerprint of each word."""
    prints = np.empty(words.size, np.uint64)
    _word_prints(*words, prints)
    return prints


def shingles(words: Spans) -> Shingles:
    """Return a well-mixed fingerprint of each run of `RUN` words."""
    prints = word_prints(words)
    _run_prints(prints)
    return prints[: max(0, words.size - RUN + 1)]


def sampled(prints: Shingles, step: int) -> Shingles:
    """Return about one fingerprint in `step`, sorted and distinct. Every text chooses the same ones."""
    sample = np.sort(prints[prints % np.uint64(step) == 0])
    return np.delete(sample, np.flatnonzero(sample[1:] == sample[:-1]))


@kernel
def _word_prints(codes: Codes, starts: Ints, ends: Ints, prints: Shingles) -> None:
    for i in range(len(starts)):
        word = np.uint64(0)
        for k in range(np.uint64(starts[i]), np.uint64(ends[i])):
            word = (word + np.uint64(codes[k])) * _ODD
        prints[i] = word ^ word >> _SHIFT


@kernel
def _run_prints(prints: Shingles) -> None:
    """Overwrites each word's fingerprint with that of the run which it begins."""
    for i in range(len(prints) - RUN + 1):
        run = np.uint64(0)
        for k in range(RUN):
            run = (run + prints[i + k]) * _ODD
        prints[i] = run ^ run >> _SHIFT

"""Which texts of a corpus share passages, in time that grows with the texts and not with their pairs."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylome.text.overlap import RUN, Shingles, shingles
from stylome.text.tokeniser import Spans

_BYTES_COMPARED = 20_000_000
# Less than this is a stock phrase or a proverb.
_LEAST_WORDS = 30
_LEAST_SHARE = 0.02
_ALWAYS_WORDS = 1_000


@dataclass(frozen=True)
class SharedPassage:
    first: str
    second: str
    words: int
    """An estimate, over all that the two share."""
    share: float
    """Of the shorter text."""


def sampling_step(corpus_bytes: int) -> int:
    """A large corpus is compared by one run of words in so many, which bounds memory."""
    return 1 + corpus_bytes // _BYTES_COMPARED


def sample(words: Spans, step: int) -> Shingles:
    """Runs are chosen by their fingerprints, so every text chooses the same ones."""
    prints = shingles(words)
    return np.unique(prints[prints % np.uint64(step) == 0])


def find_shared(
    names: Sequence[str], samples: Sequence[Shingles], lengths: Sequence[int], step: int
) -> list[SharedPassage]:
    """Pair each text with the first that holds a passage of it, the largest overlap first."""
    holders = np.repeat(np.arange(len(names)), [len(prints) for prints in samples])
    _, first, run = np.unique(np.concatenate(samples), return_index=True, return_inverse=True)
    earliest = holders[first][run]
    pairs, counts = np.unique((earliest * len(names) + holders)[earliest != holders], return_counts=True)
    found = []
    for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
        a, b = divmod(pair, len(names))
        shorter = min(lengths[a], lengths[b])
        words = min(count * step + RUN - 1, shorter)
        if count > 2 and words >= min(max(_LEAST_WORDS, _LEAST_SHARE * shorter), _ALWAYS_WORDS):
            found.append(SharedPassage(names[a], names[b], words, words / shorter))
    return sorted(found, key=lambda passage: -passage.share)

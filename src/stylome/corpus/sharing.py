"""Which texts of a corpus share passages, for `inspect` to flag."""

from collections.abc import Sequence
from dataclasses import dataclass

from stylome.text.overlap import RUN, Shingles, sharing_pairs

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


def find_shared(
    names: Sequence[str], samples: Sequence[Shingles], lengths: Sequence[int], step: int
) -> list[SharedPassage]:
    """Pair each text with the first that holds a passage of it, the largest overlap first."""
    found = []
    for a, b, count in sharing_pairs(samples):
        shorter = min(lengths[a], lengths[b])
        words = min(count * step + RUN - 1, shorter)
        if count > 2 and words >= min(max(_LEAST_WORDS, _LEAST_SHARE * shorter), _ALWAYS_WORDS):
            found.append(SharedPassage(names[a], names[b], words, words / shorter))
    return sorted(found, key=lambda passage: -passage.share)

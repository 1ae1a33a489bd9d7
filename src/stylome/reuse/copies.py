"""Which texts are copies of each other, wholly or in good part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from stylome.arrays import Flags, Ints, ranges
from stylome.reuse.shingles import (
    RUN,
    Shingles,
    sampled,
    shingles,
)
from stylome.text.normalised import NormalisedText
from stylome.text.tokeniser import Tokeniser

INDEX_STEP = 8  # an index keeps one fingerprint in so many
_FEWEST_HITS, _COPIED_SHARE = 2, 0.1


def sharing_pairs(samples: Sequence[Shingles]) -> Iterator[tuple[int, int, int]]:
    """Yield an earlier text, a later one, and how many of the later one's fingerprints come from it.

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

    def copies_of(self, *texts: Shingles, share: float = _COPIED_SHARE) -> Flags:
        """Flag the indexed texts that have this `share` of the shorter in common with one of `texts`."""
        found = np.zeros(len(self.sizes), bool)
        for prints in texts:
            sample = sampled(prints, INDEX_STEP)
            first, last = np.searchsorted(self.prints, sample), np.searchsorted(self.prints, sample, "right")
            hits = np.bincount(self.owners[ranges(first, last - first)], minlength=len(found))
            found |= hits >= np.maximum(_FEWEST_HITS, share * np.minimum(self.sizes, len(sample)))
        return found


_SHARED = 0.2  # of the shorter text: more than a quotation or a masthead
_STEP = 4  # one passage in so many is compared


def text_keys(texts: Sequence[str]) -> list[frozenset[int]]:
    """Return for each text its own position, and those of the earlier texts that it largely repeats.

    Case, punctuation and wrapping make no difference.
    """
    first_with: dict[bytes, int] = {}
    keys, samples = [], []
    for i, text in enumerate(texts):
        words = Tokeniser().words(text)
        prints = shingles(words)
        whole = prints.tobytes() or " ".join(words.strings()).encode()
        keys.append({i, first_with.setdefault(whole, i)})
        samples.append(sampled(prints, _STEP))
    for earlier, later, count in sharing_pairs(samples):
        if count >= _SHARED * min(len(samples[earlier]), len(samples[later])):
            keys[later].add(earlier)
    return [frozenset(own) for own in keys]


_BYTES_COMPARED = 20_000_000
# Less than this is a stock phrase or a proverb.
FEWEST_SHARED = 30
_LEAST_SHARE = 0.02
_ALWAYS_WORDS = 1_000


@dataclass(frozen=True)
class SharedPassage:
    first: str
    second: str
    words: int
    """An estimate, over all that the two share."""
    share: float
    """The share of the shorter text that they make up."""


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
        if count > 2 and words >= min(max(FEWEST_SHARED, _LEAST_SHARE * shorter), _ALWAYS_WORDS):
            found.append(SharedPassage(names[a], names[b], words, words / shorter))
    return sorted(found, key=lambda passage: -passage.share)


_SURELY_INDEXED = 200  # words
_CONTAINED_SHARE = 0.8
_MOSTLY = 0.5  # less may be a form or a disclaimer, which the suspect's colleagues use too


class Fingerprinted(Protocol):
    """A text that keeps its sample of fingerprints."""

    @property
    def normalised(self) -> NormalisedText: ...

    @property
    def fingerprints(self) -> Shingles: ...


class CopyFinder:
    """Finds copies among some texts. A message too short for the index must be identical."""

    def __init__(self, texts: Sequence[Fingerprinted]) -> None:
        self._index = CopyIndex.of([text.fingerprints for text in texts])
        self._short = [_short_wording(text.normalised) for text in texts]

    def copies_of(self, texts: Sequence[Fingerprinted]) -> Flags:
        wordings = {_short_wording(text.normalised) for text in texts} - {b""}
        identical = np.array([wording in wordings for wording in self._short], bool)
        copies = self._index.copies_of(*(text.fingerprints for text in texts), share=_MOSTLY)
        return np.asarray(copies | identical)


def _short_wording(text: NormalisedText) -> bytes:
    """Return nothing for a long text, and for a line that anyone might have written."""
    return text.wording() if RUN <= len(text) < _SURELY_INDEXED else b""


def nearly_contained(fingerprints: Sequence[Shingles]) -> Flags:
    """Flag each text that the ones before it nearly contain."""
    index = CopyIndex.of(fingerprints)
    again = index.owners[1:][index.prints[1:] == index.prints[:-1]]
    return np.bincount(again, minlength=len(fingerprints)) > _CONTAINED_SHARE * index.sizes

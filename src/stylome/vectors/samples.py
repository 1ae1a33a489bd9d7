"""Cutting a tokenised text into samples and blocks of words.

An n-gram belongs to the word in which it begins, so any kind of feature can be sampled by words.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from stylome.advice import Option, Phrase
from stylome.arrays import Ints, bounds_of, ranges
from stylome.errors import InputError, check_range
from stylome.text.ngrams import NGrams
from stylome.text.tokeniser import Spans, tokenise

BLOCK_WORDS = 1_000
_FEWEST_BLOCKS = 20  # a text in a few blocks would hardly vary, and every branch would look certain
_MOST_DRAWS = 1_000


@dataclass(frozen=True)
class FeatureSequence:
    """A text as the sequence of its features."""

    numbers: Ints
    """The vocabulary's number for each feature, in reading order."""
    bounds: Ints
    """The features of word `i` are `numbers[bounds[i] : bounds[i + 1]]`."""

    @property
    def words(self) -> int:
        return len(self.bounds) - 1

    @classmethod
    def joined(cls, parts: Sequence["FeatureSequence"]) -> "FeatureSequence":
        """Return the parts one after another. No n-gram spans two of them."""
        numbers = [part.numbers[part.bounds[0] : part.bounds[-1]] for part in parts]
        return cls(
            np.concatenate(numbers), bounds_of(np.concatenate([np.diff(part.bounds) for part in parts]))
        )

    def segments(self, size: int) -> list["FeatureSequence"]:
        """Cut the text into consecutive segments of `size` words. What remains at the end is dropped."""
        cuts = (self.bounds[first : first + size + 1] for first in range(0, self.words - size + 1, size))
        return [FeatureSequence(self.numbers[bounds[0] : bounds[-1]], bounds - bounds[0]) for bounds in cuts]

    def bag(self, words: Ints) -> "FeatureSequence":
        """Return the features of the words at the given positions."""
        lengths = self.bounds[words + 1] - self.bounds[words]
        return FeatureSequence(self.numbers[ranges(self.bounds[words], lengths)], bounds_of(lengths))

    def blocks(self) -> list[Ints]:
        """Cut the whole text into blocks of about `BLOCK_WORDS` words, or smaller ones if it is short."""
        count = max(1, min(self.words, max(_FEWEST_BLOCKS, round(self.words / BLOCK_WORDS))))
        edges = self.bounds[np.arange(count + 1) * self.words // count].tolist()
        return [self.numbers[start:end] for start, end in pairwise(edges)]


def ngrams_by_word(ngrams: NGrams, text: str) -> tuple[Spans, Ints]:
    """Return a text's n-grams in reading order, and the index of the first n-gram of each word."""
    spans = ngrams.in_reading_order(ngrams(text))
    if ngrams.unit == "chars":
        firsts = np.r_[0, np.searchsorted(spans.starts, tokenise(spans.codes).starts[1:])]
    elif ngrams.longest == 1:
        return spans, np.arange(spans.size + 1)
    else:  # the last words begin no n-gram, but are words all the same
        firsts = np.r_[
            np.flatnonzero(np.diff(spans.starts, prepend=-1)), np.full(ngrams.shortest - 1, spans.size)
        ]
    return spans, np.r_[firsts, spans.size]


def stretched(bounds: Ints, words: int) -> Ints:
    """Share out a sequence's features evenly among so many words, if it has another number of them."""
    own = len(bounds) - 1
    return bounds if own == words else bounds[np.arange(words + 1) * own // max(words, 1)]


@dataclass(frozen=True)
class Sampling:
    """How to take samples from each text."""

    size: int | None = None
    """The number of words in a sample. None takes each text whole."""
    draws: int | None = None
    """How many random bags of words to draw from each text. None takes consecutive samples."""
    seed: int = 0

    def __post_init__(self) -> None:
        check_range("sample", self.size, 1)
        check_range("random_samples", self.draws, 1, _MOST_DRAWS)
        if self.draws and not self.size:
            raise InputError(
                Phrase("{} needs their size in words.", Option("random_samples")),
                Phrase("Add {}, for example.", Option("sample", 5000)),
            )

    def __call__(self, text: FeatureSequence) -> list[FeatureSequence]:
        """Return a text's samples, or none if it is too short. They depend on no other text."""
        if self.size is None:
            return [text]
        if not self.draws or text.words < self.size:
            return text.segments(self.size)
        random = np.random.default_rng([self.seed, text.words])
        # Samples that share words would look alike for that alone, so they share none while the text lasts.
        at_once = text.words // self.size
        bags: list[Ints] = []
        while wanted := min(at_once, self.draws - len(bags)):
            bags += list(random.choice(text.words, (wanted, self.size), replace=False))
        return [text.bag(np.sort(words)) for words in bags]

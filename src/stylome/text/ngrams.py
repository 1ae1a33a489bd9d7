"""Cutting a text into n-grams of words or of characters."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from stylome.arrays import Codes, Ints, bounds_of
from stylome.runtime.jit import kernel
from stylome.text.tokeniser import Spans, Tokeniser, spaced

LONGEST = 12
_BETWEEN = "\u241e"  # the picture of a record separator, which few texts hold


def windows(rows: Spans, shortest: int, longest: int) -> tuple[Spans, Ints]:
    """Return every run of `shortest` to `longest` symbols in each row, and where each row's runs start.

    Within a row, the shorter runs come first.
    """
    lengths = np.arange(shortest, longest + 1)
    bounds = bounds_of(np.maximum((rows.ends - rows.starts + 1)[:, None] - lengths, 0).sum(axis=1))
    starts, ends = np.empty((2, bounds[-1]), np.int32)
    _windows(rows.starts.astype(np.int64), rows.ends.astype(np.int64), shortest, longest, starts, ends)
    return Spans(rows.codes, starts, ends), bounds


@kernel
def _windows(firsts: Ints, lasts: Ints, shortest: int, longest: int, starts: Ints, ends: Ints) -> None:
    size = 0
    for row in range(len(firsts)):
        for length in range(shortest, longest + 1):
            first, runs = firsts[row], max(0, lasts[row] - firsts[row] - length + 1)
            for i in range(runs):
                starts[np.uint64(size + i)] = first + i
                ends[np.uint64(size + i)] = first + i + length
            size += runs


@dataclass(frozen=True)
class NGrams:
    """A kind of n-gram: its unit, "words" or "chars", and its range of lengths."""

    unit: str = "words"
    shortest: int = 1
    longest: int = 1
    tokeniser: Tokeniser = field(default_factory=Tokeniser)

    def __call__(self, text: str) -> Spans:
        """Return the text's n-grams. The words of one are joined by a space."""
        if self.unit == "chars":
            codes = self.tokeniser.characters(text)
            return self._runs(codes, len(codes))
        if self.longest == 1:
            return self.tokeniser.words(text)
        return self._joined(spaced(self.tokeniser.words(text)))

    def of_each(self, texts: Sequence[str]) -> tuple[Spans, Ints]:
        """Return the n-grams of all the texts, where each text's start, and their total."""
        if self == NGrams():  # a sign between two texts changes none of their words
            words = self(f" {_BETWEEN} ".join(texts))
            ends = np.flatnonzero(words.codes == ord(_BETWEEN))
            if len(ends) == len(texts) - 1:
                return words, np.r_[0, np.searchsorted(words.starts, ends), words.size]
        return Spans.stacked(list(map(self, texts)))

    def of_tokens(self, tokens: Spans) -> tuple[Spans, Ints]:
        """Return the n-grams of any tokens in reading order, and the index of each token's first n-gram.

        The number of n-grams follows those indices.
        """
        if self.longest == 1:
            return tokens, np.arange(tokens.size + 1)
        tokens = spaced(tokens)
        spans = self.in_reading_order(self._joined(tokens))
        return spans, np.r_[np.searchsorted(spans.starts, tokens.starts), spans.size]

    def in_reading_order(self, spans: Spans) -> Spans:
        """Sort a text's n-grams by where they start. They come sorted by length first."""
        if self.shortest == self.longest:
            return spans
        order = np.argsort(spans.starts, kind="stable")
        return Spans(spans.codes, spans.starts[order], spans.ends[order])

    def in_parts(self, text: str) -> Iterator[Spans]:
        """Yield the text's n-grams in one or more parts. Single words are counted sooner that way."""
        return map(self, self.tokeniser.parts(text) if (self.unit, self.longest) == ("words", 1) else [text])

    def _joined(self, tokens: Spans) -> Spans:
        _, firsts, lasts = self._runs(tokens.codes, tokens.size)
        return Spans(tokens.codes, tokens.starts[firsts], tokens.ends[lasts - 1])

    def _runs(self, codes: Codes, units: int) -> Spans:
        return windows(Spans(codes, np.array([0]), np.array([units])), self.shortest, self.longest)[0]

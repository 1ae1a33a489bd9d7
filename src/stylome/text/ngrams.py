"""Cutting a text into n-grams of words or of characters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from stylome.advice import Option, Phrase
from stylome.arrays import Codes, Ints, bounds_of
from stylome.errors import InputError
from stylome.runtime.jit import kernel
from stylome.text.tokeniser import Spans, Tokeniser, spaced

LONGEST = 12
_FORM = re.compile(r"(words|chars)(?::([0-9]{1,3})(?:-([0-9]{1,3}))?)?")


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

    @classmethod
    def parse(cls, features: str, tokeniser: Tokeniser) -> "NGrams":
        """Parse the option `features`: "words", "words:2", "chars:4" or "chars:2-4"."""
        form = _FORM.fullmatch(features)
        if form is None:
            raise InputError(
                Phrase("Unknown {} '{}'.", Option("features"), features),
                "Use words, words:2, chars:4, chars:2-4, mosteller-wallace or @wordlist.txt.",
            )
        shortest = int(form[2] or 1)
        longest = int(form[3] or shortest)
        if not 1 <= shortest <= longest <= LONGEST:
            raise InputError(
                Phrase("{} is out of range.", Option("features", features)),
                f"The lengths must rise, from 1 to at most {LONGEST}.",
            )
        return cls(form[1], shortest, longest, tokeniser)

    def __call__(self, text: str) -> Spans:
        """Return the text's n-grams. The words of one are joined by a space."""
        if self.unit == "chars":
            codes = self.tokeniser.characters(text)
            return self._runs(codes, len(codes))
        if self.longest == 1:
            return self.tokeniser.words(text)
        codes, starts, ends = spaced(self.tokeniser.words(text))
        _, firsts, lasts = self._runs(codes, len(starts))
        return Spans(codes, starts[firsts], ends[lasts - 1])

    def in_parts(self, text: str) -> Iterator[Spans]:
        """Yield the text's n-grams in one or more parts. Single words are counted sooner that way."""
        return map(self, self.tokeniser.parts(text) if (self.unit, self.longest) == ("words", 1) else [text])

    def _runs(self, codes: Codes, units: int) -> Spans:
        return windows(Spans(codes, np.array([0]), np.array([units])), self.shortest, self.longest)[0]

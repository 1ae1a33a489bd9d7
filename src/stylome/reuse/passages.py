"""Setting aside what is not a writer's own composition, since it is no evidence of their style."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from stylome.arrays import Flags, Ints, bounds_of, run_bounds
from stylome.reuse.alignment import PassageIndex, Words, repeated
from stylome.reuse.formulas import ADDRESS, BEGINS_LINE, SALUTATION
from stylome.reuse.shingles import RUN, Shingles
from stylome.text.normalised import NormalisedText

KINDS = ("shared", "repeated", "greeting or signature", "address, link or handle")
"""Why words may be set aside. Where several reasons apply, the first is given."""
_SHORTEST_STOCK_LINE = 11  # in the alignment's scores: "Cheers, Bob" is one, and "ok" or "me too" is not
_STOCK_LINE_REPEATS, _LONGEST_STOCK_LINE = 3, 150  # times; words, as in a legal disclaimer
_ODD = np.uint64(0xD1B54A32D192ED03)


class Marked(Protocol):
    """A text with its `word_marks`."""

    @property
    def normalised(self) -> NormalisedText: ...

    @property
    def marks(self) -> Ints: ...


class SetAside(NamedTuple):
    """Some words in a row that did not count. Offsets count the words of the whole text."""

    start: int
    end: int
    kind: str


def has_copy(set_aside: Sequence[SetAside]) -> bool:
    """Tell whether a shared passage is long enough to warn of."""
    return any(kind == "shared" and end - start >= RUN for start, end, kind in set_aside)


class _Lines(NamedTuple):
    prints: Shingles
    lengths: Ints
    telling: Flags
    """Whether a line has a length at which its recurring makes it a formula."""

    @classmethod
    def of(cls, words: Words, marks: Ints) -> "_Lines":
        starts = np.flatnonzero(marks & BEGINS_LINE)
        lengths = np.diff(starts, append=len(marks))
        telling = np.add.reduceat(words.scores, starts, dtype=np.int64) >= _SHORTEST_STOCK_LINE
        return cls(
            np.add.reduceat(words.prints, starts),
            lengths,
            telling & (lengths > 1) & (lengths <= _LONGEST_STOCK_LINE),
        )

    def stock(self) -> Shingles:
        """Return the sorted fingerprints of the lines that keep recurring, as a footer does."""
        prints, counts = np.unique(self.prints[self.telling], return_counts=True)
        return np.asarray(prints[counts >= _STOCK_LINE_REPEATS])

    def among(self, prints: Shingles) -> Flags:
        """Flag the words of the lines that have these sorted fingerprints."""
        found = np.searchsorted(prints, self.prints) < np.searchsorted(prints, self.prints, "right")
        return np.repeat(found, self.lengths)

    def recurring(self, bounds: Ints) -> Flags:
        """Flag the words of the lines that are `stock` within their own text."""
        text_ids = np.searchsorted(bounds, bounds_of(self.lengths)[:-1], "right")
        apart = self._replace(prints=self.prints + text_ids.astype(np.uint64) * _ODD)
        return apart.among(apart.stock())


class Sources:
    """The known or the candidates' texts, from which a questioned text may have copied."""

    def __init__(self, texts: Sequence[Marked]) -> None:
        words, marks = _end_to_end(texts)
        self._index, self._stock = PassageIndex(words.prints), _Lines.of(words, marks).stock()

    def shared(self, words: Words, bounds: Ints, lines: _Lines) -> Flags:
        return np.asarray(self._index.copied(words, bounds) | lines.among(self._stock))


def _end_to_end(texts: Sequence[Marked]) -> tuple[Words, Ints]:
    return Words.of([text.normalised for text in texts]), np.concatenate([text.marks for text in texts])


def _reasons(texts: Sequence[Marked], sources: Sources | None, *, as_one: bool) -> list[Ints]:
    """Return for each word of each text 0 if it counts, and else the number of its kind, from 1."""
    (words, marks), edges = _end_to_end(texts), bounds_of([len(text.marks) for text in texts])
    lines, bounds = _Lines.of(words, marks), edges[[0, -1]] if as_one else edges
    flags = [
        sources.shared(words, bounds, lines) if sources else np.zeros(len(marks), bool),
        repeated(words, bounds) | lines.recurring(bounds),
        marks & SALUTATION > 0,
        marks & ADDRESS > 0,
    ]
    reasons = np.select(flags, np.arange(1, len(KINDS) + 1, dtype=np.uint8), np.uint8(0))
    return [reasons[start:end] for start, end in pairwise(edges.tolist())]


def own_texts(texts: Sequence[Marked]) -> list[NormalisedText]:
    """Return one writer's texts without formulas, and with each passage left only where it first stands."""
    reasons = _reasons(texts, None, as_one=True)
    return [text.normalised.without(own > 0) for text, own in zip(texts, reasons, strict=True)]


@dataclass(frozen=True)
class OwnWords:
    """A questioned text, less its formulas, what it repeats, and what it shares with other texts."""

    normalised: NormalisedText
    reasons: Ints
    """For each word of the whole text, 0 if it counts, and else its place in `KINDS`, from 1."""

    @classmethod
    def of(cls, text: Marked, sources: Sources | None) -> "OwnWords":
        return cls.of_each([text], sources)[0]

    @classmethod
    def of_each(cls, texts: Sequence[Marked], sources: Sources | None) -> list["OwnWords"]:
        """Treat one or more texts in one step, each as if it were alone."""
        reasons = _reasons(texts, sources, as_one=False)
        return [cls(text.normalised.without(own > 0), own) for text, own in zip(texts, reasons, strict=True)]

    @property
    def set_aside(self) -> list[SetAside]:
        runs = pairwise(run_bounds(self.reasons).tolist()) if self.reasons.any() else ()
        return [SetAside(a, b, KINDS[self.reasons[a] - 1]) for a, b in runs if self.reasons[a]]

    def part(self, start: int, end: int) -> NormalisedText:
        """Return the words that count, among those of the whole text from `start` to `end`."""
        first = np.count_nonzero(self.reasons[:start] == 0)
        return self.normalised[first : first + np.count_nonzero(self.reasons[start:end] == 0)]

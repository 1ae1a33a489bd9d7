"""A text normalised once, from which pieces, windows and trials are cut by word."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylome.arrays import Codes, Flags, Ints, bounds_of, narrowed, stretches
from stylome.text.characters import UNSPACED, encode, kinds_of, learn, lowered
from stylome.text.normalising import Normalising
from stylome.text.tokeniser import Spans, tokenise

_UNDERSCORE = ord("_")  # plain-text editions mark italics with it, which is no part of a style
_SPACE = encode(" ")
_TIGHT = encode(" -…")
_SENTENCE_ENDS = encode(".!?…。؟।։")


def piece_count(words: int, length: int) -> int:
    """Return the number of equal pieces of about `length` words that so many words make."""
    return max(1, round(words / length))


def _italic_marks(codes: Codes) -> Flags:
    """Return the underscores, except those that part two words."""
    marks: Flags = codes == _UNDERSCORE
    for start, end in stretches(marks):
        if start and end < len(codes) and (kinds_of(codes[[start - 1, end]]) <= UNSPACED).all():
            marks[start] = False
    return marks


@dataclass(frozen=True)
class NormalisedText:
    codes: NDArray[Any]
    """Normalised, with case and punctuation. They are `narrowed`: `end_to_end` widens them for kernels."""
    word_starts: Ints

    @classmethod
    def of(cls, text: str, keep_typography: bool = False) -> "NormalisedText":
        codes = Normalising(keep_case=True, keep_typography=keep_typography)(text)
        if "_" in text and not keep_typography:
            codes = codes[~_italic_marks(codes)]
        return cls(narrowed(codes), tokenise(codes).starts.copy())

    @classmethod
    def joined(cls, parts: Sequence["NormalisedText"]) -> "NormalisedText":
        """Return the parts as one text, as if they had been read from one file."""
        parts = [part for part in parts if len(part.codes)]
        if len(parts) <= 1:
            return parts[0] if parts else cls.of("")
        codes, _, joints = end_to_end(parts)
        before, after = codes[joints[:-1] - 1], codes[joints[:-1] + 1]
        # Normalising would leave no space there.
        tight = np.isin(before, _TIGHT) | np.isin(after, _TIGHT) | (kinds_of(after) == UNSPACED)
        codes = np.delete(codes, np.r_[joints[:-1][tight | (kinds_of(before) == UNSPACED)], joints[-1]])
        return cls(narrowed(codes), tokenise(codes).starts.copy())

    def __setstate__(self, state: dict[str, object]) -> None:
        """It may come from another process, whose characters this one has not met."""
        vars(self).update(state)
        learn(self.codes)

    def __len__(self) -> int:
        """Return the number of words."""
        return len(self.word_starts)

    def __getitem__(self, words: slice) -> "NormalisedText":
        """Return some words in a row, each with the punctuation that follows it."""
        start, end, _ = words.indices(len(self))
        first = 0 if start == 0 else self._offset(start)
        return NormalisedText(
            self.codes[first : self._offset(end)], self.word_starts[start:end] - np.int32(first)
        )

    def _offset(self, word: int) -> int:
        return int(self.word_starts[word]) if word < len(self) else len(self.codes)

    def wording(self) -> bytes:
        """Return a key that is equal for equal texts, however they were narrowed."""
        return self.codes.astype(np.uint32).tobytes()

    def words(self) -> Spans:
        """Return the words in lower case."""
        return tokenise(lowered(self.codes))

    def pieces(self, length: int) -> list["NormalisedText"]:
        """Return the whole text, in equal pieces of about `length` words."""
        count = piece_count(len(self), length)
        edges = [len(self) * i // count for i in range(count + 1)]
        return [self[start:end] for start, end in pairwise(edges)]

    def without(self, dropped: Flags) -> "NormalisedText":
        """Return the text without the flagged words, and without the marks that are attached to them."""
        if not dropped.any():
            return self
        kept = stretches(~dropped)
        return NormalisedText.joined([self._between_spaces(start, end) for start, end in kept])

    def _between_spaces(self, start: int, end: int) -> "NormalisedText":
        """Slice as usual, but give each mark between two words to the one that it touches, as in "@name"."""
        first, last = self._space_before(start) if start else 0, self._space_before(end)
        last -= self.codes[last - 1] == _SPACE[0]
        return NormalisedText(self.codes[first:last], self.word_starts[start:end] - np.int32(first))

    def _space_before(self, word: int) -> int:
        offset = self._offset(word)
        if word == len(self):
            return offset
        previous = self._offset(word - 1)
        spaces = np.flatnonzero(self.codes[previous:offset] == _SPACE[0])
        return previous + int(spaces[-1]) + 1 if len(spaces) else offset

    def sentence_starts(self) -> Ints:
        """Return the words that follow the end of a sentence."""
        following = np.searchsorted(self.word_starts, np.flatnonzero(np.isin(self.codes, _SENTENCE_ENDS)))
        return np.unique(following[(following > 0) & (following < len(self))])

    def passage_edges(self, length: int) -> list[int]:
        """Return edges of passages of about `length` words, moved to the start of a sentence where one is
        near.
        """
        count = piece_count(len(self), length)
        edges = np.arange(1, count) * len(self) // count
        starts = self.sentence_starts()
        if len(starts):
            nearest = starts[np.searchsorted((starts[1:] + starts[:-1]) / 2, edges)]
            edges = np.where(np.abs(nearest - edges) < length // 3, nearest, edges)
        return [0, *edges.tolist(), len(self)]


def end_to_end(parts: Sequence[NormalisedText]) -> Spans:
    """Return the parts' characters in one array, with a space after each part."""
    arrays = [array for part in parts for array in (part.codes, _SPACE)]
    codes = np.concatenate(arrays or [_SPACE], dtype=np.uint32)
    bounds = bounds_of([len(part.codes) + 1 for part in parts])
    return Spans(codes, bounds[:-1], bounds[1:] - 1)


_RUN = 4  # pieces are taken in runs, so that a run is a real excerpt


def fair_shares(wanted: Ints, budget: int) -> Ints:
    """Give each what it wants up to a common cap: the highest that the budget allows, and at least 1."""
    low, high = 1, int(wanted.max())
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if np.minimum(wanted, middle).sum() <= budget else (low, middle - 1)
    return np.minimum(wanted, low)


def spread_pieces(text: NormalisedText, length: int, most: int) -> list[NormalisedText]:
    """Return at most `most` of the text's pieces, in runs that are spread evenly through it."""
    count = piece_count(len(text), length)
    most = min(most, count)
    runs = -(-most // _RUN)
    chosen = [i + (count - most) * (2 * (i // _RUN) + 1) // (2 * runs) for i in range(most)]
    return [text[len(text) * i // count : len(text) * (i + 1) // count] for i in chosen]


def pieces_of(texts: Sequence[NormalisedText], length: int, budget: int) -> tuple[list[NormalisedText], Ints]:
    """Return about `budget` pieces at most, with the text that each is from. Long texts give way first."""
    shares = fair_shares(np.array([piece_count(len(text), length) for text in texts]), budget)
    pieces = [
        piece
        for text, n in zip(texts, shares.tolist(), strict=True)
        for piece in spread_pieces(text, length, n)
    ]
    return pieces, np.repeat(np.arange(len(texts)), shares)

"""Concordances: a word or a phrase in its context, as its author typed it."""

import numpy as np

from stylome.arrays import Ints
from stylome.text.tokeniser import Spans, Tokeniser, locate
from stylome.text.vocabulary import Vocabulary

_CONTEXT = 45  # characters on each side


class Concordancer:
    """An index of one text, in which any number of phrases can be looked up."""

    def __init__(self, text: str, tokens: str = "letters") -> None:
        # stylo's words have no place in the text, but their letters have.
        self._as_given = tokens not in ("letters", "stylo")
        words = Tokeniser(tokens if self._as_given else "letters").words(text)
        self._shown, self._starts, self._ends = locate(text, words=words)
        self._vocabulary = Vocabulary()
        self._numbers = self._vocabulary.add(words)

    def lines(self, phrase: str, count: int) -> list[tuple[str, str, str]]:
        """Return up to `count` evenly spread occurrences, each as left context, phrase and right context."""
        if "*" in phrase.split():  # a masked word
            return []
        words = Spans.of(phrase.split()) if self._as_given else Tokeniser().words(phrase)
        wanted = self._vocabulary.find(words)
        places = self._places(wanted)
        shown = min(count, len(places))
        chosen = places[(2 * np.arange(shown) + 1) * len(places) // max(2 * shown, 1)]
        return [self._line(self._starts[first], self._ends[first + len(wanted) - 1]) for first in chosen]

    def _places(self, wanted: Ints) -> Ints:
        if not 0 < len(wanted) <= len(self._numbers):
            return np.empty(0, np.int64)
        places = np.flatnonzero(self._numbers[: len(self._numbers) - len(wanted) + 1] == wanted[0])
        for offset, number in enumerate(wanted[1:], 1):
            places = places[self._numbers[places + offset] == number]
        return places

    def _line(self, start: int, end: int) -> tuple[str, str, str]:
        before, after = self._shown[max(0, start - _CONTEXT) : start], self._shown[end : end + _CONTEXT]
        # The outermost words are mostly cut through. In a script without spaces there is none to drop.
        if start > _CONTEXT and " " in before[: _CONTEXT // 3]:
            before = before.partition(" ")[2]
        if end + _CONTEXT < len(self._shown) and " " in after[-_CONTEXT // 3 :]:
            after = after.rpartition(" ")[0]
        return _one_line(before).lstrip(), _one_line(self._shown[start:end]), _one_line(after).rstrip()


def _one_line(text: str) -> str:
    return " ".join(f"|{text}|".split())[1:-1]

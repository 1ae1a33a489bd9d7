"""Showing a text as its author typed it, by the word offsets that analyses give."""

from stylome.text.tokeniser import locate

_OPENING_WORDS = 10


class Typed:
    def __init__(self, text: str) -> None:
        self._shown, starts, _ = locate(text)
        self._offsets = [0, *starts[1:].tolist(), len(self._shown)]

    def words(self, start: int, end: int) -> str:
        return self._shown[self._offsets[start] : self._offsets[end]]

    def opening(self, start: int, end: int) -> str:
        last = min(end, start + _OPENING_WORDS)
        return " ".join(self.words(start, last).split()) + (" …" if last < end else "")

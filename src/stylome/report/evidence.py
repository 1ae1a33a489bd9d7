"""Show the evidence in a text: its passages as typed, and the features for and against an author."""

import unicodedata
from collections.abc import Sequence

from stylome.corpus.document import Document
from stylome.report.page import Cell, Concordance, Table
from stylome.style.markers import Marker
from stylome.text.concordance import Concordancer
from stylome.text.tokeniser import locate

_MARKS = {"'": "quote or apostrophe", "-": "dash or hyphen"}
_LINES_A_FEATURE, _FEATURES_IN_CONTEXT = 2, 4
_TERMINAL_ROWS = 4
_OPENING_WORDS = 10


class OriginalText:
    """A text as its author typed it, which can be quoted by the word offsets that analyses give."""

    def __init__(self, text: str) -> None:
        self._shown, starts, _ = locate(text)
        self._offsets = [0, *starts[1:].tolist(), len(self._shown)]

    def words(self, start: int, end: int) -> str:
        """Return the text from word `start` up to word `end`, with its punctuation and spacing."""
        return self._shown[self._offsets[start] : self._offsets[end]]

    def opening(self, start: int, end: int) -> str:
        """Return the first few words of that passage, on one line."""
        last = min(end, start + _OPENING_WORDS)
        return " ".join(self.words(start, last).split()) + (" …" if last < end else "")


def marker_data(markers: Sequence[Marker], rates: Sequence[str]) -> dict[str, list[dict[str, Cell]]]:
    """Return the features for and against as JSON data. `rates` names the rates of each feature."""

    def entry(marker: Marker) -> dict[str, Cell]:
        return {
            "feature": marker.feature,
            "weight": marker.weight,
            **dict(zip(rates, marker.rates, strict=True)),
        }

    return {
        "for": [entry(marker) for marker in markers if marker.weight > 0],
        "against": [entry(marker) for marker in markers if marker.weight < 0],
    }


def marker_tables(
    markers: Sequence[Marker], titles: Sequence[str], sources: Sequence[str], in_terminal: bool
) -> list[Table]:
    """Return a table of the features that speak for the first source, and one of those against it."""
    columns = ["feature", "questioned", *sources]
    if all(marker.rates[-1] is None for marker in markers):
        columns.pop()
    note = "Occurrences in each thousand words and marks."
    sides = [m for m in markers if m.weight > 0], [m for m in markers if m.weight < 0]
    return [
        Table(title, columns, list(map(_row, side)), note, _TERMINAL_ROWS if in_terminal else 0)
        for title, side in zip(titles, sides, strict=True)
    ]


def _row(marker: Marker) -> list[str]:
    return [_named(marker.feature), *(f"{rate:.1f}" for rate in marker.rates if rate is not None)]


def _named(feature: str) -> str:
    """Add the name of a punctuation mark, since a mark alone is easy to miss in a table."""
    if feature[0].isalpha():
        return feature
    return f"{feature}  ({_MARKS.get(feature) or unicodedata.name(feature[0], 'mark').lower()})"


def in_context(markers: Sequence[Marker], documents: Sequence[Document]) -> Concordance:
    """Return concordance lines from the documents for the words with the greatest weight."""
    words = [marker for marker in markers if marker.feature[0].isalpha()]
    strongest = sorted(words, key=lambda marker: -abs(marker.weight))[:_FEATURES_IN_CONTEXT]
    texts = [(document.name, Concordancer(document.text)) for document in documents]
    lines = [
        (name, *line)
        for marker in strongest
        for name, text in texts
        for line in text.lines(marker.feature, _LINES_A_FEATURE)
    ]
    return Concordance("Some of those words in context", lines)

"""Showing a text as its author typed it, by the word offsets that analyses give."""

import unicodedata
from collections.abc import Sequence

from stylome.corpus.document import Document
from stylome.report.page import Cell, Concordance, Table
from stylome.text.concordance import Concordancer
from stylome.text.tokeniser import locate
from stylome.verification.markers import Marker

_MARKS = {"'": "quote or apostrophe", "-": "dash or hyphen"}
_OPENING_WORDS, _LINES_A_FEATURE, _FEATURES_IN_CONTEXT = 10, 2, 4


class Typed:
    def __init__(self, text: str) -> None:
        self._shown, starts, _ = locate(text)
        self._offsets = [0, *starts[1:].tolist(), len(self._shown)]

    def words(self, start: int, end: int) -> str:
        return self._shown[self._offsets[start] : self._offsets[end]]

    def opening(self, start: int, end: int) -> str:
        last = min(end, start + _OPENING_WORDS)
        return " ".join(self.words(start, last).split()) + (" …" if last < end else "")


def marker_data(markers: Sequence[Marker], rates: Sequence[str]) -> dict[str, list[dict[str, Cell]]]:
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
    markers: Sequence[Marker], titles: Sequence[str], sources: Sequence[str], terminal_rows: int
) -> list[Table]:
    """The features that speak for the first source, and those that speak for the other."""
    columns = ["feature", "questioned", *sources]
    if all(marker.rates[-1] is None for marker in markers):
        columns.pop()
    return [
        Table(
            title,
            columns,
            [
                [_named(m.feature), *(f"{rate:.1f}" for rate in m.rates if rate is not None)]
                for m in markers
                if sign * m.weight > 0
            ],
            "Occurrences in each thousand words and marks.",
            terminal_rows,
        )
        for title, sign in zip(titles, (1, -1), strict=True)
    ]


def _named(feature: str) -> str:
    """A mark alone is easy to miss in a table."""
    if feature[0].isalpha():
        return feature
    return f"{feature}  ({_MARKS.get(feature) or unicodedata.name(feature[0], 'mark').lower()})"


def in_context(markers: Sequence[Marker], documents: Sequence[Document]) -> Concordance:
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

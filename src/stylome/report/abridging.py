"""Keep a report small enough to open quickly. The report says wherever something is left out."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest

from stylome.report.page import Concordance, Passage, ShadedText, Table

SECTIONS = 50
COLUMNS = 30
INPUTS = 500
WARNINGS = 100
STRIP_PARTS = 400

_ROWS_IN_ALL, _FEWEST_ROWS, _MOST_ROWS = 10_000, 20, 500
_LETTERS_IN_ALL, _FEWEST_LETTERS, _MOST_LETTERS = 400_000, 8_000, 60_000
_LETTERS_A_PASSAGE = 1_500
_FIRST_WORD, _LAST_WORD = re.compile(r"\A\S{0,20}\s"), re.compile(r"\s\S{0,20}\Z")


@dataclass(frozen=True)
class Limits:
    """How much of each long block a report shows."""

    rows: int
    """The most rows of each table."""
    letters: int
    """The most characters of each shaded text."""

    @classmethod
    def for_blocks(cls, blocks: Sequence[object]) -> "Limits":
        """Choose the limits. The more tables and texts a report has, the less of each it shows."""
        lengths = [len(b.rows) for b in blocks if isinstance(b, Table)]
        lengths += [len(b.lines) for b in blocks if isinstance(b, Concordance)]
        long_tables = sum(length > _FEWEST_ROWS for length in lengths)
        texts = sum(isinstance(block, ShadedText) for block in blocks)
        return cls(
            _share(_ROWS_IN_ALL, long_tables, _FEWEST_ROWS, _MOST_ROWS),
            _share(_LETTERS_IN_ALL, texts, _FEWEST_LETTERS, _MOST_LETTERS),
        )


def _share(whole: int, sharers: int, fewest: int, most: int) -> int:
    return min(max(whole // max(sharers, 1), fewest), most)


def clipped(text: str, letters: int = 1_000) -> str:
    """Cut the middle out of a long text, between words where it has any."""
    if len(text) <= letters:
        return text
    head, tail = text[: letters // 2], text[-(letters // 2) :]
    return f"{_LAST_WORD.sub('', head)} […] {_FIRST_WORD.sub('', tail)}"


@dataclass(frozen=True)
class Excerpt:
    """The part of a shaded text that a report shows."""

    parts: Sequence[Passage | int]
    """The passages in the text's order. A number stands for that many passages left out."""
    whole: bool
    """Whether nothing was left out."""


def excerpt(passages: Sequence[Passage], letters: int) -> Excerpt:
    """Return the whole text if it fits, or else the strongest passages for and against in turn."""
    if sum(len(passage.text) for passage in passages) <= letters:
        return Excerpt(passages, whole=True)
    chosen = sorted(_strongest_first(passages)[: letters // _LETTERS_A_PASSAGE])
    parts: list[Passage | int] = []
    for before, place in zip([-1, *chosen], [*chosen, len(passages)], strict=True):
        if place - before > 1:
            parts.append(place - before - 1)
        if place < len(passages):
            parts.append(replace(passages[place], text=clipped(passages[place].text, letters // len(chosen))))
    return Excerpt(parts, whole=False)


def _strongest_first(passages: Sequence[Passage]) -> list[int]:
    """Rank the passages. For and against take turns, so that no excerpt hides the evidence against."""
    sides: dict[str | bool, list[int]] = {}
    for place in sorted(range(len(passages)), key=lambda i: -abs(passages[i].strength)):
        sides.setdefault(passages[place].group or passages[place].strength > 0, []).append(place)
    return [place for place in chain(*zip_longest(*sides.values())) if place is not None]


def strip(passages: Sequence[Passage]) -> Sequence[Passage]:
    """Return evenly spaced passages, few enough for a band that shows the whole text at a glance."""
    return passages[:: -(-len(passages) // STRIP_PARTS)]

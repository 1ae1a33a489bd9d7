"""The order in which the numbered parts of a text are read."""

import re
from collections.abc import Sequence
from itertools import groupby

from stylome.corpus.texts import Text

_NUMBER = re.compile(r"(\d+)")


def natural_key(name: str) -> list[str | int]:
    """Puts part 2 before part 10."""
    return [int(piece) if i % 2 else piece for i, piece in enumerate(_NUMBER.split(name))]


def in_reading_order(parts: Sequence[Text]) -> list[Text]:
    """As given, except that a numbered series that a folder or a shell listed as 1, 10, 2 is put right."""
    ordered = []
    for _, run in groupby(parts, lambda part: _NUMBER.sub("", _label(part))):
        series = list(run)
        if _is_alphabetical([_label(part) for part in series]):
            series.sort(key=lambda part: natural_key(_label(part)))
        ordered += series
    return ordered


def _label(part: Text) -> str:
    return part.document.source.label


def _is_alphabetical(labels: list[str]) -> bool:
    """By code points, or without the punctuation, as shells sort in most locales."""
    return labels in (sorted(labels), sorted(labels, key=lambda label: re.sub(r"[\W_]", "", label)))

"""Show a word list."""

from typing import Any

from stylome.advice import Option, Phrase, counted, worded
from stylome.report.page import Page, Table
from stylome.report.record import Record
from stylome.vectors.frequencies import WordList

_USE = Phrase(
    "Save it as wordlist.txt, and use it with {}, or in stylo.", Option("features", "@wordlist.txt")
)


def _as_text(value: WordList, record: Record) -> str:
    notes = [
        f"# Made by: {' '.join(record.command.split())}",
        "# Delete a word, or put # before it, to drop it.",
    ]
    return "\n".join([*notes, "", *value.features, ""])


FORMATS = {".txt": _as_text}


def data(value: WordList) -> dict[str, Any]:
    return {"features": list(value.features)}


def table(value: WordList) -> Table:
    return Table("Words", ["rank", "word"], list(enumerate(value.features, 1)))


def page(value: WordList) -> Page:
    return Page(
        title="Word list",
        answer=f"The list has {counted(len(value.features), 'word')}.",
        caveat=worded(_USE),
        evidence=[table(value)],
    )

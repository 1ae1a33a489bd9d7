"""`--where COLUMN=A,B`: the documents whose labels match."""

from collections.abc import Sequence
from typing import NoReturn

from stylome.corpus.document import Document, Unreadable
from stylome.corpus.formats.sheets import column_name
from stylome.corpus.labels.generic_words import fold
from stylome.errors import InputError, check_choice

_VALUES_SHOWN = 30


def select(documents: Sequence[Document], where: str | Sequence[str] | None) -> tuple[Document, ...]:
    """The documents that meet every condition, in any letter case."""
    conditions = [where] if isinstance(where, str) else list(where or ())
    tests = [_parse(condition, documents) for condition in conditions]
    chosen = tuple(
        document
        for document in documents
        # A damaged archive or row has lost its labels, and might have matched.
        if isinstance(document.source, Unreadable)
        or all(wanted.intersection(map(fold, _values(document, column))) for column, wanted in tests)
    )
    if tests and not chosen:
        raise InputError(f"No document has {' and '.join(conditions)}. Drop a condition of --where.")
    return chosen


def _values(document: Document, column: str) -> tuple[str, ...]:
    if column == "author" and document.author is None:
        return document.placeholder or "unknown", "unknown"
    if column == "name" and column not in document.metadata:
        return (document.name,)
    return (document.column(column) or "",)


def _parse(condition: str, documents: Sequence[Document]) -> tuple[str, set[str]]:
    column, equals, listed = condition.partition("=")
    if not equals:
        raise InputError(f"--where '{condition}' has no '='. Write it like --where author=Hamilton,Madison.")
    columns = dict.fromkeys(["author", "work", "name", *(key for d in documents for key in d.metadata)])
    column = check_choice("column", column_name(column), columns)
    values = dict.fromkeys(value for document in documents for value in _values(document, column))
    known = {_pieces(value): value for value in values}
    pieces, wanted = _pieces(listed), set()
    while pieces:
        # A value may hold commas itself, as "Austen, Jane" does, so the longest known one is taken.
        length = next((n for n in range(len(pieces), 0, -1) if pieces[:n] in known), 0)
        if not length:
            _refuse(column, pieces[0], sorted(filter(None, known.values())))
        wanted.add(fold(known[pieces[:length]]))
        pieces = pieces[length:]
    return column, wanted


def _pieces(value: str) -> tuple[str, ...]:
    return tuple(fold(piece) for piece in value.split(","))


def _refuse(column: str, value: str, values: list[str]) -> NoReturn:
    shown = ", ".join(values[:_VALUES_SHOWN]) + (", ..." if len(values) > _VALUES_SHOWN else "")
    raise InputError(f"No document has the {column} '{value}'. Choose from: {shown}.")

"""The option `where`: choosing the documents whose labels match."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, NoReturn, TypeAlias

from stylome.advice import Option, Phrase
from stylome.corpus.document import Document, Unreadable
from stylome.corpus.formats.sheets import column_name
from stylome.corpus.formats.table import as_cell
from stylome.corpus.labels.generic_words import fold
from stylome.errors import InputError, check_choice

Where: TypeAlias = str | Iterable[str] | Mapping[str, object]

_VALUES_SHOWN = 30
_UNKNOWN = "unknown"
_EXAMPLE = Phrase("Write it like {}.", Option("where", "author=Hamilton,Madison"))


class Condition(NamedTuple):
    """A column, and the values that a document may have in it. A value may list several, with commas."""

    column: str
    values: tuple[str, ...]

    def __str__(self) -> str:
        return f"{self.column}={','.join(self.values)}"


def conditions_of(where: Where | Iterable[Condition] | None) -> list[Condition]:
    """Parse "author=A,B", a list of such strings, or a mapping of columns to one value or several."""
    if where is None or (isinstance(where, str) and not where):
        return []
    if isinstance(where, Mapping):
        return [_from_item(column_name(column), values) for column, values in where.items()]
    return [item if isinstance(item, Condition) else _from_string(item) for item in _listed(where)]


def select(documents: Sequence[Document], where: Where | Iterable[Condition] | None) -> tuple[Document, ...]:
    """Return the documents that meet every condition, in any letter case."""
    conditions = conditions_of(where)
    tests = [(condition.column, _wanted(condition, documents)) for condition in conditions]
    chosen = tuple(
        document
        for document in documents
        # A damaged archive or row has lost its labels, and might have matched.
        if isinstance(document.source, Unreadable)
        or all(wanted.intersection(map(fold, _values(document, column))) for column, wanted in tests)
    )
    if tests and not chosen:
        raise InputError(
            f"No document has {' and '.join(map(str, conditions))}.",
            Phrase("Drop a condition of {}.", Option("where")),
        )
    return chosen


def _listed(value: Any) -> list[Any]:
    value = value.tolist() if hasattr(value, "tolist") else value  # from NumPy or pandas
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _from_string(condition: object) -> Condition:
    if not isinstance(condition, str):
        kind = type(condition).__name__
        raise InputError(Phrase("{} cannot take a value of type {}.", Option("where"), kind), _EXAMPLE)
    column, equals, values = condition.partition("=")
    if not equals:
        raise InputError(Phrase("{} has no '='.", Option("where", condition)), _EXAMPLE)
    return Condition(column_name(column), (values,))


def _from_item(column: str, values: object) -> Condition:
    cells = tuple(as_cell(value) or (_UNKNOWN if column == "author" else "") for value in _listed(values))
    if not cells:
        raise InputError(Phrase("{} has no value for '{}'.", Option("where"), column), "Give at least one.")
    return Condition(column, cells)


def _values(document: Document, column: str) -> tuple[str, ...]:
    if column == "author" and document.author is None:
        return document.placeholder or _UNKNOWN, _UNKNOWN
    if column == "name" and column not in document.metadata:
        return (document.name,)
    if column == "work":  # Austen/Emma may be asked for by its title alone
        return document.work, document.work.rpartition("/")[2]
    return (document.column(column) or "",)


def _wanted(condition: Condition, documents: Sequence[Document]) -> set[str]:
    """Return a condition's values, folded. Refuse a column or a value that no document has."""
    columns = dict.fromkeys(["author", "work", "name", *(key for d in documents for key in d.metadata)])
    column = check_choice("column", condition.column, columns)
    values = dict.fromkeys(value for document in documents for value in _values(document, column))
    known, wanted = {_pieces(value): value for value in values}, set()
    for pieces in map(_pieces, condition.values):
        while pieces:
            # A value may hold commas itself, as "Austen, Jane" does, so the longest known one is taken.
            length = next((n for n in range(len(pieces), 0, -1) if pieces[:n] in known), 0)
            if not length:
                _refuse(column, pieces[0], sorted(filter(None, known.values())))
            wanted.add(fold(known[pieces[:length]]))
            pieces = pieces[length:]
    return wanted


def _pieces(value: str) -> tuple[str, ...]:
    return tuple(fold(piece) for piece in value.split(","))


def _refuse(column: str, value: str, values: list[str]) -> NoReturn:
    shown = ", ".join(values[:_VALUES_SHOWN]) + (", ..." if len(values) > _VALUES_SHOWN else "")
    raise InputError(f"No document has the {column} '{value}'.", f"Choose from: {shown}.")

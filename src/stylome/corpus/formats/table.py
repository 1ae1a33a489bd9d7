"""Tables with a document in each row, whatever their format."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from sys import intern

from stylome.advice import Advice, Option, Phrase
from stylome.corpus.formats import Batch, Parts, Table
from stylome.corpus.formats.columns import TEXT_COLUMNS, Columns, NoTexts, Wanted
from stylome.errors import InputError

NAME_COLUMNS = ("id", "name", "document", "file", "filename")
_PERSON = ("screen_name", "username", "name", "id")
_SAMPLE_ROWS = 1_000
_CODE = re.compile(r"[\w.-]*", re.ASCII)


def with_texts(tables: Iterable[Table], wanted: Wanted) -> list[tuple[Table, Columns]]:
    """Return those of a file's tables that hold texts, or refuse it if none does."""
    found, refusals = [], []
    for table in tables:
        try:
            found.append(_checked(table, Columns.of(table.columns, wanted), wanted))
        except NoTexts as error:
            refusals.append((len(table.columns), error))
    if not found:
        raise max(refusals, key=lambda refusal: refusal[0])[1]
    named = [(table, columns) for table, columns in found if columns.texts == (wanted.text,)]
    return named or found


def _checked(table: Table, columns: Columns, wanted: Wanted) -> tuple[Table, Columns]:
    """Refuse a column of numbers, as a frequency table has for "text", or of codes, as "answer" may have."""
    first, batches = sampled(table.batches)
    cells = [
        as_cell(cell) for batch in first for cell in batch.cells.get(columns.texts[0], ())[:_SAMPLE_ROWS]
    ]
    numbers = not "".join(cells).strip("0123456789.,e-")
    codes = columns.texts[0] not in (*TEXT_COLUMNS, wanted.text) and all(map(_CODE.fullmatch, cells))
    if any(cells) and (numbers or codes):
        raise NoTexts(
            f"Its column '{columns.texts[0]}' holds only {'numbers' if numbers else 'single words'}.",
            Phrase("Name the texts' column with {}.", Option("text_column")),
        )
    return Table(table.columns, batches, table.encoding), columns


def sampled(batches: Iterable[Batch]) -> tuple[list[Batch], Iterator[Batch]]:
    """Return the batches that hold the first rows, and all the batches."""
    first, rows, rest = [], 0, iter(batches)
    while rows < _SAMPLE_ROWS and (batch := next(rest, None)):
        first.append(batch)
        rows += len(batch.places)
    return first, chain(first, rest)


def parts_of(batch: Batch, columns: Columns, encoding: str | None) -> Parts:
    cells, names, fields = split_columns(batch.cells, len(batch.places), columns)
    texts = [cell if isinstance(cell, str) else batch.error or _as_text(cell) for cell in cells]
    return Parts(batch.places, texts, names, {} if batch.error else fields, encoding)


def _as_text(cell: object) -> str | InputError:
    return InputError(not_text(cell)) if isinstance(cell, list | dict) else as_cell(cell)


def split_columns(
    cells: Mapping[str, Sequence[object]], rows: int, columns: Columns
) -> tuple[Sequence[object], list[str], dict[str, list[str]]]:
    """Return the rows' texts, their own names where they have any, and their other columns."""
    text, missing = next((column for column in columns.texts if column in cells), None), [None] * rows
    fields = {name: _shown(own, as_cell) for name, own in cells.items() if name not in (text, columns.author)}
    names = [""] * rows
    for column in reversed([own for own in NAME_COLUMNS if own in fields]):
        names = [name or other for name, other in zip(fields[column], names, strict=True)]
    if columns.author:
        authors = list(map(intern, _shown(cells.get(columns.author, missing), _person)))
        fields = {name: fields.get(name, authors) for name in (*cells, columns.author) if name != text}
        fields["author"] = authors
    return missing if text is None else cells[text], names, fields


def _shown(cells: Sequence[object], show: Callable[[object], str]) -> list[str]:
    return [cell.strip() if isinstance(cell, str) else show(cell) for cell in cells]


def _person(value: object) -> str:
    """Return a cell, or the name in an object that describes an account."""
    return as_cell(next(filter(None, map(value.get, _PERSON)), "") if isinstance(value, dict) else value)


def as_cell(value: object) -> str:
    """Return a value as a table would show it: nothing for a missing one, and 7 for 7.0."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else str(value).strip()


def not_text(value: object) -> Advice:
    """Explain why a row whose text is not a string cannot be read."""
    found = "missing" if not as_cell(value) else f"a {type(value).__name__}, not a string"
    return Advice(f"Its text is {found}.", "Mend or remove it.")

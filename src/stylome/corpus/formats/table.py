"""Tables with a document in each row, whatever their format."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from stylome.advice import Advice, Option, Phrase
from stylome.corpus.formats import Extract, Part, Row, Table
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
    rows = iter(table.rows)
    first = list(islice(rows, _SAMPLE_ROWS))
    cells = [as_cell(row.get(columns.texts[0])) for _, row in first if not isinstance(row, InputError)]
    numbers = not "".join(cells).strip("0123456789.,e-")
    codes = columns.texts[0] not in (*TEXT_COLUMNS, wanted.text) and all(map(_CODE.fullmatch, cells))
    if any(cells) and (numbers or codes):
        raise NoTexts(
            f"Its column '{columns.texts[0]}' holds only {'numbers' if numbers else 'single words'}.",
            Phrase("Name the texts' column with {}.", Option("text_column")),
        )
    return Table(table.columns, chain(first, rows), table.encoding), columns


def parts_of(table: Table, columns: Columns) -> Iterator[Part]:
    return (part_of(row, columns, table.encoding) for row in table.rows)


def part_of(row: Row, columns: Columns, encoding: str | None) -> Part:
    place, record = row
    if isinstance(record, InputError):
        return Part(place, record)
    text, name, fields = split_record(record, columns)
    if isinstance(text, list | dict):
        return Part(place, InputError(not_text(text)), name, fields)
    return Part(place, Extract(text if isinstance(text, str) else as_cell(text), encoding), name, fields)


def split_record(record: Mapping[str, object], columns: Columns) -> tuple[object, str, dict[str, str]]:
    """Return a row's text, its own name if it has one, and its other columns."""
    text = next((column for column in columns.texts if column in record), "")
    fields = {column: as_cell(value) for column, value in record.items() if column != text}
    if columns.author:
        fields[columns.author] = fields["author"] = _person(record.get(columns.author))
    name = next((fields[own] for own in NAME_COLUMNS if fields.get(own) and own != columns.author), "")
    return record.get(text), name, fields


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

"""JSON Lines and JSON arrays: an object a row."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

from stylome.corpus.formats import Row, Table
from stylome.corpus.formats.columns import NoTexts
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.sheets import column_name
from stylome.errors import InputError

_LINES = re.compile(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]")
_SAMPLE_ROWS = 1_000  # an object may lack a column that others have


def tables(data: bytes, encoding: str | None, keys: Collection[str]) -> Iterator[Table]:
    """Yield the one table of a file of JSON Lines, or of an array."""
    text, encoding = decode(data, encoding)
    value = parsed(text) if text.lstrip().startswith("[") else None
    table = table_of(_items(value) if isinstance(value, list) else _lines(text), encoding)
    if not table.columns:
        raise InputError("It holds no JSON object.", 'Write each on one line, as {"text": "..."}.')
    yield table


def parsed(text: str) -> object:
    """Return the one value that a text holds, or None if it holds several or is damaged."""
    try:
        return json.loads(text, strict=False)
    except (ValueError, RecursionError):
        return None


def tables_in(value: object, text: str, encoding: str) -> Iterator[Table]:
    """Yield the tables of a .json file: its array, its one object and each array in that, or its lines."""
    if isinstance(value, list):
        yield table_of(_items(value), encoding)
    elif isinstance(value, dict):
        own = {key: cell for key, cell in value.items() if not _holds_objects(cell)}
        yield table_of([_row("line 1", own)], encoding)
        yield from (table_of(_items(cell), encoding) for cell in value.values() if _holds_objects(cell))
    elif not _LINES.match(text):
        raise NoTexts("Its JSON is damaged, or cut short.", "Export it again.")
    else:
        yield table_of(_lines(text), encoding)


def _holds_objects(cell: object) -> bool:
    return isinstance(cell, list) and any(isinstance(item, dict) for item in cell[:1])


def table_of(rows: Iterable[Row], encoding: str) -> Table:
    """Take the columns from the first rows."""
    rows = iter(rows)
    first = list(islice(rows, _SAMPLE_ROWS))
    columns = dict.fromkeys(name for _, row in first if not isinstance(row, InputError) for name in row)
    return Table(list(columns), chain(first, rows), encoding)


def numbered_lines(content: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, stripped, with its number."""
    # Not splitlines(), which also splits at characters that JSON allows inside a string.
    for number, line in enumerate(content.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if stripped := line.lstrip("\ufeff").strip():  # joined files keep their byte-order marks
            yield number, stripped


def row_in(place: str, line: str) -> Row:
    return _row(place, parsed(line))


def _lines(text: str) -> Iterator[Row]:
    return (row_in(f"line {number}", line) for number, line in numbered_lines(text))


def _items(array: list[object]) -> Iterator[Row]:
    return (_row(f"item {number}", item) for number, item in enumerate(array, 1))


def _row(place: str, value: object) -> Row:
    if not isinstance(value, dict):
        return place, InputError("It is no JSON object.", 'Write each as {"text": "..."}.')
    return place, {column_name(key): cell for key, cell in value.items()}

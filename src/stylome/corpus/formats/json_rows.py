"""JSON Lines and JSON arrays: an object a row."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby, islice

from stylome.corpus.formats import Batch, Table
from stylome.corpus.formats.columns import NoTexts
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.sheets import column_name
from stylome.corpus.formats.table import sampled
from stylome.errors import InputError

_LINES = re.compile(r"\s*\{[^\r\n]*\}[ \t]*[\r\n]")
_DECODER = json.JSONDecoder(strict=False)
_ROWS_A_BATCH = 2_000


def tables(data: bytes, encoding: str | None, keys: Collection[str]) -> Iterator[Table]:
    """Yield the one table of a file of JSON Lines, or of an array."""
    text, encoding = decode(data, encoding)
    value = parsed(text) if text.lstrip().startswith("[") else None
    table = table_of(_items(value) if isinstance(value, list) else lines_in(text), encoding)
    if not table.columns:
        raise InputError("It holds no JSON object.", 'Write each on one line, as {"text": "..."}.')
    yield table


def parsed(text: str) -> object:
    """Return the one value that a text holds, or None if it holds several or is damaged."""
    text = text.strip()
    try:
        value, end = _DECODER.raw_decode(text)
    except (ValueError, RecursionError):
        return None
    return value if end == len(text) else None


def tables_in(value: object, text: str, encoding: str) -> Iterator[Table]:
    """Yield the tables of a .json file: its array, its one object and each array in that, or its lines."""
    if isinstance(value, list):
        yield table_of(_items(value), encoding)
    elif isinstance(value, dict):
        own = {key: cell for key, cell in value.items() if not _holds_objects(cell)}
        yield table_of(batches_of([("line 1", own)]), encoding)
        yield from (table_of(_items(cell), encoding) for cell in value.values() if _holds_objects(cell))
    elif not _LINES.match(text):
        raise NoTexts("Its JSON is damaged, or cut short.", "Export it again.")
    else:
        yield table_of(lines_in(text), encoding)


def _holds_objects(cell: object) -> bool:
    return isinstance(cell, list) and any(isinstance(item, dict) for item in cell[:1])


def table_of(batches: Iterable[Batch], encoding: str) -> Table:
    """Take the columns from the first rows, since an object may lack a column that others have."""
    first, batches = sampled(batches)
    return Table(list(dict.fromkeys(name for batch in first for name in batch.cells)), batches, encoding)


def numbered_lines(content: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, stripped, with its number."""
    # Not splitlines(), which also splits at characters that JSON allows inside a string.
    for number, line in enumerate(content.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if stripped := line.lstrip("\ufeff").strip():  # joined files keep their byte-order marks
            yield number, stripped


def lines_in(text: str) -> Iterator[Batch]:
    return batches_of((f"line {number}", parsed(line)) for number, line in numbered_lines(text))


def _items(array: list[object]) -> Iterator[Batch]:
    return batches_of((f"item {number}", item) for number, item in enumerate(array, 1))


def batches_of(rows: Iterable[tuple[str, object]]) -> Iterator[Batch]:
    """Turn objects, each with its place, into columns."""
    for keys, run in groupby(rows, lambda row: tuple(row[1]) if isinstance(row[1], dict) else None):
        while some := list(islice(run, _ROWS_A_BATCH)):
            places, objects = zip(*some, strict=True)
            if keys is None:
                yield Batch(places, {}, InputError("It is no JSON object.", 'Write each as {"text": "..."}.'))
            else:
                yield Batch(places, {column_name(key): [own[key] for own in objects] for key in keys})

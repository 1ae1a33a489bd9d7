"""Documents that come as rows: of a CSV, a JSON Lines file, a DataFrame or a list of strings."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any
from zlib import crc32

from stylome.corpus.document import InMemory, Source, Unreadable
from stylome.corpus.entry import Entry
from stylome.corpus.phrases import some
from stylome.corpus.sheets import column_name
from stylome.errors import InputError

TEXT_COLUMNS = ("text", "body", "content", "message")
NAME_COLUMNS = ("id", "name", "document", "file", "filename")


class NoTextColumn(InputError):
    """A table, but not one of texts."""


def text_column(columns: Collection[str]) -> str:
    for name in TEXT_COLUMNS:
        if name in columns:
            return name
    raise NoTextColumn(
        f"It has no column 'text', only: {some(list(columns))}. Give the texts' column that name."
    )


def as_cell(value: object) -> str:
    """A value as a table would show it: nothing for a missing one, and 7 for 7.0."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else str(value).strip()


def split_record(record: Mapping[str, object]) -> tuple[object, str, dict[str, str]]:
    """A row's text, its own name if it has one, and its other columns."""
    text = text_column(record)
    fields = {column: as_cell(value) for column, value in record.items() if column != text}
    name = next((fields[column] for column in NAME_COLUMNS if fields.get(column)), "")
    return record[text], name, fields


def entries_in_memory(texts: Any, **labels: Sequence[object] | None) -> list[Entry]:
    """Entries for strings, a mapping of names to strings, or a DataFrame, with any columns in `labels`."""
    records = _records(texts)
    for column, values in labels.items():
        if values is None:
            continue
        if isinstance(values, str) or len(values) != len(records):
            raise InputError(f"Give a list with one {column} for each of the {len(records):,} texts.")
        for record, value in zip(records, _without_missing(values), strict=True):
            record["id" if column == "name" else column] = value
    # Names that the caller chose are read like those of files. A table's ids are not.
    like_files = isinstance(texts, Mapping) or labels.get("name") is not None
    return [_entry(record, number, like_files) for number, record in enumerate(records, 1)]


def _records(texts: Any) -> list[dict[str, object]]:
    if hasattr(texts, "columns"):
        columns = [column_name(column) for column in texts.columns]
        if texts.index.inferred_type == "string" and "id" not in columns:
            texts, columns = texts.reset_index(), ["id", *columns]
        rows = _without_missing(texts).itertuples(index=False)
        return [dict(zip(columns, row, strict=True)) for row in rows]
    if isinstance(texts, Mapping):
        return [{"id": name, "text": text} for name, text in texts.items()]
    return [{"text": text} for text in texts]


def _without_missing(values: Iterable[object]) -> Any:
    """pandas has several kinds of missing value, and each would print as a word."""
    table: Any = values
    return table.astype(object).where(table.notna(), None) if hasattr(table, "notna") else table


def _entry(record: Mapping[str, object], number: int, like_files: bool) -> Entry:
    text, name, fields = split_record(record)
    fields.pop("id", None)
    name = name or f"text {number}"
    source: Source = Unreadable(not_text(text), name)
    if isinstance(text, str):
        # Inputs are recorded by label, and two corpora of one analysis may both have a "text 1".
        source = InMemory(text, f"{name} [{crc32(text.encode(errors='replace')):08x}]")
    stem, row = (name, None) if like_files else ("", name)
    return Entry(source, stem, row=row, fields=fields, fields_from="the labels given")


def not_text(value: object) -> str:
    found = "missing" if not as_cell(value) else f"a {type(value).__name__}, not a string"
    return f"Its text is {found}. Mend or remove it."

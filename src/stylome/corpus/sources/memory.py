"""Documents that are already in memory: a list of strings, a mapping or a DataFrame."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from itertools import repeat
from typing import Any
from zlib import crc32

from stylome.advice import Option, Phrase, counted
from stylome.corpus.document import Entry, InMemory, Source, Unreadable
from stylome.corpus.formats.columns import Columns, Wanted
from stylome.corpus.formats.sheets import column_name
from stylome.corpus.formats.table import not_text, split_columns
from stylome.errors import InputError

_Labels = Iterable[object] | None


def entries_in_memory(
    texts: Any, authors: _Labels, works: _Labels, names: _Labels, wanted: Wanted
) -> list[Entry]:
    """Make the entries of strings, of a mapping of names to strings, or of a DataFrame's rows."""
    cells, count = _columns(texts)
    for label, values in {"author": authors, "work": works, "name": names}.items():
        if values is not None:
            cells["id" if label == "name" else label] = _one_each(label, values, count)
    if not count:
        return []
    strings, given, fields = split_columns(cells, count, Columns.of(list(cells), wanted))
    fields.pop("id", None)
    rows = [name or f"text {number}" for number, name in enumerate(given, 1)]
    sources = list(map(_source, strings, rows, repeat(hasattr(texts, "columns"))))
    entry = Entry(sources, "", rows=rows, fields=fields, fields_from="the labels given")
    # Names that the caller chose are read like those of files. A table's ids are not.
    if isinstance(texts, Mapping) or names is not None:
        return [replace(own, stem=own.rows[0], rows=()) for own in entry.singly()]
    return [entry]


def _one_each(label: str, values: Iterable[object], count: int) -> list[object]:
    ordered = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set)
    listed = list(_without_missing(values)) if ordered else []
    if len(listed) != count:
        raise InputError(
            Phrase("{} does not match the texts.", Option(f"{label}s")),
            f"Give a list with one {label} for each of the {counted(count, 'text')}, in order.",
        )
    return listed


def _columns(texts: Any) -> tuple[dict[str, list[object]], int]:
    """Return the cells by column, and the number of rows."""
    if hasattr(texts, "columns"):
        if not hasattr(texts, "itertuples"):
            raise InputError("The table is not a pandas DataFrame.", "Convert it, as with to_pandas().")
        columns = [column_name(column) for column in texts.columns]
        if texts.index.inferred_type == "string" and "id" not in columns:
            texts, columns = texts.reset_index(), ["id", *columns]
        return {name: list(_without_missing(texts.iloc[:, i])) for i, name in enumerate(columns)}, len(texts)
    if isinstance(texts, Mapping):
        return {"id": list(texts), "text": list(texts.values())}, len(texts)
    strings = list(texts)
    return {"text": strings}, len(strings)


def _without_missing(values: Iterable[object]) -> Any:
    """Replace pandas's several kinds of missing value by None, since each would print as a word."""
    table: Any = values
    return table.astype(object).where(table.notna(), None) if hasattr(table, "notna") else table


def _source(text: object, name: str, is_row: bool) -> Source:
    if not isinstance(text, str):
        return Unreadable(not_text(text), name)
    # Inputs are recorded by label, and two corpora of one analysis may both have a "text 1".
    return InMemory(text, f"{name} [{crc32(text.encode(errors='replace')):08x}]", is_row=is_row)

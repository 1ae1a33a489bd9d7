"""Documents that are already in memory: a list of strings, a mapping or a DataFrame."""

from collections.abc import Iterable, Mapping, Set
from typing import Any
from zlib import crc32

from stylome.advice import Option, Phrase, counted
from stylome.corpus.document import Entry, InMemory, Source, Unreadable
from stylome.corpus.formats.columns import Columns, Wanted
from stylome.corpus.formats.sheets import column_name
from stylome.corpus.formats.table import not_text, split_record
from stylome.errors import InputError

_Labels = Iterable[object] | None


def entries_in_memory(
    texts: Any, authors: _Labels, works: _Labels, names: _Labels, wanted: Wanted
) -> list[Entry]:
    """Make an entry for each string, each item of a mapping of names to strings, or each DataFrame row."""
    records = _records(texts)
    for label, values in {"author": authors, "work": works, "name": names}.items():
        if values is not None:
            for record, value in zip(records, _one_each(label, values, len(records)), strict=True):
                record["id" if label == "name" else label] = value
    # Names that the caller chose are read like those of files. A table's ids are not.
    like_files = isinstance(texts, Mapping) or names is not None
    columns = Columns.of(list(records[0]) if records else ["text"], wanted)
    is_table = hasattr(texts, "columns")
    return [_entry(split_record(own, columns), n, like_files, is_table) for n, own in enumerate(records, 1)]


def _one_each(label: str, values: Iterable[object], count: int) -> list[object]:
    ordered = isinstance(values, Iterable) and not isinstance(values, str | bytes | Mapping | Set)
    listed = list(_without_missing(values)) if ordered else []
    if len(listed) != count:
        raise InputError(
            Phrase("{} does not match the texts.", Option(f"{label}s")),
            f"Give a list with one {label} for each of the {counted(count, 'text')}, in order.",
        )
    return listed


def _records(texts: Any) -> list[dict[str, object]]:
    if hasattr(texts, "columns"):
        if not hasattr(texts, "itertuples"):
            raise InputError("The table is not a pandas DataFrame.", "Convert it, as with to_pandas().")
        columns = [column_name(column) for column in texts.columns]
        if texts.index.inferred_type == "string" and "id" not in columns:
            texts, columns = texts.reset_index(), ["id", *columns]
        rows = _without_missing(texts).itertuples(index=False)
        return [dict(zip(columns, row, strict=True)) for row in rows]
    if isinstance(texts, Mapping):
        return [{"id": name, "text": text} for name, text in texts.items()]
    return [{"text": text} for text in texts]


def _without_missing(values: Iterable[object]) -> Any:
    """Replace pandas's several kinds of missing value by None, since each would print as a word."""
    table: Any = values
    return table.astype(object).where(table.notna(), None) if hasattr(table, "notna") else table


def _entry(record: tuple[object, str, dict[str, str]], number: int, like_files: bool, is_row: bool) -> Entry:
    text, name, fields = record
    fields.pop("id", None)
    name = name or f"text {number}"
    source: Source = Unreadable(not_text(text), name)
    if isinstance(text, str):
        # Inputs are recorded by label, and two corpora of one analysis may both have a "text 1".
        source = InMemory(text, f"{name} [{crc32(text.encode(errors='replace')):08x}]", is_row=is_row)
    stem, row = (name, None) if like_files else ("", name)
    return Entry(source, stem, row=row, fields=fields, fields_from="the labels given")

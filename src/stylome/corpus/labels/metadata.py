"""Labelling files from a table such as metadata.csv, which has a row for each."""

import re
from codecs import BOM_UTF8
from collections import defaultdict
from collections.abc import Sequence

from stylome.advice import Advice, counted, some
from stylome.corpus import formats
from stylome.corpus.document import Entry
from stylome.corpus.formats import Table
from stylome.corpus.formats.columns import NoTexts, author_column
from stylome.corpus.formats.table import as_cell
from stylome.corpus.labels.generic_words import fold
from stylome.errors import InputError

TABLE_NAMES = tuple(f"metadata{suffix}" for suffix in formats.TABLES)
_FILE_COLUMNS = ("file", "filename", "file name", "file_name", "path", "document", "id", "name")
_LEADING_ZEROS = re.compile(r"^0+(?=\d+$)")  # a spreadsheet turns 007 into 7


def table_in(suffix: str, data: bytes) -> Table:
    """Return a file's table of labels. Its encoding is always detected, since the texts' may be another."""
    if suffix == ".json" and not data.lstrip(BOM_UTF8 + b" \r\n").startswith(b"["):
        raise NoTexts("It is no array.")
    keys = {*_FILE_COLUMNS, "author"}
    # A sheet of notes may come before it.
    return max(formats.tables(suffix, data, None, keys), key=lambda table: not keys.isdisjoint(table.columns))


def apply_table(
    table: Table, label: str, entries: Sequence[Entry], depth: int, wanted_author: str | None, complete: bool
) -> list[Advice]:
    """Give each entry, which must be of one text, the fields of its row, and return warnings.

    The table lies `depth` folders down. Unless `complete`, only some of its files were asked for.
    """
    places, rows = _rows(table, author_column(table.columns, wanted_author))
    if not rows:
        return [Advice(f"{label} has no rows below its header, so it labels nothing.")]
    index = _index(entries, depth)
    column = _file_column(rows, index, complete)
    claimed: dict[int, tuple[str, dict[str, str]]] = {}
    strays = []
    for line, row in zip(places, rows, strict=True):
        cell = row.pop(column)
        matches = index.get(_key(cell), [])
        if len({entries[i].place.folders for i in matches}) > 1:
            files = some([entries[i].sources[0].label for i in matches])
            raise InputError(f"'{cell}' at {line} could be any of {files}.", "Put its folder before it.")
        if not matches:
            strays.append(cell or line)
        for i in matches:
            if claimed.setdefault(i, (line, row))[1] != row:
                raise InputError(
                    f"The rows at {claimed[i][0]} and {line} differ on '{cell}'.", "Remove one of them."
                )
    for i, (_, row) in claimed.items():
        if "author" in row:
            entries[i].fields_from = label
        entries[i].fields = {**entries[i].fields, **{name: [cell] for name, cell in row.items()}}
    unlisted = [entry.sources[0].label for i, entry in enumerate(entries) if i not in claimed]
    return _mismatches(label, strays, unlisted) if complete else []


def _rows(table: Table, author: str | None) -> tuple[list[str], list[dict[str, str]]]:
    """Return each row's place, and its cells with the author's under the name "author" too."""
    places, rows = list[str](), []
    for batch in table.batches:
        if batch.error:
            raise InputError(batch.error.advice.about(batch.places[0]))
        places += batch.places
        for i in range(len(batch.places)):
            row = {
                name: as_cell(batch.cells[name][i]) if name in batch.cells else "" for name in table.columns
            }
            rows.append(row | {"author": row[author]} if author else row)
    return places, rows


def _key(path: str) -> str:
    return _LEADING_ZEROS.sub("", fold(path).replace("\\", "/").removeprefix("./"))


def _index(entries: Sequence[Entry], depth: int) -> dict[str, list[int]]:
    """Map each way of writing a file's name to the entries it may mean. A whole path beats a bare name."""
    exact: dict[str, list[int]] = defaultdict(list)
    loose: dict[str, list[int]] = defaultdict(list)
    for i, entry in enumerate(entries):
        folder = "".join(f"{name}/" for name in entry.place.folders[depth:])
        for name in {entry.stem, entry.stem + entry.suffix}:
            exact[_key(folder + name)].append(i)
            if folder:
                loose[_key(name)].append(i)
        for row in entry.rows:
            loose[_key(row)].append(i)
    return loose | exact


def _file_column(rows: list[dict[str, str]], index: dict[str, list[int]], complete: bool) -> str:
    """Return the column that names the most files, whatever it is called."""
    columns = [
        name for name in dict.fromkeys([*_FILE_COLUMNS, *rows[0]]) if name in rows[0] and name != "author"
    ]
    hits = {name: len({_key(row[name]) for row in rows} & index.keys()) for name in columns}
    if any(hits.values()) or (columns and not complete):
        return max(hits, key=hits.__getitem__)
    raise InputError(
        f"None of its columns ({some(list(rows[0]))}) names a file in its folder.",
        "Give it a header row, and a column 'file' with the files' names.",
    )


def _mismatches(label: str, strays: list[str], unlisted: list[str]) -> list[Advice]:
    warnings = []
    if strays:
        warnings.append(f"{label} has {counted(len(strays), 'row')} for no file: {some(strays)}.")
    if unlisted:
        warnings.append(f"{label} has no row for {counted(len(unlisted), 'text')}: {some(unlisted)}.")
    return [Advice(warning) for warning in warnings]

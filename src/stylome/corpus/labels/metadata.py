"""Labelling files from a metadata.csv, which has a row for each."""

import re
from collections import defaultdict
from collections.abc import Sequence

from stylome.advice import Advice, counted, some
from stylome.corpus.document import Entry
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.sheets import parse_sheet
from stylome.corpus.labels.generic_words import fold
from stylome.errors import InputError

TABLE_NAMES = ("metadata.csv", "metadata.tsv")
_FILE_COLUMNS = ("file", "filename", "file name", "file_name", "path", "document", "id", "name")
_SYNONYMS = {"authors": "author", "author name": "author", "author_name": "author"}
_LEADING_ZEROS = re.compile(r"^0+(?=\d+$)")  # a spreadsheet turns 007 into 7


def apply_table(
    data: bytes, label: str, entries: Sequence[Entry], depth: int, *, complete: bool
) -> list[Advice]:
    """Give each entry the fields of its row, and return warnings.

    The table lies `depth` folders down. Unless `complete`, only some of its files were asked for.
    """
    sheet = parse_sheet(decode(data)[0], (*_FILE_COLUMNS, "author"))
    rows = [{_SYNONYMS.get(k, k): v.strip() for k, v in record.items()} for record in sheet.records()]
    if not rows:
        return [Advice(f"{label} has no rows below its header, so it labels nothing.")]
    index = _index(entries, depth)
    column = _file_column(rows, index, complete)
    claimed: dict[int, tuple[int, dict[str, str]]] = {}
    strays = []
    for line, row in zip(sheet.lines, rows, strict=True):
        cell = row.pop(column)
        matches = index.get(_key(cell), [])
        if len({entries[i].folders for i in matches}) > 1:
            places = some([entries[i].source.label for i in matches])
            raise InputError(
                f"'{cell}' at line {line} could be any of {places}.", "Put its folder before it."
            )
        if not matches:
            strays.append(cell or f"line {line}")
        for i in matches:
            if claimed.setdefault(i, (line, row))[1] != row:
                raise InputError(
                    f"Lines {claimed[i][0]} and {line} differ on '{cell}'.", "Remove one of them."
                )
    for i, (_, row) in claimed.items():
        if "author" in row:
            entries[i].fields_from = label
        entries[i].fields = {**entries[i].fields, **row}
    unlisted = [entry.source.label for i, entry in enumerate(entries) if i not in claimed]
    return _mismatches(label, strays, unlisted) if complete else []


def _key(path: str) -> str:
    return _LEADING_ZEROS.sub("", fold(path).replace("\\", "/").removeprefix("./"))


def _index(entries: Sequence[Entry], depth: int) -> dict[str, list[int]]:
    """Map each way of writing a file's name to the entries it may mean. A whole path beats a bare name."""
    exact: dict[str, list[int]] = defaultdict(list)
    loose: dict[str, list[int]] = defaultdict(list)
    for i, entry in enumerate(entries):
        folder = "".join(f"{name}/" for name in entry.folders[depth:])
        for name in {entry.stem, entry.stem + entry.suffix}:
            exact[_key(folder + name)].append(i)
            if folder:
                loose[_key(name)].append(i)
        if entry.row:
            loose[_key(entry.row)].append(i)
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

"""CSV and TSV as spreadsheets save them, and cells that a spreadsheet will not run."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from statistics import median_high
from typing import Any

from stylome.corpus.formats import Batch, Table
from stylome.corpus.formats.decoding import decode
from stylome.corpus.limits import FILE_BYTES
from stylome.errors import InputError

_DELIMITERS = "\t;,|"  # on a tie the first wins: commas also occur inside numbers and titles
_SAMPLE_ROWS = 30
_EXCEL_HINT = re.compile(r'"?sep=(.)"?[,;\t]*(?=[\r\n])', re.IGNORECASE)
# Apostrophes before a formula are escaped too, or "'=" would read back as "=".
_FORMULA = re.compile(r"'*(?:[\t\r\n]|\s*[-=+@＝＋－＠])")

_Row = tuple[int, list[str]]


@dataclass(frozen=True)
class Sheet:
    """A table's cells as they were saved, neither stripped nor unescaped, in rows of one length."""

    header: list[str]
    rows: list[list[str]]
    lines: list[int]
    """The line of the file on which each row starts."""
    delimiter: str

    def records(self) -> Iterator[dict[str, str]]:
        """Yield each row's unescaped cells, by `column_name`."""
        cells = self._cells()
        return ({name: column[i] for name, column in cells.items()} for i in range(len(self.rows)))

    def table(self, place: Callable[[int], str], encoding: str | None = None) -> Table:
        """Return its rows, each at the `place` of its line."""
        return Table(list(filter(None, map(column_name, self.header))), self._batches(place), encoding)

    def _batches(self, place: Callable[[int], str]) -> Iterator[Batch]:
        yield Batch(list(map(place, self.lines)), self._cells())

    def _cells(self) -> dict[str, list[str]]:
        columns = [column_name(cell) for cell in self.header]
        if repeated := [name for name, count in Counter(columns).items() if name and count > 1]:
            raise InputError(f"It has more than one column '{repeated[0]}'.", "Rename or remove one.")
        return {name: [unescape_cell(row[i]) for row in self.rows] for i, name in enumerate(columns) if name}


def escape_cell(text: str) -> str:
    """Put an apostrophe before a text that a spreadsheet would take for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unescape_cell(cell: str) -> str:
    """Undo `escape_cell`."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def column_name(cell: object) -> str:
    """Return a header cell as columns are compared: in lower case, with single spaces."""
    return " ".join(str(cell).lower().split())


def tables(data: bytes, encoding: str | None, keys: Collection[str]) -> Iterator[Table]:
    """Yield the one table of a CSV or TSV file."""
    text, encoding = decode(data, encoding)
    yield parse_sheet(text, keys).table("line {}".format, encoding)


def parse_sheet(text: str, keys: Collection[str] = ()) -> Sheet:
    """Find the delimiter and the header, and drop title rows, empty rows and empty columns.

    The header is the first row with a column named in `keys`, or else the first that is mostly filled.
    """
    csv.field_size_limit(FILE_BYTES)  # a cell may hold a novel
    if hint := _EXCEL_HINT.match(text):
        text, delimiter = text[hint.end() :], hint[1]
    else:
        delimiter = max(_DELIMITERS, key=lambda candidate: _fit(text, candidate, keys))
    rows = _all_rows(text, delimiter)
    return sheet_of(rows, keys, delimiter)


def sheet_of(rows: list[_Row], keys: Collection[str], delimiter: str = "") -> Sheet:
    """Find the header among numbered rows, none of which is empty."""
    if not rows:
        raise InputError("It is empty.", "Check that this is the right file.")
    start = _header_index(rows[:_SAMPLE_ROWS], keys)
    header, body = rows[start][1], rows[start + 1 :]
    cells = [_fitted(row, line, len(header)) for line, row in body]
    used = [i for i, name in enumerate(header) if name or any(row[i].strip() for row in cells)]
    if len(used) < len(header):
        header, cells = [header[i] for i in used], [[row[i] for i in used] for row in cells]
    return Sheet(header, cells, [line for line, _ in body], delimiter)


def _rows(text: str, delimiter: str, *, strict: bool, quoted: bool = True) -> Iterator[_Row]:
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=strict, quoting=quoting)
    line = 1
    try:
        for row in reader:
            if "".join(row).strip():
                yield line, row
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"The row at line {line} has a quotation mark that is not closed, or not doubled in its cell.",
            "Mend it, or save the table again from a spreadsheet.",
        ) from None


def _all_rows(text: str, delimiter: str) -> list[_Row]:
    try:
        return list(_rows(text, delimiter, strict=True))
    except InputError:
        if delimiter != "\t":
            raise
        # Spreadsheets quote the cells of a TSV. Scripts mostly do not, and then a quotation mark is text.
        return list(_rows(text, delimiter, strict=True, quoted=False))


def _fit(text: str, delimiter: str, keys: Collection[str]) -> tuple[bool, bool, int, bool]:
    """Score how well a delimiter explains the first rows. Higher is better."""
    rows = list(islice(_rows(text[:5_000_000], delimiter, strict=False), _SAMPLE_ROWS))
    if not rows:
        return False, False, 0, False
    start = _header_index(rows, keys)
    header = rows[start][1]
    if len(header) == 1:
        return _has_key(header, keys), False, 0, delimiter == ","
    return _has_key(header, keys), True, sum(len(row) == len(header) for _, row in rows[start:]), False


def _has_key(row: list[str], keys: Collection[str]) -> bool:
    return bool(keys) and any(column_name(cell) in keys for cell in row)


def _header_index(rows: list[_Row], keys: Collection[str]) -> int:
    filled = [sum(bool(cell.strip()) for cell in row) for _, row in rows]
    if keyed := [i for i, (_, row) in enumerate(rows) if _has_key(row, keys)]:
        # A title row may be a key itself: "Text".
        return next((i for i in keyed[:2] if filled[i] > 1), keyed[0])
    usual = median_high([count for count in filled if count > 1] or [1])
    if len(rows[0][1]) == usual == filled[0] + 1 and not rows[0][1][0]:
        return 0  # the corner above a column of row names is often empty
    return next(i for i, count in enumerate(filled) if count > usual / 2)


def _fitted(row: list[str], line: int, width: int) -> list[str]:
    if len(row) == width:
        return row
    if any(cell.strip() for cell in row[width:]):
        raise InputError(
            f"The row at line {line} has {len(row)} cells, but the header has {width}.",
            "Name every column, and put quotation marks around a cell that holds the separator.",
        )
    return row[:width] + [""] * (width - len(row))

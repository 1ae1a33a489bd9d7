"""Spreadsheets of Excel and LibreOffice: a table for each visible sheet."""

import io
import re
from collections.abc import Collection, Iterator
from datetime import datetime, time
from functools import partial

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from stylome.corpus.formats import LOCKED, Table, damaged, sheets
from stylome.corpus.formats.archives import Package
from stylome.corpus.formats.columns import NoTexts
from stylome.corpus.formats.table import as_cell
from stylome.corpus.limits import COLLECTION_BYTES, SHEET_CELLS
from stylome.errors import InputError

_FILLED_CELL = re.compile(rb'c r="([A-Z]{1,5})(\d{1,10})"[^<>/]*>')
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
# Many programs' "Export to Excel" writes text or a web page, and names it .xls.
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*<[!?a-zA-Z]")
_TEXT = re.compile(rb"\xff\xfe|[^\x00-\x08]{0,500}[\t,;][^\x00-\x08]{8}")


def tables(data: bytes, encoding: str | None, keys: Collection[str]) -> Iterator[Table]:
    if _MARKUP.match(data):
        raise InputError(
            "It is a web page or XML, despite its name.", "Open it, and save it as .xlsx or .csv."
        )
    if _TEXT.match(data):
        yield from sheets.tables(data, encoding, keys)
        return
    visible = _sheets(data)
    if not visible:
        raise NoTexts("It is empty.", "Check that this is the right file.")
    for name, rows in visible.items():
        yield sheets.sheet_of(rows, keys).table(partial("{} row {}".format, name.replace(",", "")))


def _sheets(data: bytes) -> dict[str, list[tuple[int, list[str]]]]:
    """Return the numbered rows of each sheet, without the empty ones."""
    if data.startswith(b"PK"):
        _check_extent(Package(data, "spreadsheet"))
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            found = {
                own.name: _rows(book, own.name)
                for own in book.sheets_metadata
                if own.typ == SheetTypeEnum.WorkSheet and own.visible == SheetVisibleEnum.Visible
            }
    except PasswordError:
        raise InputError(LOCKED) from None
    except (CalamineError, OSError, ValueError, MemoryError):
        raise (InputError(LOCKED) if _ENCRYPTED in data else damaged("spreadsheet")) from None
    return {name: rows for name, rows in found.items() if rows}


def _check_extent(package: Package) -> None:
    """Refuse a workbook past the limits. The library makes room for every cell up to a sheet's farthest."""
    for name in package.names():
        part = package.read(name, COLLECTION_BYTES) if name.endswith(".xml") else b""
        letters, rows = b"", 0
        for cell in _FILLED_CELL.finditer(part):
            letters, rows = max(letters, cell[1], key=lambda own: (len(own), own)), max(rows, int(cell[2]))
        if rows * sum((letter - 64) * 26**i for i, letter in enumerate(letters[::-1])) > SHEET_CELLS:
            raise InputError(
                f"A sheet reaches to {letters.decode()}{rows}, past the limit of {SHEET_CELLS:,} cells.",
                "Delete any stray cell, or save it as CSV.",
            )


def _rows(book: CalamineWorkbook, name: str) -> list[tuple[int, list[str]]]:
    sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    rows = (list(map(_shown, row)) for row in sheet.to_python())
    first = sheet.start[0] + 1 if sheet.start else 1
    return [(number, row) for number, row in enumerate(rows, first) if any(map(str.strip, row))]


def _shown(cell: object) -> str:
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return cell if isinstance(cell, str) else as_cell(cell)

"""Turn a result into the bytes of a file, in the format that an extension names."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from stylome.advice import worded
from stylome.corpus.formats.sheets import escape_cell
from stylome.errors import InputError
from stylome.report.page import Cell, NamedRows, Table
from stylome.report.presenters import presenter_of
from stylome.report.record import Record

if TYPE_CHECKING:
    from matplotlib.figure import Figure

IMAGES = (".svg", ".png", ".pdf")
_LINE_END = csv.excel.lineterminator


def formats_of(value: object) -> list[str]:
    """Return the extensions that this result can be saved under."""
    presenter = presenter_of(value)
    images = IMAGES if presenter.page(value).pictures else ()
    return list(dict.fromkeys([".html", *images, ".csv", ".json", *getattr(presenter, "FORMATS", ())]))


def as_dict(value: object, record: Record) -> dict[str, Any]:
    """Return the result's data with its settings and warnings."""
    return {
        **presenter_of(value).data(value),
        "settings": record.settings,
        "warnings": list(map(worded, record.warnings)),
    }


def as_json(value: object, record: Record) -> str:
    """Return the result as strict JSON, in which a number that is not finite is null."""
    data = as_dict(value, record)
    try:
        return json.dumps(data, allow_nan=False) + "\n"
    except ValueError:  # this is rare, and so spares large tables a slow search for such numbers
        return json.dumps(json.loads(json.dumps(data), parse_constant=lambda _: None)) + "\n"


def as_figure(value: object, record: Record) -> "Figure":
    """Draw the result's first picture. A result without one is refused."""
    page = presenter_of(value).page(value)
    if not page.pictures:
        raise InputError("This result has no picture.", f"Save it as one of: {', '.join(formats_of(value))}.")
    figure: Figure = page.pictures[0].draw(record.caption)
    return figure


def as_bytes(value: object, record: Record, extension: str) -> bytes:
    """Return the content of a file with this extension. An extension that does not suit is refused."""
    presenter = presenter_of(value)
    own = getattr(presenter, "FORMATS", {})
    if extension in own:
        text = own[extension](value, record)
    elif extension == ".json":
        text = as_json(value, record)
    elif extension == ".csv":
        text = _in_bytes(_csv_lines(presenter.table(value)))
    elif extension == ".html":
        from stylome.report.html import report_html

        text = report_html(presenter.page(value), record)
    elif extension in IMAGES:
        from stylome.report.figures.style import image_bytes

        return image_bytes(as_figure(value, record), extension, record.command)
    else:
        raise InputError(
            f"This result cannot be saved as '{extension}'.", f"Use: {', '.join(formats_of(value))}."
        )
    return text if isinstance(text, bytes) else str(text).encode("utf-8", "replace")


def csv_text(table: Table) -> str:
    """Return a table as CSV, in which a spreadsheet takes no text for a formula."""
    return "".join(_csv_lines(table))


def _csv_lines(table: Table) -> Iterator[str]:
    rows, header = table.rows, _lines([table.columns])
    lines = _number_lines(rows) if isinstance(rows, NamedRows) else _lines(rows)
    # Excel reads UTF-8 only behind a byte-order mark. Plain ASCII goes without, for programs that dislike it.
    is_plain = all(map(str.isascii, chain(header, rows.names if isinstance(rows, NamedRows) else lines)))
    return chain([] if is_plain else ["\ufeff"], header, lines)


def _in_bytes(lines: Iterable[str]) -> bytes:
    """Encode lines one by one, so that a large table is in memory only once."""
    buffer = BytesIO()
    buffer.writelines(line.encode("utf-8", "replace") for line in lines)
    return buffer.getvalue()


def _lines(rows: Iterable[Sequence[Cell]]) -> list[str]:
    lines: list[str] = []
    writer = csv.writer(SimpleNamespace(write=lines.append))
    writer.writerows([escape_cell(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return lines


def _number_lines(rows: NamedRows) -> Iterator[str]:
    """Yield what `_lines` would, but faster: each distinct number is formatted only once."""
    import numpy as np

    for names, numbers in rows.blocks():
        filled = numbers != 0  # in a table of short texts, few are
        distinct, which = np.unique(numbers[filled], return_inverse=True)
        places = np.zeros(numbers.shape, np.intp)
        places[filled] = which + 1
        spelt = np.array([repr(number) for number in np.insert(distinct, 0, 0).tolist()], object)[places]
        for start, cells in zip(_lines([name, ""] for name in names), spelt.tolist(), strict=True):
            yield f"{start.removesuffix(_LINE_END)}{','.join(cells)}{_LINE_END}"

"""Frequency tables as files: our CSV and JSON, and stylo's `table_with_frequencies.txt`."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from stylome.advice import some
from stylome.arrays import Floats
from stylome.corpus.collection import Corpus
from stylome.corpus.formats.decoding import naming, read_text
from stylome.corpus.formats.sheets import column_name, parse_sheet, unescape_cell
from stylome.corpus.labels.selection import select
from stylome.errors import InputError
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.frequencies import FrequencyTable

_ROWS_ARE_TEXTS = ("document", "text", "name", "file")
_ROWS_ARE_FEATURES = ("feature", "word")
_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average")
_STYLO_HEADER = re.compile(r'\s*"(?:[^"\\]|\\.)*" +"')


@dataclass(frozen=True)
class _Grid:
    texts: list[str]
    features: list[str]
    frequencies: Floats
    authors: list[str | None] | None = None


def read_table(
    path: str | Path,
    choice: FeatureChoice,
    encoding: str | None = None,
    where: str | Sequence[str] | None = None,
) -> FrequencyTable:
    """The chosen part of a saved table. Its features count as ranked in the order that it has them."""
    text = read_text(path, encoding)
    with naming(str(path)):
        grid = _checked(_parse(text))
    documents = Corpus([""] * len(grid.texts), names=grid.texts, authors=grid.authors).documents
    row_of = {document.name: row for row, document in enumerate(documents)}
    documents = select(documents, where)
    frequencies = grid.frequencies[[row_of[document.name] for document in documents]]
    survives = choice.survives_culling(np.count_nonzero(frequencies, axis=0), len(documents))
    column_of = {feature: column for column, feature in enumerate(grid.features)}
    if absent := [word for word in choice.listed or () if word not in column_of]:
        raise InputError(
            f"{path}: the table lacks words of {choice.features}: {some(absent)}. Count the texts anew."
        )
    features = choice.among([name for name in choice.listed or grid.features if survives[column_of[name]]])
    return FrequencyTable(documents, tuple(features), frequencies[:, [column_of[name] for name in features]])


def stylo_text(table: FrequencyTable) -> str:
    """As R's `write.table` lays it out: a row a feature, and a header one field shorter than the rows."""
    spaced = table.ngrams is not None and table.ngrams.unit == "chars"
    lines = [" ".join(_quoted(document.name) for document in table.documents)]
    for feature, column in zip(table.features, table.frequencies.T, strict=True):
        name = " ".join(feature) if spaced else feature
        lines.append(" ".join([_quoted(name), *(f"{value:.15g}" for value in column.tolist())]))
    return "\n".join(lines) + "\n"


def _quoted(name: str) -> str:
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _parse(text: str) -> _Grid:
    if text.lstrip().startswith("{"):
        return _from_json(text)
    if _STYLO_HEADER.match(text):
        return _from_stylo(text)
    return _from_sheet(text)


def _from_json(text: str) -> _Grid:
    try:
        saved = json.loads(text)
        texts, features = list(map(str, saved["documents"])), list(map(str, saved["features"]))
        frequencies = np.array(saved["frequencies"], float).reshape(len(texts), len(features))
        return _Grid(texts, features, frequencies, saved.get("authors"))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError("It is not a frequency table. Make one with `stylome features`.") from None


def _from_stylo(text: str) -> _Grid:
    lines = (line.strip() for line in io.StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=" ", escapechar="\\", doublequote=False, skipinitialspace=True)
    try:
        texts, *rows = filter(None, reader)
    except csv.Error:
        raise InputError(
            f"Line {reader.line_num} has a quotation mark that is not closed. Mend it."
        ) from None
    for row in rows:
        if len(row) != len(texts) + 1:
            raise InputError(
                f"The row '{row[0][:40]}' has {len(row) - 1} numbers, but the header names "
                f"{len(texts)} texts. Write the table again."
            )
    return _Grid(texts, [row[0] for row in rows], _numbers(rows, len(texts)).T)


def _from_sheet(text: str) -> _Grid:
    sheet = parse_sheet(text, _ROWS_ARE_TEXTS + _ROWS_ARE_FEATURES)
    corner = column_name(sheet.header[0])
    if corner not in _ROWS_ARE_TEXTS + _ROWS_ARE_FEATURES:
        raise InputError(
            f"Its first cell is '{sheet.header[0][:40]}', which does not say what the rows are. If this is a "
            "frequency table, write 'document' there if the rows are texts, or else 'feature'."
        )
    across, down = _names(sheet.header[1:]), _names([row[0] for row in sheet.rows])
    numbers = _numbers(sheet.rows, len(across))
    return _Grid(down, across, numbers) if corner in _ROWS_ARE_TEXTS else _Grid(across, down, numbers.T)


def _names(cells: list[str]) -> list[str]:
    """A space is part of a character n-gram, and mere padding only when all the names have it."""
    padded = len(cells) > 1 and all(cell != cell.strip() for cell in cells)
    return [unescape_cell(cell.strip() if padded else cell) for cell in cells]


def _numbers(rows: list[list[str]], width: int) -> Floats:
    """The cells after each row's name. A per cent has no thousands, so a comma is a decimal one."""
    numbers = np.empty((len(rows), width))
    for at, (name, *cells) in enumerate(rows):
        try:
            numbers[at] = [float(cell.replace(",", ".")) for cell in cells]
        except ValueError as error:
            cell = str(error).partition(": ")[2][:40]
            raise InputError(f"The row '{name[:40]}' has {cell} in place of a number. Mend it.") from None
    return numbers


def _checked(grid: _Grid) -> _Grid:
    if not grid.frequencies.size:
        raise InputError("It holds no frequencies. Check that this is the right file.")
    for kind, names in (("text", grid.texts), ("feature", grid.features)):
        if "" in names:
            raise InputError(f"It has a {kind} without a name. Name or remove it.")
        if repeated := [name for name, times in Counter(names).items() if times > 1]:
            raise InputError(f"It has more than one {kind} named {some(repeated)}. Rename or remove one.")
    if sums := [name for name in grid.texts if column_name(name) in _SUMMARIES]:
        raise InputError(f"'{sums[0]}' looks like a summary and not a text. Remove or rename it.")
    for row, column in np.argwhere(~((grid.frequencies >= 0) & (grid.frequencies <= 100)))[:1]:
        raise InputError(
            f"It gives {grid.frequencies[row, column]:g} for '{grid.features[column]}' in {grid.texts[row]}. "
            "Frequencies must be in per cent, from 0 to 100."
        )
    return grid

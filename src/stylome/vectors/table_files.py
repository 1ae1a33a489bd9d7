"""Reading frequency tables from a DataFrame, our CSV and JSON, and stylo's format; and writing stylo's."""

import csv
import io
import json
import re
from collections import Counter
from dataclasses import dataclass
from hashlib import sha256
from os import PathLike, fspath
from typing import Any

import numpy as np

from stylome.advice import Analysis, Phrase, some
from stylome.arrays import Floats
from stylome.corpus.collection import Corpus
from stylome.corpus.formats.decoding import naming, read_text
from stylome.corpus.formats.sheets import column_name, parse_sheet, unescape_cell
from stylome.corpus.labels.selection import Where, select
from stylome.errors import InputError
from stylome.runtime.context import record_input
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.frequencies import FrequencyTable

_ROWS_ARE_TEXTS = ("document", "text", "name", "file")
_ROWS_ARE_FEATURES = ("feature", "word")
_SUMMARIES = ("total", "totals", "grand total", "sum", "mean", "average")
_STYLO_HEADER = re.compile(r'\s*"(?:[^"\\]|\\.)*" +"')


@dataclass(frozen=True)
class _RawTable:
    """A table as it was given, before any text or feature is chosen."""

    texts: list[str]
    features: list[str]
    frequencies: Floats
    authors: list[str | None] | None = None


def read_table(
    source: str | PathLike[str] | FrequencyTable | object,
    choice: FeatureChoice,
    encoding: str | None = None,
    where: Where | None = None,
) -> FrequencyTable:
    """Return the chosen part of a table from a file, an earlier result or a DataFrame.

    Its features count as ranked in the order that it has them.
    """
    label = fspath(source) if isinstance(source, str | PathLike) else "the table"
    raw = _read_file(label, encoding) if isinstance(source, str | PathLike) else _read_object(source, label)
    documents = Corpus([""] * len(raw.texts), names=raw.texts, authors=raw.authors).documents
    row_of = {document.name: row for row, document in enumerate(documents)}
    documents = select(documents, where)
    frequencies = raw.frequencies[[row_of[document.name] for document in documents]]
    survives = choice.survives_culling(np.count_nonzero(frequencies, axis=0), len(documents))
    column_of = {feature: column for column, feature in enumerate(raw.features)}
    if absent := [word for word in choice.listed or () if word not in column_of]:
        raise InputError(
            f"{label}: it lacks words of {choice.name}: {some(absent)}.", "Count the texts anew."
        )
    features = choice.among([name for name in choice.listed or raw.features if survives[column_of[name]]])
    return FrequencyTable(documents, tuple(features), frequencies[:, [column_of[name] for name in features]])


def stylo_text(table: FrequencyTable) -> str:
    """Lay a table out as R's `write.table` does: a row a feature, under a header one field shorter."""
    spaced = [kind.unit for kind in table.kinds] == ["chars"]
    lines = [" ".join(_quoted(document.name) for document in table.documents)]
    for feature, column in zip(table.features, table.frequencies.T, strict=True):
        name = " ".join(feature) if spaced else feature
        lines.append(" ".join([_quoted(name), *(f"{value:.15g}" for value in column.tolist())]))
    return "\n".join(lines) + "\n"


def _quoted(name: str) -> str:
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _read_file(path: str, encoding: str | None) -> _RawTable:
    text = read_text(path, encoding)
    with naming(path):
        return _checked(_parse(text))


def _read_object(source: object, label: str) -> _RawTable:
    with naming(label):
        raw = _checked(_from_table(source) if isinstance(source, FrequencyTable) else _from_frame(source))
    names = json.dumps([raw.texts, raw.features, raw.authors]).encode()
    record_input(label, sha256(names + raw.frequencies.tobytes()).hexdigest())
    return raw


def _from_table(table: FrequencyTable) -> _RawTable:
    texts, authors = [row.name for row in table.documents], [row.author for row in table.documents]
    return _RawTable(texts, list(table.features), table.frequencies, authors)


def _from_frame(cells: Any) -> _RawTable:
    """Take the rows' names from a first column of strings, as `Result.to_frame` has, or else the index."""
    labels = cells.index.get_level_values(-1)
    if cells.size and isinstance(cells.iloc[0, 0], str):
        labels, cells = cells.iloc[:, 0], cells.iloc[:, 1:]
    try:
        numbers = cells.to_numpy(float)
    except (TypeError, ValueError):
        raise InputError(
            "It has cells that are not numbers.",
            "Give a row for each text, named in the index or the first column, and a column a feature.",
        ) from None
    down, across = list(map(str, labels)), list(map(str, cells.columns))
    if column_name(str(labels.name)) in _ROWS_ARE_FEATURES:
        return _RawTable(across, down, numbers.T)
    return _RawTable(down, across, numbers)


def _parse(text: str) -> _RawTable:
    if text.lstrip().startswith("{"):
        return _from_json(text)
    if _STYLO_HEADER.match(text):
        return _from_stylo(text)
    return _from_sheet(text)


def _from_json(text: str) -> _RawTable:
    try:
        saved = json.loads(text)
        texts, features = list(map(str, saved["documents"])), list(map(str, saved["features"]))
        frequencies = np.array(saved["frequencies"], float).reshape(len(texts), len(features))
        return _RawTable(texts, features, frequencies, saved.get("authors"))
    except (ValueError, KeyError, TypeError, RecursionError):
        raise InputError(
            "It is not a frequency table.", Phrase("Make one with {}.", Analysis("features"))
        ) from None


def _from_stylo(text: str) -> _RawTable:
    lines = (line.strip() for line in io.StringIO(text, newline=None))
    reader = csv.reader(lines, delimiter=" ", escapechar="\\", doublequote=False, skipinitialspace=True)
    try:
        texts, *rows = filter(None, reader)
    except csv.Error:
        raise InputError(
            f"Line {reader.line_num} has a quotation mark that is not closed.", "Mend it."
        ) from None
    for row in rows:
        if len(row) != len(texts) + 1:
            raise InputError(
                f"The row '{row[0][:40]}' has {len(row) - 1} numbers, but the header names "
                f"{len(texts)} texts.",
                "Write the table again.",
            )
    return _RawTable(texts, [row[0] for row in rows], _numbers(rows, len(texts)).T)


def _from_sheet(text: str) -> _RawTable:
    sheet = parse_sheet(text, _ROWS_ARE_TEXTS + _ROWS_ARE_FEATURES)
    corner = column_name(sheet.header[0])
    if corner not in _ROWS_ARE_TEXTS + _ROWS_ARE_FEATURES:
        raise InputError(
            f"Its first cell is '{sheet.header[0][:40]}', which does not say what the rows are.",
            "If this is a frequency table, write 'document' there if the rows are texts, or else 'feature'.",
        )
    across, down = _names(sheet.header[1:]), _names([row[0] for row in sheet.rows])
    numbers = _numbers(sheet.rows, len(across))
    return (
        _RawTable(down, across, numbers) if corner in _ROWS_ARE_TEXTS else _RawTable(across, down, numbers.T)
    )


def _names(cells: list[str]) -> list[str]:
    """Read names from cells. A space is part of a character n-gram, unless every name is padded."""
    padded = len(cells) > 1 and all(cell != cell.strip() for cell in cells)
    return [unescape_cell(cell.strip() if padded else cell) for cell in cells]


def _numbers(rows: list[list[str]], width: int) -> Floats:
    """Read the cells after each row's name. A per cent has no thousands, so a comma is a decimal one."""
    numbers = np.empty((len(rows), width))
    for at, (name, *cells) in enumerate(rows):
        try:
            numbers[at] = [float(cell.replace(",", ".")) for cell in cells]
        except ValueError as error:
            cell = str(error).partition(": ")[2][:40]
            raise InputError(f"The row '{name[:40]}' has {cell} in place of a number.", "Mend it.") from None
    return numbers


def _checked(raw: _RawTable) -> _RawTable:
    if not raw.frequencies.size:
        raise InputError("It holds no frequencies.", "Check that this is the right file.")
    for kind, names in (("text", raw.texts), ("feature", raw.features)):
        if "" in names:
            raise InputError(f"It has a {kind} without a name.", "Name or remove it.")
        if repeated := [name for name, times in Counter(names).items() if times > 1]:
            raise InputError(f"It has more than one {kind} named {some(repeated)}.", "Rename or remove one.")
    if sums := [name for name in raw.texts if column_name(name) in _SUMMARIES]:
        raise InputError(f"'{sums[0]}' looks like a summary and not a text.", "Remove or rename it.")
    for row, column in np.argwhere(~((raw.frequencies >= 0) & (raw.frequencies <= 100)))[:1]:
        raise InputError(
            f"It gives {raw.frequencies[row, column]:g} for '{raw.features[column]}' in {raw.texts[row]}.",
            "Frequencies must be in per cent, from 0 to 100.",
        )
    return raw

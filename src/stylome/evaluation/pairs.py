"""A table of pairs of texts, each with the truth of whether one person wrote both."""

import re
from collections.abc import Mapping, Sequence, Set
from itertools import islice
from pathlib import Path
from typing import Any

from stylome.advice import Advice
from stylome.corpus.formats.decoding import naming, read_text
from stylome.corpus.formats.sheets import column_name, parse_sheet
from stylome.corpus.formats.table import as_cell
from stylome.errors import InputError
from stylome.evaluation.pan import files
from stylome.verification.problem import Problem

_TEXT_COLUMNS = (("known", "questioned"), ("text1", "text2"))
_FILE_NAME = re.compile(r".{1,200}\.(?:txt|md|docx|pdf|xml)", re.IGNORECASE)
_AUTHOR_COLUMNS = ("known_author", "questioned_author", "author1", "author2")
_TRUTHS = dict.fromkeys(("1", "true", "yes", "y", "same"), True)
_TRUTHS |= dict.fromkeys(("0", "false", "no", "n", "different"), False)

Rows = Sequence[tuple[str, Mapping[str, object]]]
"""Each row's place, as a message would give it, and its cells by column."""


def pairs_in_file(path: Path, encoding: str | None) -> list[Problem]:
    """Return the pairs of a CSV, TSV or JSON Lines file, or none if it holds something else."""
    if not path.is_file() or path.suffix.lower() not in (".csv", ".tsv", ".jsonl"):
        return []
    if path.suffix.lower() == ".jsonl":
        lines = list(files.lines(path, encoding))
        if not any(
            f'"{second}"' in line.lower() for _, line in islice(lines, 1) for _, second in _TEXT_COLUMNS
        ):
            return []
        return _problems([(place, _record(files.parse_json(line, place))) for place, line in lines])
    text = read_text(path, encoding)
    with naming(str(path)):
        sheet = parse_sheet(text, [second for _, second in _TEXT_COLUMNS])
        rows = list(zip((f"{path}, line {line}" for line in sheet.lines), sheet.records(), strict=True))
    return _problems(rows)


def pairs_in_frame(frame: Any) -> list[Problem]:
    """Return the pairs of a DataFrame, or none if it holds something else."""
    if not _text_columns(set(map(column_name, frame.columns))):
        return []
    return _problems([(f"Row {i}", _record(row)) for i, row in enumerate(frame.to_dict("records"), 1)])


def _record(row: object) -> dict[str, object]:
    return {column_name(key): value for key, value in row.items()} if isinstance(row, dict) else {}


def _text_columns(names: Set[str]) -> tuple[str, str] | None:
    return next((own for own in _TEXT_COLUMNS if names >= set(own)), None)


def _problems(rows: Rows) -> list[Problem]:
    columns = _text_columns(rows[0][1].keys()) if rows else None
    return [_problem(place, row, columns) for place, row in rows] if columns else []


def _problem(place: str, row: Mapping[str, object], columns: tuple[str, str]) -> Problem:
    known, questioned = texts = [as_cell(row.get(column)) for column in columns]
    for column, text in zip(columns, texts, strict=True):
        if not text or _FILE_NAME.fullmatch(text):
            found = f"Its column '{column}' holds {files.quoted(text)}."
            raise InputError(Advice(found, "Put the text itself there, and not a file's name.").about(place))
    if not row.keys() & {"same", "label"}:
        raise InputError(
            Advice("It has no column 'same'.", "Give that name to the column of yes and no.").about(place)
        )
    truth = as_cell(row.get("same", row.get("label")))
    if truth.lower() not in _TRUTHS:
        found = f"Its column 'same' holds {files.quoted(truth)}."
        raise InputError(Advice(found, "Write yes for one author, and no for two.").about(place))
    authors = frozenset(filter(None, (as_cell(row.get(column)) for column in _AUTHOR_COLUMNS)))
    return Problem(place, (known,), questioned, _TRUTHS[truth.lower()], authors)

"""Tables with a document in each row: CSV and TSV, and the columns that JSON Lines and DataFrames share."""

from collections.abc import Collection, Iterator, Mapping

from stylome.advice import Advice, some
from stylome.corpus.formats import Extract, Part
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.sheets import column_name, parse_sheet
from stylome.errors import InputError

TEXT_COLUMNS = ("text", "body", "content", "message")
NAME_COLUMNS = ("id", "name", "document", "file", "filename")


class NoTextColumn(InputError):
    """The refusal of a table that holds something else than texts."""


def split(data: bytes, encoding: str | None) -> Iterator[Part]:
    """Yield a part for each row of a CSV or TSV file."""
    content, encoding = decode(data, encoding)
    sheet = parse_sheet(content, TEXT_COLUMNS)
    _text_column([column_name(cell) for cell in sheet.header])  # refuses one without rows too
    for line, record in zip(sheet.lines, sheet.records(), strict=True):
        text, name, fields = split_record(record)
        yield Part(f"line {line}", Extract(str(text), encoding), name, fields)


def split_record(record: Mapping[str, object]) -> tuple[object, str, dict[str, str]]:
    """Return a row's text, its own name if it has one, and its other columns."""
    text = _text_column(record)
    fields = {column: as_cell(value) for column, value in record.items() if column != text}
    name = next((fields[column] for column in NAME_COLUMNS if fields.get(column)), "")
    return record[text], name, fields


def as_cell(value: object) -> str:
    """Return a value as a table would show it: nothing for a missing one, and 7 for 7.0."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else str(value).strip()


def not_text(value: object) -> Advice:
    """Explain why a row whose text is not a string cannot be read."""
    found = "missing" if not as_cell(value) else f"a {type(value).__name__}, not a string"
    return Advice(f"Its text is {found}.", "Mend or remove it.")


def _text_column(columns: Collection[str]) -> str:
    for name in TEXT_COLUMNS:
        if name in columns:
            return name
    raise NoTextColumn(
        f"It has no column 'text', only: {some(list(columns))}.", "Give the texts' column that name."
    )

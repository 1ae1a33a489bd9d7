"""Documents that come as rows: of a CSV, a JSON Lines file, a DataFrame or a list of strings."""

from collections.abc import Collection, Mapping

from stylome.advice import some
from stylome.errors import InputError

TEXT_COLUMNS = ("text", "body", "content", "message")
NAME_COLUMNS = ("id", "name", "document", "file", "filename")


class NoTextColumn(InputError):
    """A table, but not one of texts."""


def text_column(columns: Collection[str]) -> str:
    for name in TEXT_COLUMNS:
        if name in columns:
            return name
    raise NoTextColumn(
        f"It has no column 'text', only: {some(list(columns))}. Give the texts' column that name."
    )


def as_cell(value: object) -> str:
    """A value as a table would show it: nothing for a missing one, and 7 for 7.0."""
    if isinstance(value, float):
        return "" if value != value else str(value).removesuffix(".0")
    return "" if value is None else str(value).strip()


def split_record(record: Mapping[str, object]) -> tuple[object, str, dict[str, str]]:
    """A row's text, its own name if it has one, and its other columns."""
    text = text_column(record)
    fields = {column: as_cell(value) for column, value in record.items() if column != text}
    name = next((fields[column] for column in NAME_COLUMNS if fields.get(column)), "")
    return record[text], name, fields


def not_text(value: object) -> str:
    found = "missing" if not as_cell(value) else f"a {type(value).__name__}, not a string"
    return f"Its text is {found}. Mend or remove it."

"""JSON Lines: an object a document, with `text` and any labels."""

import json
from collections.abc import Iterator

from stylome.corpus.formats import Extract, Part
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.sheets import column_name
from stylome.corpus.formats.table import NoTextColumn, not_text, split_record
from stylome.errors import InputError


def split(data: bytes, encoding: str | None) -> Iterator[Part]:
    """Yield a part for each line that is not blank."""
    content, encoding = decode(data, encoding)
    for number, line in numbered_lines(content):
        yield _part(f"line {number}", line, encoding)


def numbered_lines(content: str) -> Iterator[tuple[int, str]]:
    """Yield each line that is not blank, stripped, with its number."""
    # Not splitlines(), which also splits at characters that JSON allows inside a string.
    for number, line in enumerate(content.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if stripped := line.lstrip("\ufeff").strip():  # joined files keep their byte-order marks
            yield number, stripped


def _part(place: str, line: str, encoding: str) -> Part:
    try:
        record = json.loads(line, strict=False)
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        return Part(place, InputError("It is no JSON object.", 'Write each on one line, as {"text": "..."}.'))
    try:
        text, name, fields = split_record({column_name(key): value for key, value in record.items()})
    except NoTextColumn as error:
        return Part(place, error)
    content = Extract(text, encoding) if isinstance(text, str) else InputError(not_text(text))
    return Part(place, content, name, fields)

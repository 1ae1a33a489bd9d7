"""CSV and TSV with a document a row."""

from collections.abc import Iterator

from stylome.corpus.formats import Extract, Part
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.records import TEXT_COLUMNS, split_record, text_column
from stylome.corpus.formats.sheets import column_name, parse_sheet


def split(data: bytes, encoding: str | None) -> Iterator[Part]:
    content, encoding = decode(data, encoding)
    sheet = parse_sheet(content, TEXT_COLUMNS)
    text_column([column_name(cell) for cell in sheet.header])  # refuses one without rows too
    for line, record in zip(sheet.lines, sheet.records(), strict=True):
        text, name, fields = split_record(record)
        yield Part(f"line {line}", Extract(str(text), encoding), name, fields)

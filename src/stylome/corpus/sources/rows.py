"""Files of many documents: tables, mailboxes and chats."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from stylome.corpus import formats
from stylome.corpus.document import InMemory, Reading, Source, Unreadable
from stylome.corpus.formats import Part, Row, Table, json_rows
from stylome.corpus.formats.columns import TEXT_COLUMNS, Columns, Wanted
from stylome.corpus.formats.decoding import decode, opened
from stylome.corpus.formats.table import part_of, parts_of, with_texts
from stylome.corpus.formats.zero_width import without_zero_width
from stylome.corpus.limits import COLLECTION_BYTES, FILE_BYTES, MB, check_size
from stylome.corpus.sources.files import File
from stylome.errors import InputError

_IN_MEMORY_BYTES = 50 * MB
"""Past this, the texts of a JSON Lines file stay on disk."""
_HEAD_BYTES = {
    **dict.fromkeys(["", ".txt", ".text", ".log", ".weechatlog", ".gz", ".md", ".csv", ".jsonl"], 4_096),
    **dict.fromkeys([".html", ".htm"], 400_000),  # a page's styles come before its first message
}
"""How much of a file with such an extension shows whether it is a chat or a mailbox."""
# Most files are prose, and should not wait for the readers of chats and mail to load.
_MAY_BE_CHAT = re.compile(r"\d(?:[:.]|\sh\s)\d\d|[<=]|\AConversation|AuthorID|ID,Timestamp|backupTimeMs")
_MAY_BE_MAIL = re.compile(rb"\W{0,9}(?:From |[\w-]+:)|\x1f\x8b")
_ONE_MESSAGE = (".eml", ".emlx", ".msg")


class Rows(NamedTuple):
    """What a file of many documents holds."""

    parts: Iterable[tuple[Source, Part]]
    sha256: str
    columns: frozenset[str] = frozenset()


def rows_of(file: File, wanted: Wanted) -> Rows | None:
    """Return each document's source and labels, or None if the file is one document or none."""
    if file.suffix in formats.COLLECTIONS:
        data = file.load(FILE_BYTES if file.suffix in _ONE_MESSAGE else COLLECTION_BYTES)
        return _rows(file, data, formats.split(file.suffix, data, file.encoding))
    if file.suffix in _HEAD_BYTES:
        head = file.head(_HEAD_BYTES[file.suffix])
        if found := _mailbox(file, head) or _chat(file, head):
            return found
    return _table(file, wanted) if file.suffix in formats.TABLES else None


def _mailbox(file: File, head: bytes) -> Rows | None:
    if file.suffix not in ("", ".txt", ".gz") or not _MAY_BE_MAIL.match(head):
        return None
    from stylome.corpus.formats import mbox

    if not mbox.recognises(head):
        return None
    data = file.load(COLLECTION_BYTES)
    return _rows(file, data, (replace(part, format="mbox") for part in mbox.split(data, file.encoding)))


def _chat(file: File, head: bytes) -> Rows | None:
    opening = head.decode(file.encoding or json.detect_encoding(head), "replace").removeprefix("\ufeff")
    if not _MAY_BE_CHAT.search(opening, 0, 600):
        return None
    from stylome.corpus.formats import chats

    if not (app := chats.app_of(file.suffix, opening)):
        return None
    data = file.load(COLLECTION_BYTES)
    parts = chats.from_text(app, file.suffix, data, file.encoding)
    return _rows(file, data, parts) if parts else None


def _table(file: File, wanted: Wanted) -> Rows:
    if file.suffix in (".jsonl", ".ndjson") and file.member is None and file.size > _IN_MEMORY_BYTES:
        # Detection needs the whole file at once, and JSON Lines is UTF-8 by its definition.
        return _on_disk(replace(file, encoding=file.encoding or "utf-8"), wanted)
    data = file.load(COLLECTION_BYTES)
    if file.suffix == ".json":
        from stylome.corpus.formats import chats

        text, encoding = decode(data, file.encoding)
        value = json_rows.parsed(text)
        if messages := chats.from_json(value, encoding):
            return _rows(file, data, messages)
        tables = json_rows.tables_in(value, text, encoding)
    else:
        tables = formats.tables(file.suffix, data, file.encoding, (*TEXT_COLUMNS, wanted.text or "text"))
    found = with_texts(tables, wanted)
    parts = (part for table, columns in found for part in parts_of(table, columns))
    return _rows(file, data, parts, (name for table, _ in found for name in table.columns))


def _rows(file: File, data: bytes, parts: Iterable[Part], columns: Iterable[str] = ()) -> Rows:
    path = file.path
    return Rows(
        ((_in_memory(own, file, path), own) for own in parts), sha256(data).hexdigest(), frozenset(columns)
    )


def _in_memory(part: Part, file: File, path: Path) -> Source:
    label, found = f"{file.label}, {part.place}" if part.place else file.label, part.content
    if isinstance(found, InputError):
        return Unreadable(found.advice, label, path)
    name = part.format or formats.format_name(file.suffix)
    if part.place:
        found = without_zero_width(found)
    return InMemory(found.text, label, path, name, found.encoding, found.cuts, bool(part.place))


@dataclass(frozen=True, slots=True)
class Line:
    """The source of a text that is one line of a large file."""

    label: str
    file: File
    columns: Columns
    offset: int
    size: int

    @property
    def path(self) -> Path:
        return self.file.path

    def read(self) -> Reading:
        with opened(self.file.location) as stream:
            stream.seek(self.offset)
            place, row = _row_in("its line", stream.read(self.size), self.file)
        return _in_memory(
            part_of((place, row), self.columns, self.file.encoding), self.file, self.path
        ).read()


def _row_in(place: str, line: bytes, file: File) -> Row:
    return json_rows.row_in(place, decode(line, file.encoding)[0])


def _lines(file: File) -> Iterator[tuple[Row, int, int]]:
    """Yield each line's row, offset and size."""
    offset = 0
    with opened(file.location) as stream:
        for number, line in enumerate(iter(partial(stream.readline, FILE_BYTES + MB), b""), 1):
            check_size(len(line), verb="has a line of at least")
            if line.strip():
                yield _row_in(f"line {number}", line, file), offset, len(line)
            offset += len(line)


def _on_disk(file: File, wanted: Wanted) -> Rows:
    first: Table = json_rows.table_of((row for row, _, _ in _lines(file)), str(file.encoding))
    ((_, columns),) = with_texts([first], wanted)
    parts = (
        (Line(f"{file.label}, {row[0]}", file, columns, offset, size), part_of(row, columns, file.encoding))
        for row, offset, size in _lines(file)
    )
    with opened(file.location) as stream:
        return Rows(parts, file_digest(stream, "sha256").hexdigest(), frozenset(first.columns))  # type: ignore[call-overload]

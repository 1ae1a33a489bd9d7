"""Files of many documents: tables, mailboxes and chats."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

from stylome.corpus import formats
from stylome.corpus.document import InMemory, Reading, Source, Unreadable
from stylome.corpus.formats import Batch, Extract, Parts, json_rows
from stylome.corpus.formats.columns import TEXT_COLUMNS, Columns, Wanted
from stylome.corpus.formats.decoding import decode, opened
from stylome.corpus.formats.table import parts_of, with_texts
from stylome.corpus.formats.zero_width import has_zero_width, without_zero_width
from stylome.corpus.limits import COLLECTION_BYTES, FILE_BYTES, MB, check_size
from stylome.corpus.sources.files import File
from stylome.errors import InputError

_AT_ONCE_BYTES = 50 * MB
"""Past this, a JSON Lines file is read line by line."""
_IN_MEMORY_BYTES = 300 * MB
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

    parts: Iterable[tuple[Parts, Sequence[Source]]]
    sha256: str
    columns: frozenset[str] = frozenset()


def rows_of(file: File, wanted: Wanted) -> Rows | None:
    """Return each document's source and labels, or None if the file is one document or none."""
    if file.suffix in formats.COLLECTIONS:
        data = file.load(FILE_BYTES if file.suffix in _ONE_MESSAGE else COLLECTION_BYTES)
        return _rows(file, data, map(Parts.of, formats.split(file.suffix, data, file.encoding)))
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
    return _rows(file, data, (Parts.of(part, "mbox") for part in mbox.split(data, file.encoding)))


def _chat(file: File, head: bytes) -> Rows | None:
    opening = head.decode(file.encoding or json.detect_encoding(head), "replace").removeprefix("\ufeff")
    if not _MAY_BE_CHAT.search(opening, 0, 600):
        return None
    from stylome.corpus.formats import chats

    if not (app := chats.app_of(file.suffix, opening)):
        return None
    data = file.load(COLLECTION_BYTES)
    parts = chats.from_text(app, file.suffix, data, file.encoding)
    return _rows(file, data, [parts]) if parts else None


def _table(file: File, wanted: Wanted) -> Rows:
    if file.suffix in (".jsonl", ".ndjson") and file.member is None and file.size > _AT_ONCE_BYTES:
        # Detection needs the whole file at once, and JSON Lines is UTF-8 by its definition.
        return _line_by_line(replace(file, encoding=file.encoding or "utf-8"), wanted)
    data = file.load(COLLECTION_BYTES)
    if file.suffix == ".json":
        from stylome.corpus.formats import chats

        text, encoding = decode(data, file.encoding)
        value = json_rows.parsed(text)
        if messages := chats.from_json(value, encoding):
            return _rows(file, data, [messages])
        tables = json_rows.tables_in(value, text, encoding)
    else:
        tables = formats.tables(file.suffix, data, file.encoding, (*TEXT_COLUMNS, wanted.text or "text"))
    found = with_texts(tables, wanted)
    parts = (parts_of(own, columns, table.encoding) for table, columns in found for own in table.batches)
    return _rows(file, data, parts, (name for table, _ in found for name in table.columns))


def _rows(file: File, data: bytes, parts: Iterable[Parts], columns: Iterable[str] = ()) -> Rows:
    return Rows(((own, _in_memory(own, file)) for own in parts), sha256(data).hexdigest(), frozenset(columns))


def _in_memory(parts: Parts, file: File) -> list[Source]:
    path, name = file.path, parts.format or formats.format_name(file.suffix)

    def source(place: str, text: str | InputError) -> Source:
        label, cuts = f"{file.label}, {place}" if place else file.label, parts.cuts
        if not isinstance(text, str):
            return Unreadable(text.advice, label, path)
        if place and has_zero_width(text):
            mended = without_zero_width(Extract(text, cuts=cuts))
            text, cuts = mended.text, mended.cuts
        return InMemory(text, label, path, name, parts.encoding, cuts, bool(place))

    return list(map(source, parts.places, parts.texts))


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
            (batch,) = json_rows.batches_of([("its line", _parsed(stream.read(self.size), self.file))])
        return _in_memory(parts_of(batch, self.columns, self.file.encoding), self.file)[0].read()


def _parsed(line: bytes, file: File) -> object:
    return json_rows.parsed(decode(line, file.encoding)[0])


def _lines(file: File, extents: dict[str, tuple[int, int]]) -> Iterator[tuple[str, object]]:
    """Yield each line's place and value, and note its offset and size."""
    offset = 0
    with opened(file.location) as stream:
        for number, line in enumerate(iter(partial(stream.readline, FILE_BYTES + MB), b""), 1):
            check_size(len(line), verb="has a line of at least")
            if not line.isspace():
                extents[place := f"line {number}"] = offset, len(line)
                yield place, _parsed(line, file)
            offset += len(line)


def _line_by_line(file: File, wanted: Wanted) -> Rows:
    extents: dict[str, tuple[int, int]] = {}
    batches = json_rows.batches_of(_lines(file, extents))
    ((table, columns),) = with_texts([json_rows.table_of(batches, str(file.encoding))], wanted)

    def with_sources(batch: Batch) -> tuple[Parts, Sequence[Source]]:
        parts, own = parts_of(batch, columns, file.encoding), {at: extents.pop(at) for at in batch.places}
        if file.size <= _IN_MEMORY_BYTES:
            return parts, _in_memory(parts, file)
        return parts, [Line(f"{file.label}, {at}", file, columns, *extent) for at, extent in own.items()]

    with opened(file.location) as stream:
        digest = file_digest(stream, "sha256").hexdigest()  # type: ignore[call-overload]
    return Rows(map(with_sources, table.batches), digest, frozenset(table.columns))

"""The sources in a file of many documents."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from stylome.corpus import formats
from stylome.corpus.decoding import opened
from stylome.corpus.document import InMemory, Reading, Source, Unreadable
from stylome.corpus.files import File
from stylome.corpus.formats import Part
from stylome.corpus.limits import COLLECTION_BYTES, FILE_BYTES, MB, check_size
from stylome.errors import InputError

_HELD_BYTES = 50 * MB
"""Past this, the texts of a JSON Lines file stay on disk."""


@dataclass(frozen=True, slots=True)
class Line:
    """A document that is one line of a large file."""

    label: str
    file: File
    offset: int
    size: int

    @property
    def path(self) -> Path:
        return self.file.path

    def read(self) -> Reading:
        with opened(self.file.location) as stream:
            stream.seek(self.offset)
            line = stream.read(self.size)
        for part in formats.split(self.file.suffix, line, self.file.encoding):
            return _held(part, self.file, self.path).read()
        raise InputError("It changed while it was being read. Run the analysis again.")


def rows_of(file: File) -> Iterator[tuple[Source, Part]]:
    if formats.COLLECTIONS[file.suffix] == "jsonl" and file.member is None and file.size > _HELD_BYTES:
        # Detection needs the whole file at once, and JSON Lines is UTF-8 by its definition.
        yield from _lines(replace(file, encoding=file.encoding or "utf-8"))
        return
    path = file.path
    for part in formats.split(file.suffix, file.load(COLLECTION_BYTES), file.encoding):
        yield _held(part, file, path), part


def _held(part: Part, file: File, path: Path) -> Source:
    label, found = f"{file.label}, {part.place}" if part.place else file.label, part.content
    if isinstance(found, InputError):
        return Unreadable(str(found), label, path)
    return InMemory(found.text, label, path, formats.format_name(file.suffix), found.encoding, found.cuts)


def _lines(file: File) -> Iterator[tuple[Source, Part]]:
    offset = 0
    with opened(file.location) as stream:
        for number, line in enumerate(iter(partial(stream.readline, FILE_BYTES + MB), b""), 1):
            check_size(len(line), verb="has a line of at least")
            for part in formats.split(file.suffix, line, file.encoding):
                yield Line(f"{file.label}, line {number}", file, offset, len(line)), part
            offset += len(line)

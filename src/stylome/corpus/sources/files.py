"""Sources whose bytes lie in a file, in a member of a ZIP, or in a part of a file of many documents."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from hashlib import sha256
from pathlib import Path

from stylome.corpus import formats
from stylome.corpus.document import InMemory, Reading, Source, Unreadable
from stylome.corpus.formats import Part
from stylome.corpus.formats.archives import read_member
from stylome.corpus.formats.decoding import opened, read_bytes
from stylome.corpus.formats.gutenberg import cut_gutenberg
from stylome.corpus.limits import COLLECTION_BYTES, FILE_BYTES, MB, check_size
from stylome.errors import InputError

_path = lru_cache(maxsize=1)(Path)  # each line of a large file asks for the same one


@dataclass(frozen=True, slots=True)
class File:
    """The source of a text that is a whole file, on disk or in a ZIP."""

    label: str
    location: str
    """The absolute path, which stays valid in another process or after a change of folder."""
    size: int
    suffix: str
    """The extension, in lower case."""
    encoding: str | None = None
    member: int | None = None
    """Its number in the ZIP at `location`. A name would not do, since two members may share one."""

    @property
    def path(self) -> Path:
        return _path(self.location)

    def load(self, limit: int = FILE_BYTES) -> bytes:
        """Return the file's bytes, or refuse it if it has more than `limit`."""
        if self.member is None:
            return read_bytes(self.location, limit)
        return read_member(self.location, self.member, limit)

    def read(self) -> Reading:
        data = self.load()
        found = formats.extract(self.suffix, data, self.encoding)
        text, cuts = cut_gutenberg(found.text)
        name = formats.format_name(self.suffix)
        return Reading(text, sha256(data).hexdigest(), name, found.encoding, found.cuts + cuts)


_IN_MEMORY_BYTES = 50 * MB
"""Past this, the texts of a JSON Lines file stay on disk."""


@dataclass(frozen=True, slots=True)
class Line:
    """The source of a text that is one line of a large file."""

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
            return _in_memory(part, self.file, self.path).read()
        raise InputError("It changed while it was being read.", "Run the analysis again.")


def rows_of(file: File) -> Iterator[tuple[Source, Part]]:
    """Yield the source and the labels of each document in a file of many."""
    if formats.COLLECTIONS[file.suffix] == "jsonl" and file.member is None and file.size > _IN_MEMORY_BYTES:
        # Detection needs the whole file at once, and JSON Lines is UTF-8 by its definition.
        yield from _lines(replace(file, encoding=file.encoding or "utf-8"))
        return
    path = file.path
    for part in formats.split(file.suffix, file.load(COLLECTION_BYTES), file.encoding):
        yield _in_memory(part, file, path), part


def _in_memory(part: Part, file: File, path: Path) -> Source:
    label, found = f"{file.label}, {part.place}" if part.place else file.label, part.content
    if isinstance(found, InputError):
        return Unreadable(found.advice, label, path)
    return InMemory(found.text, label, path, formats.format_name(file.suffix), found.encoding, found.cuts)


def _lines(file: File) -> Iterator[tuple[Source, Part]]:
    offset = 0
    with opened(file.location) as stream:
        for number, line in enumerate(iter(partial(stream.readline, FILE_BYTES + MB), b""), 1):
            check_size(len(line), verb="has a line of at least")
            for part in formats.split(file.suffix, line, file.encoding):
                yield Line(f"{file.label}, line {number}", file, offset, len(line)), part
            offset += len(line)

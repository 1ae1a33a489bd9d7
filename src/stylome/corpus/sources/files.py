"""The source whose bytes are a file, or a member of a ZIP."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from stylome.corpus import formats
from stylome.corpus.document import Reading
from stylome.corpus.formats.archives import member_head, read_member
from stylome.corpus.formats.decoding import opened, read_bytes
from stylome.corpus.formats.gutenberg import cut_gutenberg
from stylome.corpus.limits import FILE_BYTES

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

    def head(self, size: int) -> bytes:
        """Return the file's first bytes."""
        if self.member is not None:
            return member_head(self.location, self.member, size)
        with opened(self.location) as stream:
            return stream.read(size)

    def header(self) -> dict[str, str]:
        """Return the labels that the file states itself, without reading its text."""
        if formats.DOCUMENTS.get(self.suffix) != "tei":
            return {}
        from stylome.corpus.formats.tei_header import header_labels

        return header_labels(self.head, self.encoding)

    def read(self) -> Reading:
        data = self.load()
        found = formats.extract(self.suffix, data, self.encoding)
        text, cuts = cut_gutenberg(found.text)
        name = formats.format_name(self.suffix)
        return Reading(
            text, sha256(data).hexdigest(), name, found.encoding, found.cuts + cuts, tags=found.tags
        )

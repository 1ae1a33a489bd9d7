"""Sources whose bytes lie in a file, or in a member of a ZIP."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

from stylome.corpus import formats
from stylome.corpus.archives import read_member
from stylome.corpus.decoding import read_bytes
from stylome.corpus.document import Reading
from stylome.corpus.gutenberg import cut_gutenberg
from stylome.corpus.limits import FILE_BYTES

_path = lru_cache(maxsize=1)(Path)  # each line of a large file asks for the same one


@dataclass(frozen=True, slots=True)
class File:
    label: str
    location: str
    """Absolute, so that it holds in another process or after a change of folder."""
    size: int
    suffix: str
    """In lower case."""
    encoding: str | None = None
    member: int | None = None
    """Its number in the ZIP at `location`. A name would not do, since two members may share one."""

    @property
    def path(self) -> Path:
        return _path(self.location)

    def load(self, limit: int = FILE_BYTES) -> bytes:
        if self.member is None:
            return read_bytes(self.location, limit)
        return read_member(self.location, self.member, limit)

    def read(self) -> Reading:
        data = self.load()
        found = formats.extract(self.suffix, data, self.encoding)
        text, cuts = cut_gutenberg(found.text)
        name = formats.format_name(self.suffix)
        return Reading(text, sha256(data).hexdigest(), name, found.encoding, found.cuts + cuts)

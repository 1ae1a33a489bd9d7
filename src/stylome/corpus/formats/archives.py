"""ZIP files, read in memory and within limits. DOCX, ODT and EPUB are ZIP files too."""

import io
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from threading import Lock
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from stylome.corpus.formats import LOCKED, damaged
from stylome.corpus.limits import ARCHIVE_MEMBERS, COLLECTION_BYTES, FILE_BYTES, MB, PACKING_RATIO, check_size
from stylome.errors import InputError

_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_SMALL = 20 * MB  # below this, no ratio does harm
_opening = Lock()


@contextmanager
def _unpacking(kind: str) -> Iterator[None]:
    """Turn the many errors of a damaged ZIP into one refusal."""
    try:
        yield
    except InputError:
        raise
    except (BadZipFile, zlib.error, lzma.LZMAError, EOFError, LookupError, OSError, ValueError, RuntimeError):
        raise damaged(kind) from None


class Package:
    """A document that is a ZIP of parts."""

    def __init__(self, data: bytes, kind: str) -> None:
        if data.startswith(_OLE_SIGNATURE):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise InputError(LOCKED)
            raise InputError("It is an old Word file (.doc) under another name.", "Save it as .docx or .txt.")
        self._kind = kind
        self._unpacked = 0
        self._packed = len(data)
        with _unpacking(kind):
            self._zip = ZipFile(io.BytesIO(data))

    def __contains__(self, name: str) -> bool:
        return name in self._zip.NameToInfo

    def names(self) -> list[str]:
        return self._zip.namelist()

    def read(self, name: str, limit: int = FILE_BYTES) -> bytes:
        """Unpack one part. The limit on size holds for all the parts together."""
        with _unpacking(self._kind):
            info = self._zip.getinfo(name)
            self._unpacked += info.file_size
            _check_unpacked(self._unpacked, self._packed, limit)
            return _unpack(self._zip, info)


def list_members(location: str) -> list[tuple[int, str, int]]:
    """Return the number, path and unpacked size of each file in an archive."""
    with _unpacking("ZIP"):
        members = _archive(location).infolist()
    if len(members) > ARCHIVE_MEMBERS:
        raise InputError(
            f"It has {len(members):,} files, and the limit is {ARCHIVE_MEMBERS:,}.", "Unpack it."
        )
    _check_unpacked(sum(info.file_size for info in members), Path(location).stat().st_size, COLLECTION_BYTES)
    if members and all(info.flag_bits & _ENCRYPTED for info in members if not info.is_dir()):
        raise InputError(LOCKED)
    return [(i, _name(info), info.file_size) for i, info in enumerate(members) if not info.is_dir()]


def read_member(location: str, number: int, limit: int) -> bytes:
    """Unpack one file of an archive, or refuse it if it has more than `limit` bytes."""
    with _unpacking("ZIP"):
        archive = _archive(location)
        info = archive.infolist()[number]
        _check_unpacked(info.file_size, info.compress_size, limit)
        return _unpack(archive, info)


def member_head(location: str, number: int, size: int) -> bytes:
    """Unpack the first bytes of one file of an archive."""
    with _unpacking("ZIP"):
        archive = _archive(location)
        return _unpack(archive, archive.infolist()[number], size)


def _archive(location: str) -> ZipFile:
    status = Path(location).stat()
    with _opening:
        return _indexed(location, status.st_mtime_ns, status.st_size)


class _Reopening(io.RawIOBase):
    """A file that is open only while it is read, since Windows cannot delete an open one."""

    def __init__(self, path: Path, size: int) -> None:
        self._path, self._size, self._position = path, size, 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = max(0, offset + (0, self._position, self._size)[whence])
        return self._position

    def read(self, size: int = -1) -> bytes:
        with self._path.open("rb", buffering=0) as file:
            file.seek(self._position)
            data = file.read(min(size, self._size))
        self._position += len(data)
        return data


@lru_cache(maxsize=4)
def _indexed(location: str, _changed: int, size: int) -> ZipFile:
    """Open an archive once, since reading its index again for each member would take quadratic time."""
    return ZipFile(_Reopening(Path(location), size))


def _check_unpacked(size: int, packed: int, limit: int) -> None:
    check_size(size, limit, "unpacks to")
    if size > max(_SMALL, packed * PACKING_RATIO):
        raise InputError(
            f"It unpacks to {size / MB:,.0f} MB, over the limit of {PACKING_RATIO} times its own size.",
            "No real text packs so well: check where it came from.",
        )


def _unpack(archive: ZipFile, info: ZipInfo, size: int | None = None) -> bytes:
    if info.flag_bits & _ENCRYPTED:
        raise InputError(LOCKED)
    if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile cannot bound what the others yield
        raise InputError("It is packed by an unusual method.", "Unpack the archive, and give the folder.")
    with archive.open(info) as member:
        return member.read(size or info.file_size + 1)  # a bare read() would inflate past the declared size


def _name(info: ZipInfo) -> str:
    """Return a member's path. macOS writes it in UTF-8 without saying so."""
    name = info.filename.replace("\\", "/")
    try:
        return name if info.flag_bits & _UTF8_NAME else name.encode("cp437").decode()
    except UnicodeError:
        return name

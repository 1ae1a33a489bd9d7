"""Store one browser's files under random names. The name that came with a file is only a label."""

import secrets
import threading
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import IO

from stylome.corpus.labels.metadata import TABLE_NAMES
from stylome.corpus.limits import COLLECTION_BYTES, MB, check_size
from stylome.errors import InputError
from stylome.report.abridging import clipped

MOST_TEXTS = 10_000
USE_THE_COMMAND = "For more, use stylome's command line."
_LONGEST_NAME = 1_000
_CHUNK = 1 << 20


@dataclass(frozen=True)
class _Upload:
    path: Path
    size: int
    sha256: str


def label_of(name: str) -> str:
    """Return an uploaded file's name without empty or relative parts, shortened if it is very long."""
    parts = [part for part in clipped(name, _LONGEST_NAME).split("/") if part not in ("", ".", "..")]
    return "/".join(parts) or "unnamed.txt"


class Uploads:
    """The files of one workspace, by their labels."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._files: dict[str, _Upload] = {}
        self._lock = threading.Lock()

    def paths(self) -> dict[str, Path]:
        return {name: upload.path for name, upload in dict(self._files).items()}

    def add(self, name: str, stream: IO[bytes], size: int, *, replace: bool = False) -> str:
        """Store `size` bytes and return their label. Without `replace`, an older file of that name stays."""
        with self._lock:
            self._check_room(size)
            upload = self._store(stream, size)
            if not replace and name.rpartition("/")[2].lower() not in TABLE_NAMES:
                name = self._free_name(name, upload.sha256)
            if older := self._files.get(name):
                if older.sha256 == upload.sha256:  # a running analysis may be reading the older one
                    upload.path.unlink()
                    return name
                older.path.unlink()
            self._files[name] = upload
            return name

    def remove(self, paths: set[Path]) -> None:
        with self._lock:
            for name in [name for name, upload in self._files.items() if upload.path in paths]:
                self._files.pop(name).path.unlink()

    def _check_room(self, size: int) -> None:
        check_size(size)
        held = sum(upload.size for upload in self._files.values())
        if len(self._files) >= MOST_TEXTS or held + size > COLLECTION_BYTES:
            limit = f"{MOST_TEXTS:,} files and {COLLECTION_BYTES // MB:,} MB"
            raise InputError(f"The app is full: it holds up to {limit}.", USE_THE_COMMAND)

    def _store(self, stream: IO[bytes], size: int) -> _Upload:
        path, digest, left = self._folder / secrets.token_hex(16), sha256(), size
        try:
            with path.open("xb") as file:
                while left and (chunk := stream.read(min(left, _CHUNK))):
                    left -= file.write(chunk)
                    digest.update(chunk)
        except OSError as error:
            left = size
            raise InputError(f"It could not be copied: {error.strerror}.", "Add it again.") from None
        finally:
            if left:
                path.unlink(missing_ok=True)
        if left:
            raise InputError("Only a part of it arrived.", "Add it again.")
        return _Upload(path, size, digest.hexdigest())

    def _free_name(self, name: str, digest: str) -> str:
        stem, dot, suffix = name.rpartition(".") if "." in name else (name, "", "")
        number = 1
        while name in self._files and self._files[name].sha256 != digest:
            number += 1
            name = f"{stem} ({number}){dot}{suffix}"
        return name

"""One case's folder. A file is written before the record names it, so a kill leaves the case whole."""

import os
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import IO, BinaryIO

from stylome.corpus.formats.decoding import read_bytes
from stylome.errors import InputError
from stylome.runtime.files import replacing
from stylome.web.cases.record import RECORD_BYTES, Case, Upload, decoded, encoded, now

RECORD = "case.json"
PRIVATE = 0o700
_INNER_FOLDERS = ("files", "answers")
_CHUNK = 1 << 20


class CaseFolder:
    """A case's record, which is saved at every change, and its files."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.case = decoded(read_bytes(str(path / RECORD), RECORD_BYTES))
        self.lock = threading.RLock()
        """Hold it to make a change that depends on what the record says."""

    def change(self, edit: Callable[[Case], Case]) -> None:
        """Save the edited record. If that fails, the case stays as it was."""
        with self.lock:
            if (case := edit(self.case)) != self.case:
                case = replace(case, changed=now())
                write(self.path / RECORD, encoded(case))
                self.case = case

    def store(self, stream: IO[bytes], size: int) -> Upload:
        """Keep `size` bytes of a stream as a new file."""
        stored = secrets.token_hex(16)
        return Upload(stored, size, receive(self.path / "files" / stored, stream, size))

    def sweep(self) -> None:
        """Delete the files that the record does not name. No job and no undoing may need them."""
        needed = {self.path / name for name in self.case.file_names()}
        inner = [path for folder in _INNER_FOLDERS for path in (self.path / folder).glob("*")]
        for path in (*inner, *self.path.glob(".stylome-*.part")):
            if path not in needed:
                with suppress(OSError):
                    path.unlink()


def lay_out(path: Path, case: Case) -> None:
    """Make an empty folder a case's."""
    for name in _INNER_FOLDERS:
        (path / name).mkdir(PRIVATE)
    write(path / RECORD, encoded(case))


def write(path: Path, content: bytes) -> None:
    with _lasting(path) as file:
        file.write(content)


def receive(path: Path, stream: IO[bytes], size: int) -> str:
    """Copy `size` bytes of a stream to a file, or none at all. Return their SHA-256."""
    digest, left = sha256(), size
    with _lasting(path) as file:
        while left and (chunk := stream.read(min(left, _CHUNK))):
            left -= file.write(chunk)
            digest.update(chunk)
        if left:
            raise InputError("Only a part of it arrived.", "Add it again.")
    return digest.hexdigest()


@contextmanager
def _lasting(path: Path) -> Iterator[BinaryIO]:
    """Open a file that reaches the disk before it takes its name, and so outlasts a power cut too."""
    try:
        with replacing(path) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
    except InputError as error:
        if isinstance(error.__context__, OSError):  # the user cannot "choose another place" here
            raise not_saved(error.__context__) from None
        raise


def not_saved(error: OSError) -> InputError:
    return InputError(
        f"This could not be saved: {error.strerror}.",
        "Check that the disk has room and that the folder of cases is still there. Then try again.",
    )

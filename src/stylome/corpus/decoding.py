"""Files to bytes, and bytes to text."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import BinaryIO

from stylome.corpus.limits import FILE_BYTES, check_size
from stylome.errors import InputError
from stylome.runtime.context import record_input

_DETECTING = Lock()  # chardet holds the GIL anyway, and two threads would each load its 25 MB of models


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """The text of a side file, such as a word list, which is recorded as an input of the run."""
    check_encoding(encoding)
    with naming(str(path)):
        data = read_bytes(path)
        text, _ = decode(data, encoding)
    record_input(str(path), sha256(data).hexdigest(), Path(path))
    return text


@contextmanager
def naming(label: str) -> Iterator[None]:
    """Put a file's name before any refusal raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{label}: {error}") from None


@contextmanager
def opened(path: str | Path) -> Iterator[BinaryIO]:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (making a Path costs as much as reading a small file)
            yield file
    except OSError as error:
        raise InputError(cannot_open(error)) from None


def read_bytes(path: str | Path, limit: int = FILE_BYTES) -> bytes:
    with opened(path) as file:
        check_size(os.fstat(file.fileno()).st_size, limit)
        return file.read()


def cannot_open(error: OSError) -> str:
    return f"It cannot be opened ({error.strerror}). Check its name and its permissions."


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text without any byte-order mark, and the name of its encoding."""
    import chardet

    # By default chardet reads only the start, and a novel's first accent may come late.
    whole = max(len(data), 1)
    with _DETECTING:
        encoding = encoding or chardet.detect(data, max_bytes=whole, compat_names=False)["encoding"]
    if encoding is None:
        raise InputError("It holds binary data, not text. Check its extension, or name its --encoding.")
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except UnicodeError as error:
        where = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise InputError(
            f"It is not valid {encoding}{where}. Name the right --encoding, or save it as UTF-8."
        ) from None


def check_encoding(encoding: str | None) -> None:
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError):
        raise InputError(
            f"Unknown encoding '{encoding}'. Use a name such as utf-8, cp1252 or koi8-r."
        ) from None

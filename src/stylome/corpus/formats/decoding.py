"""Reading files as bytes, and decoding bytes as text."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import BinaryIO

from stylome.advice import Advice, Option, Phrase
from stylome.corpus.limits import FILE_BYTES, check_size
from stylome.errors import InputError
from stylome.runtime.context import record_input

_ENCODING = Option("encoding")
_DETECTING = Lock()  # chardet holds the GIL anyway, and two threads would each load its 25 MB of models


def read_text(path: str | Path, encoding: str | None = None) -> str:
    """Return the text of a side file, such as a word list, and record it as an input of the run."""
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
        raise InputError(error.advice.about(label)) from None


@contextmanager
def opened(path: str | Path) -> Iterator[BinaryIO]:
    """Open a file for reading bytes, and turn the system's errors into refusals."""
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (making a Path costs as much as reading a small file)
            yield file
    except OSError as error:
        raise InputError(cannot_open(error)) from None


def read_bytes(path: str | Path, limit: int = FILE_BYTES) -> bytes:
    """Return a file's bytes, or refuse it if it has more than `limit`."""
    with opened(path) as file:
        check_size(os.fstat(file.fileno()).st_size, limit)
        return file.read()


def cannot_open(error: OSError) -> Advice:
    """Explain why the system would not open a file."""
    return Advice(f"It cannot be opened ({error.strerror}).", "Check its name and its permissions.")


def decode(data: bytes, encoding: str | None = None) -> tuple[str, str]:
    """Return the text without any byte-order mark, and the name of its encoding, given or detected."""
    encoding = encoding or _detected(data)
    try:
        return data.decode(encoding).removeprefix("\ufeff"), encoding
    except UnicodeError as error:
        where = f" at byte {error.start:,}" if isinstance(error, UnicodeDecodeError) else ""
        raise InputError(
            f"It is not valid {encoding}{where}.",
            Phrase("Name the right {}, or save it as UTF-8.", _ENCODING),
        ) from None


def _detected(data: bytes) -> str:
    import chardet

    with _DETECTING:
        # By default chardet reads only the start, and a novel's first accent may come late.
        # What calls itself Latin-1 is Windows-1252, as browsers know. Plain ASCII keeps its name.
        encoding = chardet.detect(
            data, max_bytes=max(len(data), 1), compat_names=False, prefer_superset=not data.isascii()
        )["encoding"]
    if encoding is None:
        raise InputError(
            "It holds binary data, not text.", Phrase("Check its extension, or name its {}.", _ENCODING)
        )
    if not encoding.startswith(("utf", "ascii")):
        _refuse_broken_utf8(data)
    return encoding


def _refuse_broken_utf8(data: bytes) -> None:
    """Refuse UTF-8 with a stray byte. It would pass for a code page, and be garbled unnoticed."""
    lenient = data.decode("utf-8", "replace")
    broken = lenient.count("\ufffd")
    sound = len(lenient) - len(lenient.encode("ascii", "ignore")) - broken
    if sound > broken > 0:  # in a real code page, few characters pass for UTF-8 by chance
        line = lenient.count("\n", 0, lenient.index("\ufffd")) + 1
        raise InputError(
            f"It is UTF-8, except for a character in another encoding on line {line:,}.",
            Phrase("Mend that in an editor and save the file as UTF-8, or name its true {}.", _ENCODING),
        )


def check_encoding(encoding: str | None) -> None:
    """Refuse an encoding that Python does not know."""
    try:
        "a".encode(encoding or "utf-8")
    except (LookupError, ValueError, TypeError):
        raise InputError(
            f"Unknown encoding '{encoding}'.", "Use a name such as utf-8, cp1252 or koi8-r."
        ) from None

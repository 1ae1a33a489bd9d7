"""Setting up the process, and turning whatever ends it into a plain message and an exit status."""

import atexit
import errno
import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn, TextIO

from stylome.advice import COMMAND_LINE, worded
from stylome.errors import InputError

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
_NOT_OUR_FAULT, _OUR_FAULT = 2, 1


def prepare_process() -> None:
    """Guard the standard streams, and make the settings that suit a short run."""
    sys.stdout, sys.stderr = _Guarded(sys.stdout, essential=True), _Guarded(sys.stderr, essential=False)
    # Our own threads keep the cores busy, and BLAS's would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make a million objects that live to the end. Walking them again and again, and once more at
    # exit, would take a fifth of a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


@contextmanager
def reporting_errors() -> Iterator[None]:
    """Tell refused input and faults of the machine from faults in stylome, and exit accordingly."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()  # at exit it would be too late to report a failure
    except InputError as error:
        _fail(f"Error: {worded(error.advice, COMMAND_LINE)}", _NOT_OUR_FAULT)
    except MemoryError:
        message = "Error: this machine has too little memory for the job. Use fewer texts or features."
        _fail(message, _NOT_OUR_FAULT)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            _fail(f"Error: a disk is full ({error.strerror}). Free some space.", _NOT_OUR_FAULT)
        if os.environ.get("STYLOME_DEBUG"):
            raise
        _fail(f"This is a fault in stylome: {error!r}. Set STYLOME_DEBUG=1 to see where.", _OUR_FAULT)


def _fail(message: str, status: int) -> NoReturn:
    from stylome.report.wording import printable

    print(printable(message), file=sys.stderr)
    sys.exit(status)


class _Guarded:
    """A standard stream whose failures are refusals, or are ignored if it is not `essential`.

    Left as `OSError`, a closed pipe would be caught by Typer or Rich, which exit with status 1 in silence.
    """

    def __init__(self, stream: TextIO | None, *, essential: bool) -> None:
        if isinstance(stream, io.TextIOWrapper):
            if isinstance(
                stream.buffer, io.RawIOBase
            ):  # under `python -u`, a partial write would go unnoticed
                stream = io.TextIOWrapper(
                    io.BufferedWriter(stream.buffer), stream.encoding, line_buffering=True
                )
            stream.reconfigure(errors="replace")  # a console in a legacy code page cannot show every name
        self._stream = stream or io.StringIO()  # there is none if the caller closed it
        self._essential = essential

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._guarding():
            if text != "":  # Click writes nothing to probe a stream, and hides any error
                self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._guarding():
            self._stream.flush()

    @contextmanager
    def _guarding(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # What is still buffered would fail once more at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), self._stream.fileno())
            if not self._essential:
                return
            if isinstance(error, BrokenPipeError):
                raise InputError("Standard output was closed before all was written.") from None
            raise InputError(
                f"Cannot write to standard output: {error.strerror}.",
                "Free some space, or send it elsewhere.",
            ) from None

"""Stopping with a plain message on Ctrl-C. This file loads before that works, so it imports very little."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any, NoReturn

_INTERRUPTED = 130


@contextmanager
def stopping_on_ctrl_c() -> Iterator[None]:
    """Unwind the enclosed code on Ctrl-C, so that it cleans up, and then exit with status 130."""
    pressed = False

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal pressed
        pressed = True
        # A library that is being imported may swallow the exception, or report it as a broken install.
        if _is_importing(frame):
            _stop()
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job ignores the signal
        signal.signal(signal.SIGINT, interrupt)
    sys.unraisablehook = _stop_if_interrupted
    try:
        yield
    except KeyboardInterrupt:
        pressed = True
    finally:
        if pressed:
            _stop()


def _is_importing(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib"):
        frame = frame.f_back
    return frame is not None


def _stop_if_interrupted(unraisable: Any) -> None:
    """Python would print an interrupt that lands in a finaliser or a callback from C, and carry on."""
    if isinstance(unraisable.exc_value, KeyboardInterrupt):
        _stop()
    sys.__unraisablehook__(unraisable)


def _stop() -> NoReturn:
    with suppress(OSError):
        os.write(2, b"Stopped.\n")
    os._exit(_INTERRUPTED)

"""Progress on standard error: a bar in a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from stylome.runtime.context import Listener

_QUIET_SECONDS = 1.0  # quick work shows nothing
_REDRAW_SECONDS, _LOG_SECONDS = 0.1, 5.0
_BAR_WIDTH = 24
_LINE_WIDTH = 78


@contextmanager
def terminal_progress() -> Iterator[Listener]:
    live = sys.stderr.isatty()
    due = time.monotonic() + _QUIET_SECONDS

    def listen(label: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        due = time.monotonic() + (_REDRAW_SECONDS if live else _LOG_SECONDS)
        share = done / max(total, 1)
        line = f"{label} [{'#' * round(share * _BAR_WIDTH):-<{_BAR_WIDTH}}] {share:.0%}"
        print(
            f"\r{line:{_LINE_WIDTH}}" if live else line, end="" if live else "\n", file=sys.stderr, flush=True
        )

    try:
        yield listen
    finally:
        if live:
            print(f"\r{'':{_LINE_WIDTH}}\r", end="", file=sys.stderr, flush=True)

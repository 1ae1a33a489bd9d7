"""Running one analysis for the terminal: progress, warnings, the answer and the saved files."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import stylome
from stylome.advice import COMMAND_LINE, worded, worded_for
from stylome.errors import InputError
from stylome.report.export import as_json
from stylome.report.terminal import show
from stylome.report.wording import printable
from stylome.runtime.context import Listener, running

_EXTENSIONS = (".html", ".svg", ".png", ".pdf", ".csv", ".json")
_OWN_EXTENSIONS = {
    "cluster": (*_EXTENSIONS, ".nwk"),
    "features": (*_EXTENSIONS, ".txt"),
    "embed": (".html", ".csv", ".json", ".npy"),
    "train": (".stylome",),
}
_QUIET_SECONDS = 1.0  # quick work shows nothing
_REDRAW_SECONDS, _LOG_SECONDS = 0.1, 5.0
_BAR_WIDTH = 24
_LINE_WIDTH = 78


@worded_for(COMMAND_LINE)
def run(name: str, arguments: dict[str, Any], outputs: list[Path], json: bool) -> None:
    """Call the named analysis, save its result to `outputs`, and show it."""
    for path in outputs if name != "pan_predict" else ():  # that one writes a folder
        _check_output(path, _OWN_EXTENSIONS.get(name, _EXTENSIONS))
    with _progress() as listener, running(listener=listener) as saving:
        result = getattr(stylome, name)(**arguments)
        for path in outputs:
            result.save(path)
    if json:
        sys.stdout.write(as_json(result.value, result.record))
    else:
        show(result.page(), result.record)
    for warning in [*result.warnings, *saving.warnings]:
        print(f"Warning: {printable(worded(warning))}", file=sys.stderr)
    for path in outputs:
        print(f"Saved {printable(str(path))}", file=sys.stderr)


def _check_output(path: Path, extensions: tuple[str, ...]) -> None:
    """Refuse before the work what would be refused after it."""
    if path.suffix.lower() not in extensions:
        raise InputError(f"{path}: the extension picks the format.", f"Use one of: {', '.join(extensions)}.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.", "Create it first.")


@contextmanager
def _progress() -> Iterator[Listener]:
    """Show progress on standard error: a bar in a terminal, and a line now and then in a log."""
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

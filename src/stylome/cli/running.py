"""Running one analysis for the terminal: progress, warnings, the answer and the saved files."""

import sys
from pathlib import Path
from typing import Any

import stylome
from stylome.cli.progress import terminal_progress
from stylome.errors import InputError
from stylome.report.export import as_json
from stylome.report.terminal import show
from stylome.report.wording import printable
from stylome.runtime.context import running

_EXTENSIONS = (".html", ".svg", ".png", ".pdf", ".csv", ".json")
_OWN_EXTENSIONS = {
    "cluster": (*_EXTENSIONS, ".nwk"),
    "features": (*_EXTENSIONS, ".txt"),
    "train": (".stylome",),
}


def run(name: str, arguments: dict[str, Any], outputs: list[Path], json: bool) -> None:
    for path in outputs if name != "pan_predict" else ():  # that one writes a folder
        _check_output(path, _OWN_EXTENSIONS.get(name, _EXTENSIONS))
    with terminal_progress() as listener, running(listener=listener) as saving:
        result = getattr(stylome, name)(**arguments)
        for path in outputs:
            result.save(path)
    if json:
        sys.stdout.write(as_json(result.value, result.record))
    else:
        show(result.page(), result.record)
    for warning in [*result.warnings, *saving.warnings]:
        print(f"Warning: {printable(warning)}", file=sys.stderr)
    for path in outputs:
        print(f"Saved {printable(str(path))}", file=sys.stderr)


def _check_output(path: Path, extensions: tuple[str, ...]) -> None:
    """Refuse before the work what would be refused after it."""
    if path.suffix.lower() not in extensions:
        raise InputError(f"{path}: the extension picks the format. Use one of: {', '.join(extensions)}.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}. Create it first.")

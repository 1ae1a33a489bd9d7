"""Open the app in the user's browser without showing its secret to anyone else."""

import threading
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

_PAGE = (
    '<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>stylome</title>'
    '<meta http-equiv="refresh" content="0;url={0}"><a href="{0}">Open stylome</a></html>'
)


@contextmanager
def browser_opened(url: str) -> Iterator[None]:
    """Open a private file that leads to the address, since every user can read a browser's arguments."""
    # Ubuntu's browsers are snaps, which can open files only in the visible parts of the home folder.
    place = Path.home() if any(Path("/snap/bin", name).exists() for name in ("firefox", "chromium")) else None
    with ExitStack() as stack:
        with suppress(OSError):  # the printed address still works
            page = Path(
                stack.enter_context(TemporaryDirectory(prefix="stylome-start-", dir=place)), "open.html"
            )
            page.write_text(_PAGE.format(escape(url)), "utf-8")
            threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
        yield

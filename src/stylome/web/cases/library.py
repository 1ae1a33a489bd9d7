"""The folder that holds all the cases, which one process uses at a time."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from stylome.errors import InputError
from stylome.web.cases.folder import PRIVATE, lay_out, not_saved
from stylome.web.cases.record import Case, as_name, now

# The user may name a folder that holds other things too, so only names like these are ever touched.
_CASE = "case-" + "[0-9a-f]" * 16
_SCRATCH = ".stylome-scratch-"


class Library:
    """The cases in one folder. A case's key is the name of its own folder."""

    def __init__(self, path: Path, *, temporary: bool = False) -> None:
        self.path, self.temporary = path, temporary

    def __iter__(self) -> Iterator[str]:
        return (folder.name for folder in self.path.glob(_CASE) if folder.is_dir())

    def create(self, name: str) -> str:
        """Make an empty case, and return its key."""
        with self.scratch() as scratch:
            lay_out(scratch, Case(as_name(name) or "Unnamed case", now()))
            return self.adopt(scratch)

    def adopt(self, folder: Path) -> str:
        """Make a finished folder in the scratch space a case in one step, and return its key."""
        key = f"case-{secrets.token_hex(8)}"
        folder.rename(self.path / key)
        return key

    def delete(self, key: str) -> None:
        """Delete a case. It leaves the list in one step, and after a kill the next start ends the work."""
        with self.scratch() as scratch:
            (self.path / key).rename(scratch / key)

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        """Yield a private folder on the same disk as the cases, and delete what is left in it."""
        try:
            with TemporaryDirectory(prefix=_SCRATCH, dir=self.path, ignore_cleanup_errors=True) as folder:
                yield Path(folder)
        except OSError as error:
            raise not_saved(error) from None


def default_folder() -> Path:
    return user_data_path("stylome", appauthor=False) / "cases"


@contextmanager
def opened_library(folder: Path | None) -> Iterator[Library]:
    """Yield the cases in a folder, which is made if need be. With None, they are deleted on leaving."""
    with ExitStack() as stack:
        if folder is None:
            path = stack.enter_context(TemporaryDirectory(prefix="stylome-", ignore_cleanup_errors=True))
            yield Library(Path(path), temporary=True)
            return
        folder = folder.expanduser().absolute()
        try:
            folder.mkdir(PRIVATE, parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / ".stylome-lock", blocking=False, mode=0o600))
        except Timeout:
            raise InputError(
                f"Another stylome is running with the cases in {folder}.",
                "Open the address that its window shows, or stop it there with Ctrl+C.",
            ) from None
        except OSError as error:
            raise InputError(
                f"Cases cannot be kept in {folder}: {error.strerror}.", "Name another folder."
            ) from None
        for leftover in folder.glob(f"{_SCRATCH}*"):
            shutil.rmtree(leftover, ignore_errors=True)
        yield Library(folder)

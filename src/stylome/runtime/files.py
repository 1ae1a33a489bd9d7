"""Writing files so that none is ever half written, and no input is lost."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from stylome.errors import InputError

_FileId = tuple[int, int]
"""A file's device and inode, which are the same under all its names and links."""


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse an output that would replace an input file, or any file below an input folder.

    A new file may be written anywhere, so the inputs are only looked at if an output exists already.
    """
    existing = {found: path for path in outputs if (found := _file_id(path))}
    if not existing:
        return
    for source in sorted(inputs):  # a folder comes before its files
        if os.path.isdir(source):  # noqa: PTH112 (unlike Path.is_dir, this never raises)
            if path := _first_within(source, existing):
                raise InputError(
                    f"{path} is one of the inputs, as is every file in {source}, and would be lost.",
                    "Save the output outside the corpus.",
                )
        elif (found := _file_id(source)) in existing:
            raise InputError(
                f"{existing[found]} is one of the inputs, and would be lost.", "Give the output another name."
            )


def _file_id(path: str | Path) -> _FileId | None:
    try:
        status = Path(os.path.realpath(path)).stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino


def _first_within(folder: Path, files: Mapping[_FileId, Path]) -> Path | None:
    """Return one of `files` that lies below `folder`, or that a link there leads to."""
    parents = {_file_id(parent): path for path in files.values() for parent in path.resolve().parents}
    for name in _walk(folder):
        if (found := _file_id(name)) and (path := files.get(found) or parents.get(found)):
            return path
    return None


def _walk(folder: Path) -> Iterator[str]:
    """Yield the folder and all that is in it, following links. Hidden folders are named but not entered."""
    yield str(folder)
    entered = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        if (found := _file_id(parent)) in entered:
            folders.clear()
            continue
        entered.add(found)
        yield from (parent + os.sep + name for name in (*folders, *files))
        folders[:] = [name for name in folders if not name.startswith(".")]


@contextmanager
def replacing(path: Path, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` once it is complete, unless it is among `inputs`."""
    check_outputs([path], inputs)
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".stylome-{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if target.is_file():
                shutil.copymode(target, draft)  # a file that the user made private stays so
            yield file
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.", "Choose another place.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def write_folder(folder: Path, files: Mapping[str, str], inputs: Iterable[Path]) -> None:
    """Write text files by their relative names. None takes its place before all are complete."""
    check_outputs([folder / name for name in files], inputs)
    with ExitStack() as drafts:
        for name, text in files.items():
            try:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(
                    f"Cannot make the folder {folder}: {error.strerror}.", "Choose another place."
                ) from None
            with drafts.enter_context(replacing(folder / name)) as file:
                file.write(text.encode())

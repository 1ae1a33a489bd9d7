"""Writing files so that none is ever half written, and no input is lost."""

import secrets
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from stylome.errors import InputError


@contextmanager
def replacing(path: Path, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """Open a file that takes the place of `path` once it is complete, unless `path` is one of `inputs`."""
    if path.exists() and any(source.exists() and path.samefile(source) for source in inputs):
        raise InputError(f"{path} is one of the inputs, and would be lost. Give the output another name.")
    target = path.resolve()
    draft = target.with_name(f".stylome-{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as file:
            if target.is_file():
                shutil.copymode(target, draft)  # a file that the user made private stays so
            yield file
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}. Choose another place.") from None
    finally:
        if draft.exists():
            draft.unlink()


def write_folder(folder: Path, files: Mapping[str, str], inputs: Collection[Path]) -> None:
    """Write text files by their relative names. None takes its place before all are complete."""
    with ExitStack() as drafts:
        for name, text in files.items():
            try:
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(
                    f"Cannot make the folder {folder}: {error.strerror}. Choose another place."
                ) from None
            with drafts.enter_context(replacing(folder / name, inputs)) as file:
                file.write(text.encode())

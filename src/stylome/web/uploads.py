"""The rules for a new file: what it is called, whether there is room, and whether it replaces another."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from stylome.corpus import formats
from stylome.corpus.limits import COLLECTION_BYTES, MB, check_size
from stylome.corpus.sources.contents import split_name
from stylome.errors import InputError
from stylome.report.abridging import clipped
from stylome.report.wording import printable
from stylome.web.cases.record import MOST_TEXTS, Texts, Upload
from stylome.web.loading import SPLIT_THE_CASE, upload_of

_LONGEST_NAME = 1_000
_OF_MANY_TEXTS = {".zip", ".mbox", *formats.TABLES}


def label_of(name: str) -> str:
    """Return an uploaded file's name without empty or relative parts, shortened if it is very long."""
    parts = printable(clipped(name, _LONGEST_NAME)).split("/")
    return "/".join(part for part in parts if part not in ("", ".", "..")) or "unnamed.txt"


def check_room(texts: Texts, size: int) -> None:
    check_size(size)
    held = sum(upload.size for upload in texts.files.values())
    if len(texts.files) >= MOST_TEXTS or held + size > COLLECTION_BYTES:
        limit = f"{MOST_TEXTS:,} files and {COLLECTION_BYTES // MB:,} MB"
        raise InputError(f"The case is full: it holds up to {limit}.", SPLIT_THE_CASE)


def name_for(name: str, upload: Upload, texts: Texts, mendable: Collection[str]) -> str:
    """Return the name to keep a file under. Two single texts may well share one, so both are kept.

    A file of many texts keeps its name and so replaces the older one, as do those in `mendable`.
    """
    stem, suffix = split_name(name)
    if suffix.lower() in _OF_MANY_TEXTS or name in mendable:
        return name
    number = 1
    while name in texts.files and texts.files[name].sha256 != upload.sha256:
        number += 1
        name = f"{stem} ({number}){suffix}"
    return name


def with_file(texts: Texts, name: str, upload: Upload) -> Texts:
    """Put a file under a name. Whatever was removed from an older one there comes back."""
    return replace(
        texts,
        files={**texts.files, name: upload},
        refused={label: reason for label, reason in texts.refused.items() if label != name},
        removed={key: label for key, label in texts.removed.items() if not upload_of(label, {name: upload})},
    )


def without(
    texts: Texts, removed: Mapping[str, str], files: Collection[str | None], refused: Collection[str] = ()
) -> Texts:
    """Take texts and uploads off the list. Their authors go too, so that no later file inherits one."""
    return Texts(
        files={name: upload for name, upload in texts.files.items() if name not in files},
        refused={name: reason for name, reason in texts.refused.items() if name not in refused},
        removed={**texts.removed, **removed},
        typed={key: name for key, name in texts.typed.items() if key not in removed},
        guessed={key: name for key, name in texts.guessed.items() if key not in removed},
    )

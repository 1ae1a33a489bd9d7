"""A case as one file: a ZIP of its folder. One that is imported may come from anyone."""

from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from stylome.corpus.formats.archives import list_members, read_member
from stylome.corpus.limits import COLLECTION_BYTES, FILE_BYTES, MB, check_size
from stylome.errors import InputError
from stylome.web.cases.cleaning import harmless_download
from stylome.web.cases.folder import RECORD, CaseFolder, lay_out, receive, write
from stylome.web.cases.library import Library
from stylome.web.cases.record import RECORD_BYTES, Case, decoded, encoded, upload_name

SUFFIX = ".stylome-case"
_ANOTHER_COPY = "Export the case again, and import that file."


def export_case(folder: CaseFolder, target: IO[bytes]) -> None:
    """Write a case to a stream. Nothing is packed, so that no limit on unpacking can refuse it later."""
    with folder.lock, ZipFile(target, "w", strict_timestamps=False) as archive:
        archive.writestr(RECORD, encoded(folder.case))
        for name in folder.case.file_names():
            archive.write(folder.path / name, name)
    if target.tell() > COLLECTION_BYTES:
        raise InputError(
            f"The case has over {COLLECTION_BYTES // MB:,} MB, which is the limit for one file.",
            f"Remove some answers, or copy the folder {folder.path}.",
        )


def import_case(library: Library, stream: IO[bytes], size: int) -> str:
    """Add an exported case as a new one, and return its key. If it is refused, nothing of it stays."""
    check_size(size, COLLECTION_BYTES)
    with library.scratch() as arrival, library.scratch() as folder:
        receive(arrival / "case.zip", stream, size)
        read = _reader(arrival / "case.zip")
        case = _as_imported(decoded(read(RECORD, RECORD_BYTES)))
        lay_out(folder, case)
        uploads = {upload_name(upload): upload for upload in case.texts.files.values()}
        for name in case.file_names():  # the ZIP's own names are never used as paths
            content = read(name, FILE_BYTES)
            if name not in uploads:
                content = harmless_download(name, content)
            elif (len(content), sha256(content).hexdigest()) != (uploads[name].size, uploads[name].sha256):
                raise InputError("One of the case's texts has changed since it was added.", _ANOTHER_COPY)
            write(folder / name, content)
        return library.adopt(folder)


def _reader(path: Path) -> Callable[[str, int], bytes]:
    """Return a function that unpacks a member by its name, within a limit."""
    with path.open("rb") as file:
        is_zip = file.read(2) == b"PK"
    numbers = {name: number for number, name, _ in list_members(str(path))} if is_zip else {}
    if RECORD not in numbers:
        raise InputError(
            "This file is not an exported case.",
            f"Choose one that ends in {SUFFIX}. To add texts, start a case first.",
        )

    def read(name: str, limit: int) -> bytes:
        if name not in numbers:
            raise InputError("A part of the case is missing.", _ANOTHER_COPY)
        return read_member(str(path), numbers[name], limit)

    return read


def _as_imported(case: Case) -> Case:
    """Mark the answers, since nothing shows that stylome gave them."""
    return replace(case, answers={key: replace(own, imported=True) for key, own in case.answers.items()})

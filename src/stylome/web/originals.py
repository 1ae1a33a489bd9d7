"""What a stored file holds besides its texts: a table's columns, and the lines that were cut."""

from contextlib import suppress
from email import message_from_bytes, policy
from itertools import islice
from pathlib import Path

from stylome.corpus import formats
from stylome.corpus.document import Document
from stylome.corpus.formats.archives import list_members
from stylome.corpus.formats.columns import TEXT_COLUMNS
from stylome.corpus.formats.decoding import decode, read_bytes
from stylome.corpus.limits import FILE_BYTES
from stylome.corpus.sources.contents import split_name
from stylome.corpus.sources.files import File
from stylome.errors import InputError

_MOST_TABLES = 20
_MOST_LINES = 2_000


def columns_of(name: str, path: Path, encoding: str | None) -> list[str]:
    """Return the columns of a table, or of the tables in a ZIP. Other files have none."""
    files, columns = [File(name, str(path), 0, _suffix(name))], list[str]()
    if _suffix(name) == ".zip":
        with suppress(InputError, OSError):
            files = [
                File(own, str(path), size, _suffix(own), member=i) for i, own, size in list_members(str(path))
            ]
    for file in islice((file for file in files if file.suffix in formats.TABLES), _MOST_TABLES):
        with suppress(InputError):  # the list of texts gives the reason
            for table in formats.tables(file.suffix, file.load(), encoding, TEXT_COLUMNS):
                columns += table.columns
    return list(filter(None, dict.fromkeys(columns)))


def _suffix(name: str) -> str:
    return split_name(name)[1].lower()


def cut_lines(document: Document, text: str) -> list[str]:
    """Return the first lines of a plain text or a single mail that are missing from its read `text`."""
    kept = {line.strip() for line in text.splitlines()}
    lines = (line for line in _original(document).splitlines() if line.strip() and line.strip() not in kept)
    running = " ".join(text.split())
    return [line for line in islice(lines, _MOST_LINES) if " ".join(line.split()) not in running]


def _original(document: Document) -> str:
    source = document.source
    if isinstance(source, File) and source.suffix == ".txt":
        return decode(source.load(), source.encoding)[0]
    if source.path and source.label.lower().endswith(".eml") and ".zip/" not in source.label.lower():
        mail = message_from_bytes(read_bytes(str(source.path), FILE_BYTES), policy=policy.default)
        with suppress(LookupError, ValueError):
            return str(body.get_content()) if (body := mail.get_body(("plain",))) else ""
    return ""

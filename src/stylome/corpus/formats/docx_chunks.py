"""Files that are embedded in a Word document, and that Word shows as part of its text."""

import email
import io
import posixpath
from collections.abc import Callable
from zipfile import ZipFile

from stylome.corpus import formats
from stylome.corpus.formats import Extract
from stylome.corpus.formats.archives import Package
from stylome.corpus.limits import check_size
from stylome.errors import InputError

_DEPTH = 4
_RESAVE = "Open it in Word and save it again, which turns the embedded part into ordinary text."
_BY_OPENING = {b"{\\rtf": ".rtf", b"<": ".html"}


class Chunks:
    """The reader of all the files that one document embeds, which share one limit on their size."""

    def __init__(self, read_docx: Callable[[bytes, "Chunks"], Extract]) -> None:
        self._read_docx = read_docx
        self._depth = self._unpacked = 0

    def read(self, name: str, data: bytes) -> Extract:
        """Extract the text of an embedded file. Its extension may be anything, so its start counts too."""
        suffix, opening = posixpath.splitext(name)[1].lower(), data[:100].lstrip(b"\xef\xbb\xbf \t\r\n")
        if data.startswith(b"PK\x03\x04"):
            return self._document(data)
        if suffix in (".mht", ".mhtml") or opening.lower().startswith(b"mime-version:"):
            return _web_archive(data)
        if suffix not in (".txt", ".htm", ".html", ".xhtml"):
            suffix = next((kind for start, kind in _BY_OPENING.items() if opening.startswith(start)), "")
        if not suffix or b"<pkg:package" in data or b"<w:wordDocument" in data:
            raise InputError(f"It embeds a file of a kind that cannot be read ({name}).", _RESAVE)
        return formats.extract(suffix, data, None)

    def _document(self, data: bytes) -> Extract:
        if self._depth == _DEPTH:
            raise InputError(f"It embeds documents in each other more than {_DEPTH} deep.", _RESAVE)
        Package(data, "DOCX")  # refuses a damaged ZIP
        self._unpacked += sum(info.file_size for info in ZipFile(io.BytesIO(data)).infolist())
        check_size(self._unpacked, verb="embeds documents that unpack to")
        self._depth += 1
        found = self._read_docx(data, self)
        self._depth -= 1
        return found


def _web_archive(data: bytes) -> Extract:
    for part in email.message_from_bytes(data).walk():
        if part.get_content_type() == "text/html" and isinstance(
            page := part.get_payload(decode=True), bytes
        ):
            return formats.extract(".html", page, None)
    raise InputError("It embeds a web archive without a page.", _RESAVE)

"""EPUB: its pages in reading order."""

import posixpath
from urllib.parse import unquote

from stylome.corpus.formats import LOCKED, Extract, damaged, html
from stylome.corpus.formats.archives import Package
from stylome.corpus.formats.safe_xml import parse_xml
from stylome.errors import InputError

_ENCRYPTION = "META-INF/encryption.xml"


def extract(data: bytes, encoding: str | None, marked: bool = False) -> Extract:
    """Extract the text of a book's pages."""
    book = Package(data, "EPUB")
    names, cuts = _reading_order(book)
    if _encrypted(book).intersection(names):
        raise InputError(LOCKED)
    pages = [html.extract(book.read(name), None, marked) for name in names]
    cuts += [what for page in pages for what in page.cuts]
    return Extract("\n\n".join(page.text for page in pages if page.text), None, tuple(dict.fromkeys(cuts)))


def _reading_order(book: Package) -> tuple[list[str], list[str]]:
    """Return the names of the pages of the running text, and what was left out."""
    rootfile = parse_xml(book.read("META-INF/container.xml")).find(".//{*}rootfile[@full-path]")
    if rootfile is None:
        raise damaged("EPUB")
    path = rootfile.get("full-path")
    package = parse_xml(book.read(path))
    items = {item.get("id"): item for item in package.iter("{*}item")}
    names, cuts = [], []
    for reference in package.iter("{*}itemref"):
        item = items.get(reference.get("idref"))
        if item is None:
            raise damaged("EPUB")
        if reference.get("linear") == "no" or "nav" in item.get("properties", "").split():
            cuts.append("pages outside the reading order")
        elif "html" in item.get("media-type", "html"):
            names.append(
                posixpath.normpath(posixpath.join(posixpath.dirname(path), unquote(item.get("href", ""))))
            )
    return list(dict.fromkeys(names)), cuts


def _encrypted(book: Package) -> set[str]:
    """Return the names of the encrypted parts. Books without copy protection often list their fonts."""
    if _ENCRYPTION not in book:
        return set()
    references = parse_xml(book.read(_ENCRYPTION)).iter("{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}

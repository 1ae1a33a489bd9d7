"""OpenDocument text, with tracked changes accepted."""

from stylome.corpus.formats import LOCKED, Extract, damaged
from stylome.corpus.formats.archives import Package
from stylome.corpus.formats.markup import (
    BLOCK,
    IGNORED,
    INLINE,
    NEW_LINE,
    SPACE,
    local_name,
    omitted,
    roles,
    running_text,
)
from stylome.corpus.formats.safe_xml import parse_xml
from stylome.errors import InputError

_MANIFEST = "META-INF/manifest.xml"
_BY_TAG = {
    **roles(BLOCK, "p h"),
    **roles(SPACE, "s tab"),
    **roles(IGNORED, "binary-data desc forms image number object ruby-text script change-info"),
    **roles(omitted("the table of contents"), "table-of-content"),
    **roles(omitted("indexes"), "alphabetical-index bibliography illustration-index table-index user-index"),
    **roles(omitted("hidden text"), "hidden-text"),
    "line-break": NEW_LINE,
    "title": IGNORED,
    "note": omitted("notes"),
    "annotation": omitted("comments"),
    "tracked-changes": omitted("tracked changes"),
}


def extract(data: bytes, encoding: str | None) -> Extract:
    """Extract the body of an OpenDocument text."""
    package = Package(data, "ODT")
    if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
        raise InputError(LOCKED)
    body = parse_xml(package.read("content.xml")).find("{*}body/{*}text")
    if body is None:
        raise damaged("ODT")
    return running_text(body, lambda element: _BY_TAG.get(local_name(element), INLINE))

"""Word documents, with tracked changes accepted."""

from stylome.corpus.formats import Extract, damaged
from stylome.corpus.formats.archives import Package
from stylome.corpus.formats.markup import (
    BLOCK,
    IGNORED,
    INLINE,
    NEW_LINE,
    SPACE,
    Role,
    attribute,
    local_name,
    omitted,
    roles,
    running_text,
)
from stylome.corpus.formats.safe_xml import Element, parse_xml

_BY_TAG = {
    # Fallback repeats a text box for older programs, and rt is the reading above a Japanese word.
    **roles(IGNORED, "pPr rPr sdtPr sectPr tblPr Fallback rt oMath"),
    **roles(omitted("deleted text"), "del moveFrom"),
    **roles(NEW_LINE, "br cr"),
    **roles(SPACE, "tab ptab"),
    "noBreakHyphen": Role(stands_for="-"),
}
_CONTENTS = omitted("the table of contents")
_ELSEWHERE = {
    "footnoteReference": "notes",
    "endnoteReference": "notes",
    "commentReference": "comments",
    "headerReference": "running heads",
    "footerReference": "running heads",
}
"""These point to other parts of the file, which are not read."""


def extract(data: bytes, encoding: str | None) -> Extract:
    """Extract the body of a Word document."""
    package = Package(data, "DOCX")
    body = parse_xml(package.read(_main_part(package))).find("{*}body")
    if body is None:
        raise damaged("DOCX")
    cuts: dict[str, None] = {}
    for element in body.iter():
        tag = local_name(element)
        element.tail = None
        if tag not in ("t", "delText"):  # field codes and the positions of pictures are element text too
            element.text = None
        if tag in _ELSEWHERE:
            cuts[_ELSEWHERE[tag]] = None
    found = running_text(body, _role)
    return Extract(found.text, None, (*found.cuts, *cuts))


def _main_part(package: Package) -> str:
    relationships = parse_xml(package.read("_rels/.rels"))
    targets = (r.get("Target", "") for r in relationships if r.get("Type", "").endswith("/officeDocument"))
    return str(next(targets, "word/document.xml")).lstrip("/")


def _role(element: Element) -> Role:
    tag = local_name(element)
    if tag == "p":
        return _paragraph_role(element)
    if tag == "r" and (hidden := element.find("{*}rPr/{*}vanish")) is not None:
        return INLINE if attribute(hidden, "val") in ("0", "false", "off") else omitted("hidden text")
    if tag == "sdt" and (gallery := element.find("{*}sdtPr/{*}docPartObj/{*}docPartGallery")) is not None:
        return _CONTENTS if attribute(gallery, "val") == "Table of Contents" else INLINE
    return _BY_TAG.get(tag, INLINE)


def _paragraph_role(paragraph: Element) -> Role:
    style = paragraph.find("{*}pPr/{*}pStyle")
    name = "" if style is None else attribute(style, "val")
    return _CONTENTS if name.rstrip("123456789").upper() == "TOC" else BLOCK

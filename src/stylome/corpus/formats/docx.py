"""Word documents, with tracked changes accepted."""

import posixpath
import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from lxml import etree

from stylome.corpus.formats import Extract, damaged
from stylome.corpus.formats.archives import Package
from stylome.corpus.formats.docx_chunks import Chunks
from stylome.corpus.formats.docx_fields import field_roles
from stylome.corpus.formats.markup import (
    BLOCK,
    FLOATING,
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
from stylome.corpus.formats.styles import CONTENTS, HIDDEN, inherited, is_contents_style

_PARAGRAPH_END = "paragraphEnd"
_BY_TAG = {
    # The tag rt holds the reading above a Japanese word.
    **roles(IGNORED, "pPr rPr sdtPr sectPr tblPr rt oMath"),
    **roles(omitted("deleted text"), "del moveFrom"),
    **roles(BLOCK, f"tc {_PARAGRAPH_END}"),
    **roles(NEW_LINE, "br cr"),
    **roles(SPACE, "tab ptab"),
    "noBreakHyphen": Role(stands_for="-"),
    "txbxContent": FLOATING,
}
_ELSEWHERE = {
    "footnoteReference": "notes",
    "endnoteReference": "notes",
    "commentReference": "comments",
    "headerReference": "running heads",
    "footerReference": "running heads",
}
"""These point to other parts of the file, which are not read."""
_WINGDINGS = {"4A": "☺", "4B": "😐", "4C": "☹", "DF": "←", "E0": "→"}
"""Older versions of Word put these symbols in place of typed smileys and arrows."""


def extract(data: bytes, encoding: str | None, marked: bool = False) -> Extract:
    """Extract the body of a Word document."""
    return _read(data, Chunks(_read), marked)


def _read(data: bytes, chunks: Chunks, marked: bool = False) -> Extract:
    package = Package(data, "DOCX")
    main = next(iter(_related(package, "", "officeDocument").values()), "word/document.xml")
    body = parse_xml(package.read(main)).find("{*}body")
    if body is None:
        raise damaged("DOCX")
    cuts = _tidy(body)
    special = field_roles(body) | _repeats(body)
    parts = _related(package, main, "aFChunk")
    for place in body.iter("{*}altChunk"):
        # A part is read once, however often the file points to it.
        if name := parts.pop(attribute(place, "id"), None):
            chunk = chunks.read(name, package.read(name))
            special[place] = Role(enter=False, ends_paragraph=True, stands_for=chunk.text)
            cuts += chunk.cuts
    styles = _Styles([package.read(name) for name in _related(package, main, "styles").values()])
    headings = {p: level for p in body.iter("{*}p") if (level := styles.level(p))} if marked else None
    found = running_text(body, lambda own: special.get(own) or _role(own, styles), headings=headings)
    return replace(found, cuts=tuple(dict.fromkeys((*found.cuts, *cuts))))


def _related(package: Package, part: str, kind: str) -> dict[str, str]:
    """Return the names of the parts of one kind that a part points to, by the ids that it gives them."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    links = parse_xml(package.read(listing)) if listing in package else ()
    targets = {
        link.get("Id", ""): posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/")
        for link in links
        if link.get("Type", "").lower().endswith(f"/{kind.lower()}") and link.get("TargetMode") != "External"
    }
    names = {key: target if target in package else unquote(target) for key, target in targets.items()}
    return {key: name for key, name in names.items() if kind != "styles" or name in package}


def _tidy(body: Element) -> list[str]:
    """Leave only real text in the tree, and mark the ends of paragraphs. Return what lies in other parts."""
    cuts: dict[str, None] = {}
    for element in body.iter():
        tag = local_name(element)
        element.tail = None
        if tag not in ("t", "delText", "instrText"):  # the positions of pictures are element text too
            element.text = None
        if tag in _ELSEWHERE:
            cuts[_ELSEWHERE[tag]] = None
    for paragraph in list(body.iter("{*}p")):
        if not _runs_on(paragraph):
            etree.SubElement(paragraph, _PARAGRAPH_END)
    return list(cuts)


def _runs_on(paragraph: Element) -> bool:
    """Tell whether a paragraph is only the large first letter of the next, or its end was deleted."""
    drop_cap = _value(paragraph, "{*}pPr/{*}framePr", "dropCap") in ("drop", "margin")
    return drop_cap or any(
        paragraph.find(f"{{*}}pPr/{{*}}rPr/{{*}}{tag}") is not None for tag in ("del", "moveFrom")
    )


def _repeats(body: Element) -> dict[Element, Role]:
    """Ignore all but one of the forms in which a file gives an emoji or a text box to different programs."""
    found: dict[Element, Role] = {}
    for forms in body.iter("{*}AlternateContent"):
        chosen = next((form for form in forms if next(form.iter("{*}t", "{*}symEx"), None) is not None), None)
        found |= {form: IGNORED for form in forms if form is not chosen}
    return found


def _value(element: Element, path: str, name: str = "val") -> str:
    found = element.find(path)
    return "" if found is None else attribute(found, name)


def _switch(element: Element, path: str) -> bool | None:
    """Return whether a property is on, or None if it is not set here."""
    found = element.find(path)
    return None if found is None else attribute(found, "val") not in ("0", "false", "off")


def _outline_level(element: Element) -> int | None:
    """Return the level that a paragraph or a style sets, from 1, or 0 for body text. Word counts from 0."""
    stated = _value(element, "{*}pPr/{*}outlineLvl")
    return (int(stated) + 1) % 10 if stated.isdecimal() and len(stated) == 1 else None


def _level_by_name(name: str) -> int:
    heading = re.fullmatch(r"heading ?([1-9])", name.lower())
    return int(heading[1]) if heading else 0


class _Styles:
    """Which styles hide their text, and which are those of headings or of a table of contents."""

    def __init__(self, parts: list[bytes]) -> None:
        styles = {attribute(s, "styleId"): s for part in parts for s in parse_xml(part).iterfind("{*}style")}
        own = {key: on for key, s in styles.items() if (on := _switch(s, "{*}rPr/{*}vanish")) is not None}
        parents = {key: _value(style, "{*}basedOn") for key, style in styles.items()}
        self._hidden = inherited(own, parents)
        # An id is in the language of the program, but the name of a built-in style is always English.
        self._names = {key: _value(style, "{*}name") for key, style in styles.items()}
        named = {key: level for key, name in self._names.items() if (level := _level_by_name(name))}
        stated = {key: n for key, style in styles.items() if (n := _outline_level(style)) is not None}
        self._levels = inherited(named | stated, parents)
        self._of_paragraph: dict[Element, str] = {}

    def level(self, paragraph: Element) -> int:
        """Return the level of a heading, or 0 for any other paragraph."""
        stated, key = _outline_level(paragraph), self._style_of(paragraph)
        return (self._levels.get(key, _level_by_name(key)) or 0) if stated is None else stated

    def is_contents(self, paragraph: Element) -> bool:
        key = self._style_of(paragraph)
        return is_contents_style(self._names.get(key, key))

    def hides(self, run: Element) -> bool:
        hidden = _switch(run, "{*}rPr/{*}vanish")
        if hidden is None and self._hidden:
            hidden = self._hidden.get(_value(run, "{*}rPr/{*}rStyle"))
            if hidden is None:
                hidden = self._hidden.get(self._style_of(next(run.iterancestors("{*}p"), run)))
        return bool(hidden)

    def _style_of(self, paragraph: Element) -> str:
        if paragraph not in self._of_paragraph:  # searching anew for each run would take quadratic time
            self._of_paragraph[paragraph] = _value(paragraph, "{*}pPr/{*}pStyle")
        return self._of_paragraph[paragraph]


def _role(element: Element, styles: _Styles) -> Role:
    tag = local_name(element)
    if tag == "p" and styles.is_contents(element):
        return CONTENTS
    if tag == "r" and styles.hides(element):
        return HIDDEN
    if tag == "sdt" and _value(element, "{*}sdtPr/{*}docPartObj/{*}docPartGallery") == "Table of Contents":
        return CONTENTS
    if tag == "sdt" and _switch(element, "{*}sdtPr/{*}showingPlcHdr"):
        return omitted("placeholders")
    if tag in ("sym", "symEx"):
        return Role(stands_for=_symbol(element))
    return _BY_TAG.get(tag, INLINE)


def _symbol(element: Element) -> str:
    code = attribute(element, "char").upper()
    if local_name(element) == "sym":
        return _WINGDINGS.get(code[-2:], "") if attribute(element, "font") == "Wingdings" else ""
    with suppress(ValueError, OverflowError):
        return chr(int(code, 16)).encode().decode()  # encoding refuses half of a surrogate pair
    return ""

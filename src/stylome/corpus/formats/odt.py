"""OpenDocument text, with tracked changes accepted."""

from lxml import etree

from stylome.corpus.formats import LOCKED, Extract, damaged
from stylome.corpus.formats.archives import Package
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
from stylome.corpus.formats.styles import CONTENTS, HIDDEN, INDEX, inherited, is_contents_style
from stylome.errors import InputError

_MANIFEST = "META-INF/manifest.xml"
_STYLES = "styles.xml"
_BY_TAG = {
    **roles(BLOCK, "p h"),
    **roles(SPACE, "s tab"),
    **roles(IGNORED, "binary-data desc forms image number object ruby-text script change-info"),
    **roles(FLOATING, "text-box custom-shape rect ellipse"),
    **roles(INDEX, "alphabetical-index bibliography illustration-index object-index table-index user-index"),
    "table-of-content": CONTENTS,
    "hidden-text": HIDDEN,
    "line-break": NEW_LINE,
    "title": IGNORED,
    "placeholder": omitted("placeholders"),
    "note": omitted("notes"),
    "annotation": omitted("comments"),
    "tracked-changes": omitted("tracked changes"),
}
_FAMILIES = {"p": "paragraph", "h": "paragraph", "span": "text", "a": "text"}


def extract(data: bytes, encoding: str | None, marked: bool = False) -> Extract:
    """Extract the body of an OpenDocument text."""
    package = Package(data, "ODT")
    if _MANIFEST in package and b"encryption-data" in package.read(_MANIFEST):
        raise InputError(LOCKED)
    content = parse_xml(package.read("content.xml"))
    body = content.find("{*}body/{*}text")
    if body is None:
        raise damaged("ODT")
    # The automatic styles of styles.xml are those of the running heads, and may reuse the body's names.
    named = parse_xml(package.read(_STYLES)).findall("{*}styles/{*}style") if _STYLES in package else []
    by_style = _style_roles([*named, *content.iterfind("{*}automatic-styles/{*}style")])
    cuts = ("deleted text",) * _empty_deletions(body)
    headings = {own: _level(own) for own in body.iter("{*}h")} if marked else None
    found = running_text(body, lambda element: _role(element, by_style), headings=headings)
    return Extract(found.text, None, found.cuts + cuts)


def _level(heading: Element) -> int:
    stated = attribute(heading, "outline-level")
    return int(stated) if stated.isdecimal() and len(stated) < 3 else 1


def _style_roles(styles: list[Element]) -> dict[str, Role | None]:
    """Return the role of each style's text, by the style's family and name."""
    own, parents = {}, {}
    for style in styles:
        family, name = attribute(style, "family"), attribute(style, "name")
        parents[f"{family} {name}"] = f"{family} {attribute(style, 'parent-style-name')}"
        properties = style.find("{*}text-properties")
        if is_contents_style(name.replace("_20_", " ")):
            own[f"{family} {name}"] = CONTENTS
        elif properties is not None and (display := attribute(properties, "display")):
            own[f"{family} {name}"] = HIDDEN if display == "none" else INLINE
    return inherited(own, parents)


def _empty_deletions(body: Element) -> bool:
    """Remove the deleted text that stays in place between two marks, and tell whether there was any."""
    regions = body.iterfind("{*}tracked-changes/{*}changed-region")
    deleted = {attribute(region, "id") for region in regions if region.find("{*}deletion") is not None}
    deleted &= {attribute(end, "change-id") for end in body.iter("{*}change-end")}
    inside: set[str] = set()
    for event, element in etree.iterwalk(body, events=("start", "end")) if deleted else ():
        tag = local_name(element)
        if tag == "change-start" and (change := attribute(element, "change-id")) in deleted:
            inside.add(change)
        elif tag == "change-end":
            inside.discard(attribute(element, "change-id"))
        if inside:
            setattr(element, "text" if event == "start" else "tail", None)
    return bool(deleted)


def _role(element: Element, by_style: dict[str, Role | None]) -> Role:
    tag = local_name(element)
    if tag in _FAMILIES:
        role = by_style.get(f"{_FAMILIES[tag]} {attribute(element, 'style-name')}")
        if role and not role.enter:
            return role
    return HIDDEN if _is_hidden(element, tag) else _BY_TAG.get(tag, INLINE)


def _is_hidden(element: Element, tag: str) -> bool:
    """Tell whether a section is hidden, or a field hides its paragraph."""
    if tag == "section":
        return attribute(element, "display") == "none" or attribute(element, "is-hidden") == "true"
    fields = ("{*}hidden-paragraph", "{*}span/{*}hidden-paragraph") if tag in ("p", "h") else ()
    return any(attribute(field, "is-hidden") == "true" for path in fields for field in element.iterfind(path))

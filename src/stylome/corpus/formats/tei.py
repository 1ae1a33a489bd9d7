"""TEI: the body of the text, as an editor would have it read."""

from stylome.corpus.formats import Extract
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.markup import (
    BLOCK,
    IGNORED,
    INLINE,
    NEW_LINE,
    Role,
    local_name,
    omitted,
    roles,
    running_text,
)
from stylome.corpus.formats.safe_xml import Element, parse_xml
from stylome.errors import InputError

_ROOTS = ("TEI", "TEI.2", "teiCorpus", "tei")
_BY_TAG = {
    **roles(BLOCK, "ab body byline cell closer dateline div div1 div2 div3 epigraph head item label lg list"),
    **roles(BLOCK, "opener p postscript row salute signed sp table trailer u"),
    **roles(IGNORED, "facsimile standOff sourceDoc gap desc interp interpGrp index metamark witDetail"),
    **roles(omitted("front and back matter"), "front back"),
    **roles(omitted("stage directions", " "), "stage set castList"),
    **roles(omitted("deleted text"), "del surplus"),
    "teiHeader": omitted("the TEI header"),
    "note": omitted("notes"),
    "speaker": omitted("speakers' names", " "),
    "fw": omitted("running heads"),
    "figure": omitted("captions", " "),
    "l": Role(stands_for="\n"),
    "s": Role(stands_for="\n"),
    "lb": NEW_LINE,
    "space": NEW_LINE,
}
_BREAKS = ("lb", "pb", "cb")
_PREFERRED = ("lem", "corr", "reg", "expan")
_VARIANT = omitted("variant readings")


def extract(data: bytes, encoding: str | None) -> Extract:
    """Extract the body of a file that holds one TEI document."""
    text, encoding = decode(data, encoding)
    root = parse_xml(text)
    if local_name(root) not in _ROOTS:
        raise InputError(f"It is XML with the root <{local_name(root)}>, not TEI.", "Save its text as .txt.")
    if (count := len(root.findall(".//{*}TEI"))) > 1:
        raise InputError(f"It holds {count} TEI documents.", "Save each in a file of its own.")
    for alternatives in root.iter("{*}choice", "{*}app", "{*}subst"):
        _drop_layout(alternatives)
    return running_text(root, _role, encoding)


def _drop_layout(alternatives: Element) -> None:
    """Remove the white space between alternatives, since they may stand inside a word."""
    alternatives.text = None
    for child in alternatives:
        child.tail = None


def _role(element: Element) -> Role:
    tag, parent = local_name(element), element.getparent()
    if tag in _BREAKS and element.get("break") == "no":
        return Role(enter=False, joins=True)
    if parent is not None and local_name(parent) in ("choice", "app") and tag != "note":
        chosen = next(parent.iterchildren(*(f"{{*}}{name}" for name in _PREFERRED)), parent[0])
        return INLINE if element is chosen else _VARIANT
    return _BY_TAG.get(tag, INLINE)

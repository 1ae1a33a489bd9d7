"""TEI's alternatives: of several readings or spellings of one place, only the editor's choice is read."""

from lxml import etree

from stylome.corpus.formats.markup import IGNORED, Role, local_name, omitted
from stylome.corpus.formats.safe_xml import Element

_VARIANT = omitted("variant readings")
_EDITED = {"abbr": "expan", "sic": "corr", "orig": "reg"}
_PREFERRED = ("lem", *_EDITED.values())
_NO_READINGS = ("note", "wit", "witDetail")


def alternative_roles(root: Element) -> dict[Element, Role]:
    """Return the roles of the alternatives that are not read as they stand. Removes layout from the tree."""
    found: dict[Element, Role] = {}
    for group in root.iter("{*}choice", "{*}app", "{*}rdgGrp", "{*}subst"):
        _drop_layout(group)
        if group.get("from") is not None:  # the entry points to words that stand in the text already
            found[group] = _VARIANT
        elif local_name(group) != "subst":
            found |= dict.fromkeys(_rejected(group), _VARIANT)
    for original in root.iter(*(f"{{*}}{tag}" for tag in _EDITED)):
        if local_name(original.getparent()) != "choice":
            found |= _without_choice(original)
    for expansion in root.iter("{*}expan"):
        found |= dict.fromkeys(expansion.iterfind("{*}am"), IGNORED)
        found |= dict.fromkeys(expansion.iterfind("{*}abbr/{*}am"), IGNORED)
        if expansion.find("{*}ex") is not None:
            _drop_indentation(expansion)
        elif (expansion.text or "").strip():
            found |= dict.fromkeys(expansion.iterfind("{*}abbr"), _VARIANT)
    return found


def _drop_layout(group: Element) -> None:
    """Remove all text between alternatives, since they may stand inside a word."""
    group.text = None
    for child in group:
        child.tail = None


def _drop_indentation(expansion: Element) -> None:
    if (expansion.text or "").isspace():
        expansion.text = None
    for child in expansion:
        if (child.tail or "").isspace() and "\n" in child.tail:
            child.tail = None


def _rejected(group: Element) -> list[Element]:
    readings = [child for child in group if local_name(child) not in _NO_READINGS]
    chosen = next(filter(_is_preferred, readings), readings[0] if readings else None)
    return [reading for reading in readings if reading is not chosen]


def _is_preferred(reading: Element) -> bool:
    tag = local_name(reading)
    return any(map(_is_preferred, reading)) if tag == "rdgGrp" else tag in _PREFERRED


def _without_choice(original: Element) -> dict[Element, Role]:
    """Read the older ways to give an edited form: as an attribute, inside the original, or beside it."""
    edited = _EDITED[local_name(original)]
    if form := original.get(edited):
        return {original: omitted(_VARIANT.cut, form)}
    if (inner := original.find(f"{{*}}{edited}")) is not None:
        loose = "".join(filter(None, (original.text, *(child.tail for child in original))))
        etree.SubElement(original, "rejected").text = loose
        _drop_layout(original)
        return {child: _VARIANT for child in original if child is not inner}
    for first, second in ((original, original.getnext()), (original.getprevious(), original)):
        pair = [local_name(element) for element in (first, second) if element is not None]
        if edited in pair and not first.tail:
            return {original: _VARIANT}
    return {}

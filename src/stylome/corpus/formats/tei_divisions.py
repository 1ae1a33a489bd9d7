"""The act, scene, chapter, speaker and form of each part of a TEI text."""

from collections.abc import Iterator, Sequence

from stylome.corpus.formats.division_words import kind_of, number_in, numbered
from stylome.corpus.formats.markup import local_name
from stylome.corpus.formats.safe_xml import Element
from stylome.corpus.formats.sections import Distinct, Labels
from stylome.corpus.formats.tei_speakers import speakers_of

_DIVS = frozenset(["div", *(f"div{depth}" for depth in range(8))])
_AROUND_DIVS = frozenset(["TEI", "text", "group", "body"])  # not front or back, nor a text that is quoted
_FRAMES = ("prologue", "epilogue", "induction")
_FORMS = {"l": "verse", "lg": "verse", "p": "prose", "ab": "prose"}
_FORM_TAGS = [f"{{*}}{tag}" for tag in _FORMS]


def labelled_elements(root: Element) -> dict[Element, Labels]:
    """Return the labels of the elements whose labels differ from those around them."""
    found = _play(root) or _book(root)
    speakers = speakers_of(root)
    for element in root.iter("{*}sp", *_FORM_TAGS):
        around = _labels_around(element, found)
        if element in speakers:
            # A speech takes the form that it opens with, so that most lines need no labels of their own.
            opening = next(element.iterchildren(*_FORM_TAGS), None)
            form = around.form if opening is None else _form(opening)
            found[element] = Labels(*around[:3], speakers[element], form)
        elif (form := _form(element)) != around.form:
            found[element] = Labels(*around[:4], form)
    return found


def _labels_around(element: Element, found: dict[Element, Labels]) -> Labels:
    while element is not None and element not in found:
        element = element.getparent()
    return Labels() if element is None else found[element]


def _form(element: Element) -> str:
    tag = local_name(element)
    # The Folger's own files put verse in this neutral block too, and say so at the start of each line.
    if tag == "ab" and (line := element.find("{*}milestone[@ana]")) is not None:
        return "prose" if "prose" in line.get("ana") else "verse"
    return _FORMS[tag]


def _children(parent: Element) -> Iterator[Element]:
    """Yield the outermost divisions of the running text below an element."""
    for child in parent:
        if (tag := local_name(child)) in _DIVS:
            yield child
        elif tag in _AROUND_DIVS:
            yield from _children(child)


def _heading(div: Element) -> str:
    head = div.find("{*}head")
    return "" if head is None else " ".join("".join(head.itertext()).split())


def _kind(div: Element) -> str:
    """Return what a division is by its type. One that has none is known by its heading."""
    stated = f"{div.get('type', '')} {div.get('subtype', '')}"
    return kind_of(stated) if stated.strip() else kind_of(_heading(div))


def _outermost(parent: Element, kinds: Sequence[str]) -> Iterator[Element]:
    for div in _children(parent):
        if _kind(div) in kinds:
            yield div
        else:
            yield from _outermost(div, kinds)


def _names(divs: Sequence[Element]) -> dict[Element, str]:
    """Name prologues and their like by what they are, and number the others."""
    distinct = Distinct()
    names = {div: distinct(kind) for div in divs if (kind := _kind(div)) in _FRAMES}
    counted = [div for div in divs if div not in names]
    stated = [number_in(div.get("n") or _heading(div)) for div in counted]
    return names | dict(zip(counted, numbered(stated), strict=True))


def _play(root: Element) -> dict[Element, Labels]:
    divs = list(_outermost(root, ("act", "scene", *_FRAMES)))
    acts, scenes = ([div for div in divs if _kind(div) == kind] for kind in ("act", "scene"))
    if not acts and not scenes:
        return {}
    if len(acts) + len(scenes) < len(list(_outermost(root, ("chapter",)))):
        return {}
    if not acts:
        return {div: Labels(scene=name) for div, name in _names(divs).items()}
    found: dict[Element, Labels] = {}
    names = _names([div for div in divs if _kind(div) != "scene"])
    act, beside = "", dict[str, list[Element]]()
    for div in divs:
        if div in names:
            act = names[div]
            found |= _act(div, act)
        else:  # some files put the scenes after their act's heading, not inside the act
            beside.setdefault(act, []).append(div)
    for act, own in beside.items():
        found |= _scenes(own, act)
    for div, act in names.items():
        if act in beside and not div.findall(".//{*}sp"):
            found[div] = Labels(act)
    return found


def _act(div: Element, act: str) -> dict[Element, Labels]:
    """Label an act and its scenes. An act without scenes counts as one scene."""
    scenes = list(_scenes_in(div))
    if len(scenes) < 2 and not any(_kind(scene) == "scene" for scene in scenes):
        return {div: Labels(act, act)}
    found = {div: Labels(act)} | _scenes(scenes, act)
    first = Labels(act, f"{act}.1")
    opening = list(scenes[0].itersiblings(preceding=True))
    # Early printers often give no heading to the first scene.
    if first not in found.values() and any(local_name(own) == "sp" for own in opening):
        found |= dict.fromkeys(opening, first)
    return found


def _scenes_in(act: Element) -> Iterator[Element]:
    """Yield an act's scenes, with those that have no type or the wrong one."""
    for div in _children(act):
        if _kind(div) in ("scene", *_FRAMES):
            yield div
        elif inner := list(_outermost(div, ("scene",))):
            yield from inner
        elif (_kind(div) == "act" or not div.get("type")) and div.find("{*}sp") is not None:
            yield div


def _scenes(divs: Sequence[Element], act: str) -> dict[Element, Labels]:
    return {div: Labels(act, f"{act}.{name}" if act else name) for div, name in _names(divs).items()}


def _book(root: Element) -> dict[Element, Labels]:
    """Label the chapters. Where none is called so, the innermost divisions stand in for them."""
    divs = list(_outermost(root, ("chapter", *_FRAMES)))
    if not any(_kind(div) == "chapter" for div in divs):
        divs = list(_innermost(root))
        if len(divs) < 2 or root.find(".//{*}sp") is not None:
            return {}
    return {div: Labels(chapter=name) for div, name in _names(divs).items()}


def _innermost(parent: Element) -> Iterator[Element]:
    for div in _children(parent):
        yield from list(_innermost(div)) or [div]

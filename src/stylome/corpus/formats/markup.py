"""Safe XML, and the one walk that turns a tree of elements into running text."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html.entities import html5
from typing import Any

from lxml import etree

from stylome.corpus.formats import Extract
from stylome.errors import InputError

Element = Any

_NAMED_ENTITY = re.compile(r"&(\w{2,32};)")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


@dataclass(frozen=True)
class Role:
    """What an element does to the text."""

    enter: bool = True
    """Whether its content is kept."""
    ends_paragraph: bool = False
    stands_for: str = ""
    joins: bool = False
    """It lies inside a word, so the white space around it is only layout."""
    cut: str = ""
    """How to tell the user, if words are left out with it."""


INLINE = Role()
BLOCK = Role(ends_paragraph=True)
IGNORED = Role(enter=False)
NEW_LINE = Role(enter=False, stands_for="\n")
SPACE = Role(enter=False, stands_for=" ")


def omitted(what: str, stands_for: str = "") -> Role:
    return Role(enter=False, cut=what, stands_for=stands_for)


def roles(role: Role, tags: str) -> dict[str, Role]:
    return dict.fromkeys(tags.split(), role)


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    """An attribute in any namespace."""
    return next((str(value) for key, value in element.items() if key.rpartition("}")[2] == name), "")


def parse_xml(content: bytes | str) -> Element:
    """Loads no DTD and no external entity. libxml2 bounds nesting and the growth of internal entities."""
    encoding = None
    if isinstance(content, str):  # already decoded, whatever its declaration says
        content, encoding = _with_plain_entities(without_controls(content)).lstrip().encode(), "utf-8"
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError as error:
        raise refusal(error.msg) from None


def refusal(complaint: str) -> InputError:
    if re.search("depth|amplification|limit|too (long|big)|huge", complaint, re.IGNORECASE):
        return InputError("Its markup is past the limits on nesting and expansion. Save it as plain text.")
    if "Entity" in complaint:
        return InputError(
            f"It uses an entity from outside the file ({complaint}). Write the text in its place."
        )
    return InputError(f"Its XML is damaged ({complaint}). Mend it, or save it again.")


def without_controls(text: str) -> str:
    """XML forbids these, and one stray byte should not cost the whole document."""
    return _FORBIDDEN.sub(lambda control: " " if control[0] in "\x0b\x0c" else "", text)


def _with_plain_entities(text: str) -> str:
    """&mdash; and its like are defined in DTDs, which are never loaded."""
    return _NAMED_ENTITY.sub(
        lambda name: "".join(f"&#{ord(c)};" for c in html5.get(name[1], "")) or name[0], text
    )


def running_text(root: Element, role_of: Callable[[Element], Role], encoding: str | None = None) -> Extract:
    """The text below `root`, with an empty line between paragraphs."""
    paragraphs: list[list[str]] = [[]]
    cuts: dict[str, None] = {}
    joining = False
    for piece in _pieces(root, role_of, cuts):
        if isinstance(piece, str):
            paragraphs[-1].append(piece.lstrip() if joining else piece)
            joining = joining and piece.isspace()
        elif piece.joins:
            _strip_end(paragraphs[-1])
            joining = True
        elif paragraphs[-1]:
            paragraphs.append([])
    texts = ("".join(pieces).strip() for pieces in paragraphs)
    return Extract("\n\n".join(filter(None, texts)), encoding, tuple(cuts))


def _strip_end(pieces: list[str]) -> None:
    while pieces and not pieces[-1].strip():
        pieces.pop()
    if pieces:
        pieces[-1] = pieces[-1].rstrip().removesuffix("-")


def _pieces(root: Element, role_of: Callable[[Element], Role], cuts: dict[str, None]) -> Iterator[str | Role]:
    walk = etree.iterwalk(root, events=("start", "end"))
    open_roles: list[Role] = []
    for event, element in walk:
        if event == "end":
            if (role := open_roles.pop()).ends_paragraph:
                yield role
            if element.tail and open_roles:
                yield element.tail
            continue
        open_roles.append(role := role_of(element))
        if role.ends_paragraph or role.joins:
            yield role
        if role.stands_for:
            yield role.stands_for
        if not role.enter:
            walk.skip_subtree()
            if role.cut and role.cut not in cuts and any(map(str.strip, element.itertext())):
                cuts[role.cut] = None
        elif element.text:
            yield element.text

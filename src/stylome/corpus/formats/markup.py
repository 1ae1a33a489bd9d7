"""Turning a tree of elements into running text, by the role that each format gives each element."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from lxml import etree

from stylome.corpus.formats import Extract
from stylome.corpus.formats.safe_xml import Element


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
    """Return the role of an element that is left out. `what` names it for the user."""
    return Role(enter=False, cut=what, stands_for=stands_for)


def roles(role: Role, tags: str) -> dict[str, Role]:
    """Give one role to each of some tags, which are separated by spaces."""
    return dict.fromkeys(tags.split(), role)


def local_name(element: Element) -> str:
    """Return an element's tag without its namespace."""
    return str(element.tag).rpartition("}")[2]


def attribute(element: Element, name: str) -> str:
    """Return the value of an attribute in any namespace, or ""."""
    return next((str(value) for key, value in element.items() if key.rpartition("}")[2] == name), "")


def running_text(root: Element, role_of: Callable[[Element], Role], encoding: str | None = None) -> Extract:
    """Extract the text below `root`, with an empty line between paragraphs."""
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
    """Yield the text in order, and the roles that end a paragraph or join a word. Adds to `cuts`."""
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

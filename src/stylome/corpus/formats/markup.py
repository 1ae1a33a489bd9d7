"""Turning a tree of elements into running text, by the role that each format gives each element."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from lxml import etree

from stylome.corpus.formats import Extract
from stylome.corpus.formats.safe_xml import Element
from stylome.corpus.formats.zero_width import without_zero_width

MARK = re.compile("\x03([0-9]{1,9})\x04")
"""A number that is left in a text to show its structure. XML forbids the characters around it."""


@dataclass(frozen=True)
class Role:
    """What an element does to the text."""

    enter: bool = True
    """Whether its content is kept."""
    ends_paragraph: bool = False
    stands_for: str = ""
    """The text that is written at its start. White space in this is never taken for layout."""
    joins_previous: bool = False
    """The white space before it is only layout."""
    joins_next: bool = False
    """The white space after it is only layout."""
    floats: bool = False
    """It stands beside its paragraph, as a text box does, and is read after that."""
    cut: str = ""
    """How to tell the user, if words are left out with it."""


INLINE = Role()
BLOCK = Role(ends_paragraph=True)
FLOATING = Role(floats=True)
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


def running_text(
    root: Element,
    role_of: Callable[[Element], Role],
    encoding: str | None = None,
    *,
    sections: Mapping[Element, int] | None = None,
    headings: Mapping[Element, int] | None = None,
) -> Extract:
    """Extract the text below `root`, with an empty line between paragraphs.

    A `MARK` is written wherever the text enters one of `sections` or returns to it, with that section's
    number, or 0 outside all. One is also written after the first line of each of `headings`, with its level.
    """
    cuts: dict[str, None] = {}
    writer = _MarkingWriter(sections or {}, headings or {}) if sections or headings else _Writer()
    text = "\n\n".join(_paragraphs(root, role_of, cuts, writer))
    return without_zero_width(Extract(text, encoding, tuple(cuts)))


class _Writer:
    """The paragraphs that are finished, and the pieces of the one that is being written."""

    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self.floating: list[str] = []
        """The paragraphs that wait for the end of this one."""
        self._pieces: list[str] = []
        self._fixed = 0  # so many pieces keep their white space
        self._joining = False

    def write(self, text: str | None) -> None:
        if text and self._joining:
            text = text.lstrip()
        if text:
            self._pieces.append(text)
            self._joining = False

    def open(self, element: Element, role: Role) -> None:
        if role.ends_paragraph:
            self.end_paragraph()
        if role.joins_previous:
            self._strip_end()
        if role.stands_for:
            self._pieces.append(role.stands_for)
            self._fixed, self._joining = len(self._pieces), False

    def close(self, element: Element, role: Role) -> None:
        if role.joins_next:
            self._strip_end()
            self._joining = True
        if role.ends_paragraph:
            self.end_paragraph()

    def end_paragraph(self) -> None:
        self.paragraphs += filter(None, ("".join(self._pieces).strip(), *self.floating))
        self._pieces, self.floating, self._fixed = [], [], 0

    def _strip_end(self) -> None:
        while len(self._pieces) > self._fixed:
            if last := self._pieces.pop().rstrip():
                self._pieces.append(last)
                self._fixed = len(self._pieces)


class _MarkingWriter(_Writer):
    """Also writes marks, in places where they do not hinder the mending and cutting of the text."""

    def __init__(self, sections: Mapping[Element, int], headings: Mapping[Element, int]) -> None:
        super().__init__()
        self._sections, self._headings = sections, headings
        self._open, self._written, self._level = [0], 0, 0
        self._stand_in = ""

    def write(self, text: str | None) -> None:
        if text and self._open[-1] != self._written and (words := text.lstrip()):
            self._written = self._open[-1]
            mark = f"\x03{self._written}\x04"
            if self._stand_in and self._pieces[-1:] == [self._stand_in]:
                self._pieces[-1] = mark + self._stand_in  # such as a lost letter, which begins the word
            else:
                text = text[: -len(words)] + mark + words
        super().write(text)

    def open(self, element: Element, role: Role) -> None:
        super().open(element, role)
        self._stand_in = role.stands_for.strip()
        if element in self._sections:
            self._open.append(self._sections[element])
        self._level = self._headings.get(element, self._level)

    def close(self, element: Element, role: Role) -> None:
        super().close(element, role)
        if element in self._sections:
            self._open.pop()
        if element in self._headings:
            self._level = 0

    def end_paragraph(self) -> None:
        if self._level and (heading := "".join(self._pieces).strip()):
            first, line_end, rest = heading.partition("\n")
            self._pieces, self._level = [first, f"\x03{self._level}\x04", line_end, rest], 0
        super().end_paragraph()


def _paragraphs(
    root: Element, role_of: Callable[[Element], Role], cuts: dict[str, None], writer: _Writer
) -> list[str]:
    """Return the paragraphs below `root` in reading order. Adds to `cuts`."""
    walk = etree.iterwalk(root, events=("start", "end"))
    open_roles: list[Role] = []
    for event, element in walk:
        if event == "end":
            writer.close(element, open_roles.pop())
            writer.write(element.tail if open_roles else None)
            continue
        open_roles.append(role := role_of(element))
        writer.open(element, role)
        if role.floats and element is not root:
            walk.skip_subtree()
            writer.floating += _paragraphs(element, role_of, cuts, _Writer())
        elif role.enter:
            writer.write(element.text)
        else:
            walk.skip_subtree()
            if role.cut and role.cut not in cuts and any(map(str.strip, element.itertext())):
                cuts[role.cut] = None
    writer.end_paragraph()
    return writer.paragraphs

"""Rich Text Format. striprtf reads the text, once all that a reader would not see is taken out."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import dataclass, replace

from striprtf.striprtf import destinations, rtf_to_text, specialchars

from stylome.corpus.formats import Extract, damaged
from stylome.corpus.formats.styles import HIDDEN, generated_list
from stylome.corpus.formats.zero_width import without_zero_width

_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'[0-9a-fA-F]{2}|\\.|[{}]|[^\\{}]+", re.DOTALL
)
_HIGH_BYTE = re.compile(r"[\x80-\xff]")
# striprtf would print a link's address and a list's bullets, and a bar between cells.
# It skips any group that is marked with \*.
_REWRITES = {"fldinst": r"\*\skipped ", "listtext": r"\*\skipped ", "cell": r"\par ", "nestcell": r"\par "}
_NOT_READ = {"footnote": "notes", "annotation": "comments"}
_CHARACTERS = {"u", *specialchars} - {"par", "sect", "page", "row", "cell", "nestcell"}


def extract(data: bytes, encoding: str | None) -> Extract:
    """Extract the text, without hidden text, deletions, notes, comments or a table of contents."""
    # RTF is ASCII, and names the code page of any other byte itself.
    source = data.removeprefix(BOM_UTF8).strip(b" \t\r\n\0\x1a").decode("latin-1")
    if not (source.startswith("{\\rtf") and source.endswith("}")):
        raise damaged("RTF")
    sieve = _Sieve()
    shown = _HIGH_BYTE.sub(lambda byte: f"\\'{ord(byte[0]):02x}", "".join(map(sieve.passed, _tokens(source))))
    try:
        # A character past U+FFFF comes as two halves.
        text = rtf_to_text(shown, encoding or "cp1252").encode("utf-16", "surrogatepass").decode("utf-16")
    except (ValueError, LookupError, TypeError, OverflowError):
        raise damaged("RTF") from None
    return without_zero_width(Extract(text, None, tuple(sieve.cuts)))


def _tokens(source: str) -> Iterator[re.Match[str]]:
    """Yield the control words, braces and runs of text, and pass over binary data."""
    position = 0
    while token := _TOKEN.match(source, position):
        position = token.end()
        if token["word"] == "bin":
            position += max(0, int(token["number"] or 0))
        else:
            yield token


@dataclass
class _Field:
    cut: str = ""
    """Its name for the user, if it is a generated list."""
    is_named: bool = False


@dataclass
class _Group:
    """The formatting in force, which a pair of braces inherits and ends."""

    hidden: bool = False
    deleted: bool = False
    drop_cap: bool = False
    style: str = ""
    """The last style that was named, such as "cs15"."""
    destination: str = ""
    field: _Field | None = None
    generated: str = ""
    skipped: bool = False
    """Whether striprtf will skip it."""
    shape_is_shown: bool = False
    in_box: bool = False


class _Sieve:
    """A filter of tokens that follows the formatting, and lets only visible text through."""

    def __init__(self) -> None:
        self.cuts: dict[str, None] = {}
        self._groups = [_Group()]
        self._hidden_styles: set[str] = set()
        self._boxes: list[str] = []

    def passed(self, token: re.Match[str]) -> str:
        """Return what striprtf is to see next. It skips text boxes, so they move behind their paragraph."""
        was_in_box = self._groups[-1].in_box
        shown = self._sifted(token)
        group = self._groups[-1]
        if group.in_box:
            self._boxes.append(shown if was_in_box else r"\par ")
            return "" if was_in_box else shown
        if self._boxes and not group.skipped and (shown.rstrip() == r"\par" or len(self._groups) == 1):
            shown, self._boxes = "{" + "".join(self._boxes) + "}" + shown, []
        return shown

    def _sifted(self, token: re.Match[str]) -> str:
        word, group = token["word"], self._groups[-1]
        if token[0] == "{":
            self._groups.append(replace(group))
        elif token[0] == "}":
            del self._groups[max(1, len(self._groups) - 1) :]
        elif word and word not in _CHARACTERS:
            self._follow_format(group, word, token["number"])
            self._follow_destination(group, word)
            return "{}" if word == "par" and group.drop_cap else _REWRITES.get(word, token[0])
        elif token[0] == "\\*":
            group.skipped = True
        elif not self._shows(group, token[0]):
            return ""
        return token[0]

    def _follow_format(self, group: _Group, word: str, number: str | None) -> None:
        if word in ("dropcapli", "pard"):  # a large first letter is a paragraph of its own
            group.drop_cap = word == "dropcapli" and number != "0"
        if word == "v":
            group.hidden = number != "0"
            if group.destination == "stylesheet" and group.hidden:
                self._hidden_styles.add(group.style)
        elif word == "deleted":
            group.deleted = number != "0"
        elif word == "plain":
            group.hidden = group.deleted = False
        elif word in ("s", "cs", "pard"):
            self._set_style(group, f"{word}{number}")
        elif word == "sbasedon" and f"{group.style.rstrip('0123456789')}{number}" in self._hidden_styles:
            self._hidden_styles.add(group.style)

    def _follow_destination(self, group: _Group, word: str) -> None:
        if word in ("shp", "shpgrp"):
            group.shape_is_shown = group.shape_is_shown or not group.skipped
        elif word == "shptxt":
            group.in_box = group.shape_is_shown
        elif word in ("stylesheet", "fldinst"):
            group.destination = word
        elif word == "field":
            group.field = _Field()
        elif word == "fldrslt" and group.field:
            group.generated = group.generated or group.field.cut
        elif word in _NOT_READ:
            self.cuts[_NOT_READ[word]] = None
        group.skipped = group.skipped or word in destinations

    def _set_style(self, group: _Group, style: str) -> None:
        leaves_hidden_style = group.style in self._hidden_styles and not style.startswith("cs")
        group.hidden = style in self._hidden_styles or (group.hidden and not leaves_hidden_style)
        group.style = style

    def _shows(self, group: _Group, text: str) -> bool:
        if group.destination == "fldinst" and group.field and not group.field.is_named and text.strip():
            role = generated_list(text)
            group.field.is_named, group.field.cut = True, role.cut if role else ""
        if group.destination:
            return True
        cut = group.generated or ("deleted text" if group.deleted else HIDDEN.cut if group.hidden else "")
        if cut and text.strip():
            self.cuts[cut] = None
        return not cut

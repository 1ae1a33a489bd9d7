"""The lines that introduce a quotation, such as "On 9 March 2024, Ann <ann@example.org> wrote:"."""

import re
from collections.abc import Sequence

from stylome.corpus.formats.mail import vocabulary
from stylome.corpus.formats.mail.signs import (
    ADDRESS,
    NAMED_ADDRESS,
    PERSONAL,
    ends_sentence,
    has_date,
    has_time,
    is_stamp,
)

_WROTE = re.compile(vocabulary.WROTE, re.IGNORECASE)
_ENDS_IN_WROTE = re.compile(rf"{vocabulary.WROTE}[ :.]*$", re.IGNORECASE)
_YOU_WROTE = re.compile(rf"\b[Yy]ou (?={vocabulary.WROTE})|\bI (?=\w+ \d)")
_QUOTING = re.compile(rf"{vocabulary.QUOTING} ", re.IGNORECASE)
_DASH = "[-_=‐–—]"
_SEPARATOR = re.compile(
    rf"{_DASH}{{2,}}+ ?{vocabulary.EARLIER_MESSAGE}:? ?(?:{_DASH}{{2}}|$)|{vocabulary.EARLIER_MESSAGE} ?:$",
    re.IGNORECASE,
)
_RUN_IN = re.compile(
    rf"(?<!-)-{{4,}}+ ?(?i:{vocabulary.EARLIER_MESSAGE}) ?-{{4,}}+"
    r"|(?P<introduction>\b(?:On|Am|Le|El|Il|Op|Em) (?:\S{1,12} ){0,2}\d[^@]{1,100}+@\S{1,60}+ "
    rf"{vocabulary.WROTE}\s?:)"
)
_DASHED = re.compile(rf"{_DASH}{{2,}}+(.*?[^-_=‐–—]){_DASH}{{2,}}+")
_GROUPWISE = re.compile(r">>> ?[^>].* >>>")
_DATE_FIRST = re.compile(r"\W*+(?:[^\s\d]++\s++){0,4}[^\s\d]*+\d")
_DATE_AND_ADDRESS = re.compile(r"\d{2,4}[/年-]\d{1,2}[/月-]\d{1,4}[^<>]{1,80}<[^<>]+>")
_LABEL = re.compile(r"^[^\W\d]+: |:$")
_NUMBER = re.compile(r"\d+")
_MOST_LINES = 4
_MOST_WORDS = 32


def is_separator(line: str) -> bool:
    """Tell whether a line's shape is "-----Original Message-----" or its like."""
    return bool(_SEPARATOR.match(line) or (_GROUPWISE.fullmatch(line) and has_date(line)))


def set_apart(line: str) -> list[str]:
    """Give a line of its own to a separator or an introduction that has been run into other text."""
    found = _RUN_IN.search(line) if "@" in line or "----" in line else None
    if found is None or line.lstrip().startswith(">"):
        return [line]
    before, after = line[: found.start()], line[found.end() :]
    # A sender may speak of a separator in the middle of a sentence.
    is_real = is_stamp(found[0]) if found["introduction"] else not after.startswith(" ")
    if not is_real or not any(map(str.isalpha, before + after)) or before.lstrip().startswith("-"):
        return [line]
    return [before, found[0], after]


def introduction_to(lines: Sequence[str], last: int, *, marked: bool) -> int | None:
    """Return the first line of the introduction that ends on line `last`, if one does.

    Unless the quotation is `marked`, all that follows will be cut, and so more proof is needed.
    """
    line = lines[last]
    if not (line.endswith((":", "--")) or (line.endswith(">") and ADDRESS.search(line)) or marked):
        return None
    first = _first_line(lines, last)
    for start in dict.fromkeys((first, last)):
        text = " ".join(lines[start : last + 1])
        if len(text.split()) <= _MOST_WORDS and (_is_certain(text) or (marked and _is_likely(text))):
            return start
    return None


def _first_line(lines: Sequence[str], last: int) -> int:
    """Return where a wrapped introduction would begin: on the highest line that supplies a missing part."""
    first = last
    for number in range(last - 1, max(last - _MOST_LINES, -1), -1):
        line, below = lines[number], " ".join(lines[first : last + 1])
        if not line or line.startswith(">") or _LABEL.search(line) or _is_personal(line):
            break
        if ends_sentence(line) and not has_date(line):
            break
        if _supplies(line, below) or (number == first - 1 and _is_fragment(below)):
            first = number
    return first


def _supplies(line: str, below: str) -> bool:
    if has_date(line) and not has_date(below):
        whole = f"{line} {below}"
        begins_one = _DATE_FIRST.match(line) or ADDRESS.search(line) or _WROTE.search(line)
        return bool(begins_one and (has_time(whole) or ADDRESS.search(whole)))
    if ADDRESS.search(below):
        return line.endswith("<")
    return bool(NAMED_ADDRESS.search(line) and (_WROTE.search(line) or not _WROTE.search(below)))


def _is_fragment(text: str) -> bool:
    """Tell whether no introduction could begin as this text does."""
    return bool(_WROTE.match(text) and len(text.split()) < 3) or text.startswith(("<", ">", ":"))


def _is_personal(text: str) -> bool:
    return bool(PERSONAL.search(_YOU_WROTE.sub("", text)))


def _is_certain(text: str) -> bool:
    if dashed := _DASHED.fullmatch(text):
        return _is_dashed_introduction(dashed[1])
    if not text.endswith(":"):
        return bool(_DATE_AND_ADDRESS.fullmatch(text)) and not _is_personal(text)
    named, wrote = NAMED_ADDRESS.search(text), _WROTE.search(text)
    if _is_personal(text):
        return bool(named and wrote and is_stamp(text))  # the word is part of a name
    if not has_date(text):
        if _DATE_FIRST.match(text) and has_time(text) and _ENDS_IN_WROTE.search(text):
            return len(_NUMBER.findall(text)) > 2  # it has a day besides the time, but no year
        return bool(
            (_ENDS_IN_WROTE.search(text) and (text.startswith("--") or ADDRESS.search(text)))
            or (named and _QUOTING.match(text))
        )
    date_first = _DATE_FIRST.match(text)
    if wrote:
        brief = date_first and _ENDS_IN_WROTE.search(text) and len(text.split()) <= 10
        return bool(has_time(text) or ADDRESS.search(text) or brief)
    if named:
        return has_time(text) or bool(date_first and text.rstrip(": ").endswith(">"))
    return bool(date_first and has_time(text) and ADDRESS.search(text))


def _is_likely(text: str) -> bool:
    if _is_personal(text):
        return False
    if not text.endswith(":"):
        if _ENDS_IN_WROTE.search(text):
            return is_stamp(text) or bool(ADDRESS.search(text))
        return is_stamp(text) and bool(NAMED_ADDRESS.search(text)) and not ends_sentence(text)
    if ADDRESS.search(text) or is_stamp(text):
        return True
    words = len(text.split())
    if _WROTE.search(text) or _QUOTING.match(text):
        return words <= 6 or has_date(text) or has_time(text)
    return words <= 8 and has_date(text) and bool(_DATE_FIRST.match(text))


def _is_dashed_introduction(text: str) -> bool:
    """Tell whether the text between two rules is as in "---- On 9 March 2024, Ann wrote ----"."""
    if ADDRESS.search(text) and is_stamp(text):
        return True
    return bool(_WROTE.search(text)) and not _is_personal(text) and (len(text.split()) <= 5 or has_date(text))

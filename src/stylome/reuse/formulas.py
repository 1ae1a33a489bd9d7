"""Greetings, signatures, addresses, links and handles, known by their shape in any language."""

import re
from collections.abc import Iterator

import numpy as np
import regex

from stylome.arrays import Ints
from stylome.text.characters import compose, encode
from stylome.text.tokeniser import tokenise

BEGINS_LINE, ADDRESS, SALUTATION = 1, 2, 4
"""The bits of a word's mark."""

_TAIL = r"[!#-&(-;=?-~]*[\w/]"  # printable ASCII, since some scripts put no space after a link
_ADDRESSES = {
    "://": re.compile(rf"\b[a-z]{{3,5}}://{_TAIL}", re.IGNORECASE | re.ASCII),
    "www.": re.compile(rf"\bwww\.{_TAIL}", re.ASCII),
    ".com": re.compile(rf"(?<![\w.@-])[\w.-]{{2,60}}\.com\b(?:/{_TAIL})?", re.ASCII),
    "@": re.compile(r"(?:(?<![\w.+-])[\w.+-]{1,64})?@\w(?:[\w.-]{0,100}\w)?", re.ASCII),
}
"""Each by a sign that is quicker to look for."""
_LINE_END = re.compile(r"[,，][ \t]*\n")
_LONGEST_SALUTATION, _SALUTATION_WORDS = 32, 4  # characters; words. A wrapped line of prose is longer.
_SIGNATURE_LINES, _SIGNATURE_LINE_WORDS = 6, 12
_LINE = re.compile(r"\s{0,20}([^\n]{1,100})(?:\n|\Z)")
_WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]")
_SENTENCE_END = regex.compile(r"(?:[!?;,…。]|\p{L}{5}\.|\b\p{Ll}+\.)\W*\Z")


def word_marks(text: str) -> Ints:
    """Return a mark for each word of a text: whether it begins a line, and whether it is formulaic."""
    shown = compose(text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text)
    codes = encode(shown)
    starts = tokenise(codes).starts
    marks = np.zeros(len(starts) + 1, np.uint8)
    marks[0] = marks[np.searchsorted(starts, np.flatnonzero(codes == ord("\n")).astype(np.int32))] = (
        BEGINS_LINE
    )
    for kind, spans in ((ADDRESS, _addresses(shown)), (SALUTATION, _salutations(shown))):
        for first, last in np.searchsorted(starts, np.array(list(spans), np.int32).reshape(-1, 2)).tolist():
            marks[first:last] |= kind
    return marks[:-1]


def _addresses(text: str) -> Iterator[tuple[int, int]]:
    for sign, pattern in _ADDRESSES.items():
        if sign in text:
            yield from (found.span() for found in pattern.finditer(text))


def _salutations(text: str) -> Iterator[tuple[int, int]]:
    """Find the short lines that end in a comma, and either open a paragraph or stand above a name."""
    for comma in _LINE_END.finditer(text):
        reach = max(0, comma.start() - _LONGEST_SALUTATION)
        start = text.rfind("\n", reach, comma.start()) + 1
        if start < reach or not 0 < _length(text[start : comma.start()]) <= _SALUTATION_WORDS:
            continue
        end = _signature_end(text, comma.end())
        if end > comma.end() or text[max(0, start - 20) : start].replace(" ", "")[-2:] in ("", "\n\n"):
            yield start, end


def _length(line: str) -> float:
    """Return about how many words a line has. In a script without spaces, a word is two characters."""
    return len(line.split()) + len(_UNSPACED.findall(line)) / 2


def _signature_end(text: str, start: int) -> int:
    for _ in range(_SIGNATURE_LINES):
        line = _LINE.match(text, start)
        if not line or not _is_name_like(line[1]):
            break
        start = line.end()
    return start


def _is_name_like(line: str) -> bool:
    """Tell whether a line could be a name, a title, a firm or a telephone number, and is no sentence."""
    plain = " ".join(word for word in line.split() if not any(sign in word for sign in _ADDRESSES))
    words = _WORD.findall(plain)
    small = sum(word[0].islower() for word in words)
    # Without capitals, only its shortness tells a name from a line of prose.
    longest = _SALUTATION_WORDS if plain.lower() == plain.upper() else _SIGNATURE_LINE_WORDS
    length = _length(" ".join(words))
    return length <= longest and 3 * small <= len(words) and not _SENTENCE_END.search(plain)

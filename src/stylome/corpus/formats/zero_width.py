"""Characters without width, which web pages and editors leave in a text."""

from dataclasses import replace
from typing import Any

import regex

from stylome.corpus.formats import Extract
from stylome.corpus.formats.broken_words import SPACED_LETTER

_SPACE = "\u200b"
_JOINERS = "\u2060\ufeff"  # not U+200C and U+200D, which belong to the spelling of Persian and of emoji
_WORD = regex.compile(rf"{SPACED_LETTER}++(?:\u200b++{SPACED_LETTER}++)*+", regex.V1)
_AFTER_PUNCTUATION = regex.compile(rf"(?<=[,;:.!?])\u200b++(?={SPACED_LETTER})", regex.V1)


def has_zero_width(text: str) -> bool:
    return not text.isascii() and any(character in text for character in _SPACE + _JOINERS)


def without_zero_width(found: Extract) -> Extract:
    """Remove characters without width. A zero-width space between two words becomes a space."""
    text = found.text
    if not has_zero_width(text):
        return found
    for joiner in _JOINERS:
        text = text.replace(joiner, "")
    if _SPACE in text:
        text = _AFTER_PUNCTUATION.sub(" ", _parted(text)).replace(_SPACE, "")
    return replace(found, text=text, cuts=(*found.cuts, "zero-width characters"))


def _parted(text: str) -> str:
    """Part words at zero-width spaces, except where these only let a word wrap, or disguise it."""
    words = set(_WORD.findall(text.lower()))

    def mend(word: Any) -> str:
        parts = [part for part in word[0].split(_SPACE) if part]
        is_one = "".join(parts).lower() in words or all(len(part) == 1 for part in parts)
        return ("" if is_one else " ").join(parts)

    return str(_WORD.sub(mend, text))

"""Words that are broken at line ends, in PDF, TEI and plain text.

A hyphen there is either the printer's or part of a compound. No dictionary is used, so that any language
will do: the rest of the text shows how it spells a word.
"""

import re
from collections import Counter
from dataclasses import replace
from typing import Any

import regex

from stylome.corpus.formats import Extract

SOFT_BREAK = "\xad\n"
"""A line end that is known to lie inside a word."""
HYPHENS = "-\u2010"
BREAK_SIGNS = "\xad¬⸗"
"""Unlike a hyphen, these nearly always mean that the word goes on."""
SPACED_LETTER = r"[[\p{L}\p{M}]--[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]]"
"""A letter of a script that puts spaces between words. The pattern needs `regex.V1`."""

_SIGN = rf"[\{HYPHENS}{BREAK_SIGNS}]"
_LETTERS = f"{SPACED_LETTER}+"
# Polish and Portuguese repeat a compound's hyphen on the next line.
_BREAK = regex.compile(
    rf"(?P<sign>{_SIGN}\xad?)(?P<gap>[ \t]*+[\r\n\f][ \t\r\n\f]*+)(?P<repeated>-?)"
    rf"(?=(?P<second>{_LETTERS})(?P<after>-?))(?<=(?P<before>-?)(?P<first>{_LETTERS}){_SIGN}\xad?\s+-?)",
    regex.V1,
)
_AT_LINE_END = {
    sign: re.compile(rf"{sign}(?<=[^\s-]{sign})(?=\xad?[ \t]*+[\r\n\f])") for sign in HYPHENS + BREAK_SIGNS
}
"""A pattern that starts with one fixed character is many times quicker than `_BREAK`."""
_WORD = regex.compile(r"[\p{L}\p{M}]+")
_COMPOUND = regex.compile(r"[-\u2010⸗](?=([\p{L}\p{M}]+))(?<=([\p{L}\p{M}]+).)")
_UNWRAPPED_LINE = re.compile(r"[^\r\n]{120}")
_CONJUNCTIONS = frozenset("and und oder bzw sowie och og eller és vagy".split())
_RARE = 50  # lines to a break. Print breaks a word on about every tenth line.
_SAMPLE = 9
_SHORTEST_PART = 3


def join_broken_words(found: Extract, only_if_hyphenated: bool = False) -> Extract:
    """Join the words that are broken at line ends. A compound keeps its hyphen.

    With `only_if_hyphenated`, a text is left as it is if it only wraps at a few compounds, or if its writer
    ended a line with a dash. The normaliser reads those correctly, and counting a novel's words is slow.
    """
    text = found.text
    ends = (end for sign, pattern in _AT_LINE_END.items() if sign in text for end in pattern.finditer(text))
    breaks = [broken for end in ends if (broken := _BREAK.match(text, end.start()))]
    if not breaks:
        return found
    rare = len(breaks) * _RARE < text.count("\n")
    typed = all(_UNWRAPPED_LINE.match(text, broken.end()) for broken in breaks)
    if only_if_hyphenated and (rare or typed) and not _seems_hyphenated(text, breaks):
        return found
    joined = _BREAK.sub(_Spelling(text, rare).mended, text)
    return (
        found if joined == text else replace(found, text=joined, cuts=(*found.cuts, "hyphens at line ends"))
    )


def _seems_hyphenated(text: str, breaks: list[Any]) -> bool:
    """Tell whether most of a sample of the broken words stand elsewhere in one piece."""
    if any(broken["sign"] not in HYPHENS for broken in breaks):
        return True
    sample = [(broken["first"], broken["second"]) for broken in breaks[:: len(breaks) // _SAMPLE + 1]]
    return 2 * sum(a + b in text and f"{a}-{b}" not in text for a, b in sample) > len(sample)


class _Spelling:
    """How one text spells its words and compounds, away from the line ends."""

    def __init__(self, text: str, rare: bool) -> None:
        lower = text.lower()
        halves = [(broken["first"], broken["second"]) for broken in _BREAK.finditer(lower)]
        self._words = Counter(_WORD.findall(lower)) - Counter(half for pair in halves for half in pair)
        self._compounds = Counter((first, second) for second, first in _COMPOUND.findall(lower))
        self._heads = {first for first, _ in self._compounds}
        self._tails = {second for _, second in self._compounds}
        votes = [self._evidence(*pair) for pair in halves]
        solid, compound = sum(vote > 0 for vote in votes), sum(vote < 0 for vote in votes)
        self._hyphenated = solid > compound
        self._only_wrapped = compound > 2 * solid + 1 or (rare and not self._hyphenated)

    def mended(self, broken: Any) -> str:
        """Return what should stand in place of a sign and the line end after it."""
        first, second, sign = broken["first"], broken["second"], broken["sign"]
        if sign == "\xad":
            return ""
        evidence, doubtful = self._evidence(first.lower(), second.lower()), sign in HYPHENS
        capital = second[0].isupper() and not first.isupper()
        new_paragraph = broken["gap"].count("\n") > 1 or broken["gap"].count("\r") > 1
        if doubtful and new_paragraph and (broken["repeated"] or not (second[0].islower() or evidence)):
            return str(broken[0])  # a dash ends the paragraph
        if capital or broken["repeated"]:
            return "-"
        if evidence:
            return "" if evidence > 0 else "-"
        if second in _CONJUNCTIONS and "\xad" not in sign:
            return "- "  # as in "pre- and post-war"
        return "-" if doubtful and self._is_like_a_compound(broken) else ""

    def _evidence(self, first: str, second: str) -> int:
        """Return how much more often the text writes two halves as one word than with a hyphen."""
        solid, compound = self._words[first + second], self._compounds[first, second]
        return solid - compound or int(solid > 0)

    def _is_like_a_compound(self, broken: Any) -> bool:
        """Judge a word that the text has nowhere else."""
        first, second = broken["first"].lower(), broken["second"].lower()
        shortest = min(len(first), len(second))
        two_words = first in self._words and second in self._words and shortest >= _SHORTEST_PART
        in_a_chain = bool(broken["before"] or broken["after"])  # as in "mother-in-law"
        if self._hyphenated:
            return two_words and (in_a_chain or first in self._heads or second in self._tails)
        return self._only_wrapped or two_words or in_a_chain

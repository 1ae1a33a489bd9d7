"""The signs that a mail program wrote a line, in any language: dates, times, addresses and rules."""

import re
import unicodedata

_LONGEST = 400
"""No more of a line is looked at, which bounds the time that any pattern can take on it."""

_UNSEEN = re.compile("[\u200b-\u200f\u202a-\u202e\u2066-\u2069\u061c\ufeff*]")
# The years of the Christian, Buddhist and Persian calendars, in any digits.
_YEAR = re.compile(r"(?<![\d:+])\d{4}(?!\d)")
_YEARS = (range(1975, 2100), range(2520, 2620), range(1380, 1450))
_DAY = re.compile(r"(?<![\d:])\d{1,2}(?![\d:])")
_NUMERIC_DATE = re.compile(r"(?<![\d.])\d{1,2}([./-])(?:\d{1,2}|[^\W\d]{3})\1\d\d(?![\d.])")
_TIME = re.compile(r"(?<![\d.:/])(?:\d{1,2}(?::| ?h ?|[時时시] ?)\d\d|\d{1,2}\.\d\d(?:\.\d\d)?(?=[ ,:]|$))")
_SPAN = re.compile(r"\d[:.]\d\d ?(?:[ap]m)? ?(?:-|–|to|bis|à) ?\d{1,2}[:.]\d\d", re.IGNORECASE)

# A list's archive writes "ann at example.org", and Lotus Notes "Ann Lee/Sales/Pond@Pond".
ADDRESS = re.compile(r"[\w.]@[\w.]|<[^ <>]+ at [^ <>]+>|\bmailto:")
NAMED_ADDRESS = re.compile(r"[<\[(] ?[^ <>@]+(?:@| at )[^ <>]+ ?[>\])<]")
LINK = re.compile(r"https?://|\bwww\.|\w@\w|\w at [\w-]+\.\w")
RULE = re.compile(r"[-_=~+.,‐–—─━ ]{2,}|[-–—]")
PERSONAL = re.compile(r"\b(?:I|[Ww]e|[Mm]y|[Oo]ur|[Yy]our?|[Pp]lease|[Ii]ch|[Ww]ir|[Jj]e|[Nn]ous)\b(?![.@])")
"""These words are a person's. A program that introduces a quotation has no use for them."""


def shape(line: str) -> str:
    """Return a line without bold stars, marks of direction or indentation, and with plain colons."""
    line = line.strip()
    plain = _UNSEEN.sub("", unicodedata.normalize("NFKC", line[:_LONGEST])).strip()
    return f"{plain[:_LONGEST]}…" if max(len(line), len(plain)) > _LONGEST else plain


def has_date(line: str) -> bool:
    """Tell whether a line gives a day with its year."""
    if any(int(year) in years for year in _YEAR.findall(line) for years in _YEARS):
        return bool(_DAY.search(line))
    return bool(_NUMERIC_DATE.search(line))


def has_time(line: str) -> bool:
    """Tell whether a line gives one time of day. A span, as of a meeting, is none."""
    # 09.03.24 is a date, and 20.10.00 is a time only if a date stands beside it.
    rest = line if _YEAR.search(line) else _NUMERIC_DATE.sub("", line, count=1)
    return bool(_TIME.search(rest)) and not _SPAN.search(line)


def is_stamp(line: str) -> bool:
    """Tell whether a line gives both a date and a time."""
    return has_date(line) and has_time(line)


def ends_sentence(line: str) -> bool:
    """Tell whether a line ends as a sentence does. An initial or "p.m." ends none."""
    return line.endswith((".", "!", "?", "。")) and not re.search(r"\b\w\.$", line[-3:])


def any_of(words: str) -> str:
    """Return the pattern for any of some patterns, which are separated by a comma and white space."""
    return "(?:{})".format(re.sub(r",\s+", "|", words))

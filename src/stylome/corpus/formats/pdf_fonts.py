"""Fonts that do not say which letters they draw, so that a PDF looks right and its text is nonsense."""

import regex

_NO_LETTER = r"[[\p{Cc}\p{Co}\p{Cn}\ufffd]--[\t\r\n]]"
# Symbols in a formula stand beside one letter or two, and a bullet is often a private character.
_LOST = regex.compile(rf"{_NO_LETTER}(?:(?<=\p{{L}}{{2}}.)|(?=\p{{Ll}}{{3}})(?<!\p{{Co}}))", regex.V1)
_RUN = regex.compile(r"[^ \t\r\n\xa0]{3,}")
_NUMBER_OR_RULE = regex.compile(
    r"[\p{Sc}(±<>+−]?[\d.,:/%()–-]+|(.)\1++|(?:https?://|www\.).*|[\w.-]++@[\w.-]+"
)
_OTHER_SCRIPT = regex.compile(r"[\p{L}--\p{Latin}]", regex.V1)
_UNREADABLE = regex.compile(_NO_LETTER, regex.V1)
_UNLIKE_A_WORD = regex.compile(
    rf"{_NO_LETTER}|[\p{{S}}#%&@\\{{}}].|.[\\\[\]!\"]\w|\p{{L}}\d\p{{L}}|\p{{Ll}}\p{{Lu}}{{2}}"
    r"|\A\P{L}*+[b-df-hj-np-tv-xzB-DF-HJ-NP-TV-XZ]{2,}+\P{L}*+\Z",
    regex.V1,
)
_FEWEST_CHARACTERS = 30
_MOST_ODD = 0.6


def is_nonsense(page: str) -> bool:
    """Tell whether most of a page is in runs of characters that no language has as words."""
    runs = [run for run in _RUN.findall(page) if not _NUMBER_OR_RULE.fullmatch(run)]
    size = sum(map(len, runs))
    return size >= _FEWEST_CHARACTERS and sum(len(run) for run in runs if _is_odd(run)) > _MOST_ODD * size


def _is_odd(run: str) -> bool:
    if 2 * len(_OTHER_SCRIPT.findall(run)) > len(run):  # it may be a whole line, in a script without spaces
        return 5 * len(_UNREADABLE.findall(run)) > len(run)
    return bool(_UNLIKE_A_WORD.search(run))


def with_losses_shown(page: str) -> str:
    """Put U+FFFD for each glyph in a word that stands for no character, so that the text is flagged."""
    return str(_LOST.sub("\ufffd", page))

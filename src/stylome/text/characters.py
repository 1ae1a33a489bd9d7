"""What each character is, and what it stands for, in a table that kernels can read.

The table is filled as characters are met: describing all of Unicode would take seconds.
"""

import unicodedata
from itertools import groupby
from typing import Any

import numpy as np
import regex

from stylome.arrays import Codes, Ints
from stylome.runtime.jit import kernel

# An entry is the code point that the character stands for, its kind above that, and two flags.
CODE_MASK = 0x1FFFFF
KIND_SHIFT, _KIND_MASK = 24, 0xFF
LETTER, MARK, UNSPACED, DIGIT, SIGN, SPACE, QUOTE, DASH, DOT = range(1, 10)
SETTLED = 1 << 21
"""Set when `compose` would leave the character alone wherever it stands."""
ORDINARY = 1 << 22
"""Set when it is settled, and no rule of normalising looks at its neighbours."""

TABLE = np.zeros((2, 0x110000), np.uint32)
"""Row 0 folds to lower case and row 1 keeps case. Zero marks a character not met yet."""

_KINDS = [
    (SPACE, r"\p{White_Space}"),
    (QUOTE, r"[\p{Quotation_Mark}`´ʼ′″׳״]"),
    (DASH, r"[\p{Dash}─]"),
    (DOT, r"[.…⋯]"),
    (MARK, r"\p{M}"),
    (UNSPACED, r"(?=\p{L})[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"),
    (LETTER, r"\p{L}"),
    (DIGIT, r"\p{N}"),
]
_KIND = regex.compile("|".join(f"({pattern})" for _, pattern in _KINDS))
# Controls, soft hyphens, direction marks, variation selectors, and the stroke that stretches Arabic.
_INVISIBLE = regex.compile(r"(?!\p{White_Space})[\p{Cc}\p{Cf}\p{Cs}\p{Variation_Selector}ـ]")
_COMBINES = regex.compile(r"[\p{M}\u1100-\u11ff]")
_PILE_OF_MARKS = regex.compile(r"\p{M}{32,}")
_SOFT_BREAK = regex.compile(r"\xad\r?\n")
_PRINTABLE = range(32, 127)
_KEPT_WHOLE = "…´″"  # their compatibility forms would lose what typography and quotes need


def encode(text: str) -> Codes:
    """Return the code points of a string."""
    return np.array([text]).view(np.uint32)[: len(text)]  # NumPy's strings are UTF-32


def decode(codes: Codes) -> str:
    """Return the string with these code points."""
    return np.asarray(codes, np.uint32).tobytes().decode("utf-32-le", "surrogatepass")


def lowered(codes: Codes) -> Codes:
    """Return the characters in lower case. They must be in `TABLE` already, as normalised text is."""
    return _field(codes, 0, CODE_MASK)


def kinds_of(codes: Codes) -> Ints:
    """Return each character's kind, such as `LETTER`. The characters must be in `TABLE` already."""
    return _field(codes, KIND_SHIFT, _KIND_MASK)


def _field(codes: Codes, shift: int, mask: int) -> Codes:
    fields = codes.astype(np.uint32)
    _look_up(fields, TABLE[0], shift, mask)
    return fields


@kernel
def _look_up(codes: Codes, table: Codes, shift: int, mask: int) -> None:
    """Overwrite `codes` with a field of their table entries. NumPy would first copy them to 64 bits."""
    for i in range(len(codes)):
        codes[i] = table[codes[i]] >> shift & mask


def compose(text: str) -> str:
    """Remove invisible characters, expand ligatures and compose accents.

    The text looks as it did. Afterwards `TABLE` describes each of its characters.
    """
    unsettled = [character for character in learn(encode(text)) if not TABLE[0, ord(character)] & SETTLED]
    if not unsettled:
        return text
    if "\xad" in unsettled:
        text = _SOFT_BREAK.sub("", text)
    for character in unsettled:
        text = text.replace(character, _plain_form(character))
    if any(_COMBINES.search(_plain_form(character)) for character in unsettled):
        text = _PILE_OF_MARKS.sub(_in_canonical_order, _with_plain_bases(text))
    text = unicodedata.normalize("NFC", text)
    learn(encode(text))
    return text


def _with_plain_bases(text: str) -> str:
    """Replace letters by their plain forms, since accents compose only with those."""
    for character in filter(str.isalpha, learn(encode(text))):
        text = text.replace(character, _plain_form(character))
    return text


def _in_canonical_order(pile: Any) -> str:
    """Sort a run of combining marks as NFC would. `unicodedata` sorts by insertion, in quadratic time."""
    runs = groupby(pile[0], lambda mark: unicodedata.combining(mark) > 0)
    return "".join("".join(sorted(run, key=unicodedata.combining)) for _, run in runs)


def learn(codes: Codes) -> list[str]:
    """Enter these characters in the table, and return those that are not printable ASCII, each once."""
    others = codes[(codes < _PRINTABLE.start) | (codes >= _PRINTABLE.stop)]
    # Counting is quicker than sorting, except in a short text, where one emoji would cost 128,000 bins.
    met = np.unique(others) if len(others) < 4_096 else np.flatnonzero(np.bincount(others))
    for code in met[TABLE[0, met] == 0]:
        _enter(code)
    return [chr(code) for code in met]


def _enter(code: int) -> None:
    lower, cased = _entries(chr(code))
    for stands_for in {lower & CODE_MASK, cased & CODE_MASK} - {code}:
        if not TABLE[0, stands_for]:
            _enter(stands_for)
    TABLE[1, code] = cased
    TABLE[0, code] = lower  # last, since other threads take it as the sign that all is there


def _plain_form(character: str) -> str:
    if _INVISIBLE.match(character):
        return ""
    if character in _KEPT_WHOLE:
        return character
    return str(_INVISIBLE.sub("", unicodedata.normalize("NFKC", character)))


def _entries(character: str) -> tuple[int, int]:
    """Return a character's entries for the two rows of `TABLE`."""
    plain = _plain_form(character)
    settled = len(plain) == 1 and not _COMBINES.match(plain)
    stands_for = plain if len(plain) == 1 else character
    found = _KIND.match(stands_for)
    kind = _KINDS[found.lastindex - 1][0] if found else SIGN
    if kind == SPACE:
        stands_for = " "
    ordinary = settled and kind in (LETTER, DIGIT, SIGN, SPACE) and character != "Σ"
    flags = kind << KIND_SHIFT | SETTLED * settled | ORDINARY * ordinary
    return flags | ord(stands_for.lower()[0]), flags | ord(stands_for)


for _code in (*range(128), *map(ord, "…–ς")):
    _enter(_code)

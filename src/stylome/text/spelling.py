"""Folding the spellings that printers and editions vary, so that "haue", "have" and "hauee" are one word.

Accents go, u and v are one letter, as are i, j and y, c and k, and s and z. A doubled letter counts once, and
a final e is dropped. Some different words fall together too, which costs less than it gains.
"""

import unicodedata

import numpy as np

from stylome.arrays import Codes, Ints
from stylome.runtime.jit import kernel
from stylome.text.tokeniser import Spans

_VARIANTS = dict(zip("vjykzßæœςѣіѳ", "uiicsseeσеиф", strict=True))
_SILENT = "ъ"
_FOLDED_CODES = 0x2000  # Latin, Greek and Cyrillic lie below this
_E, _V, _W = map(ord, "evw")


def _plain_letter(code: int) -> int:
    letter = unicodedata.normalize("NFD", chr(code))[0]
    return 0 if letter in _SILENT else ord(_VARIANTS.get(letter, letter))


_LETTERS = np.array([_plain_letter(code) for code in range(_FOLDED_CODES)], np.uint32)


def folded(words: Spans) -> Spans:
    """Return lower-case words in their folded spelling."""
    codes = np.empty(int((words.ends - words.starts).sum()), np.uint32)
    bounds = np.zeros(words.size + 1, np.int32)
    _fold(*words, _LETTERS, codes, bounds)
    return Spans(codes, bounds[:-1], bounds[1:])


@kernel
def _fold(source: Codes, starts: Ints, ends: Ints, letters: Codes, codes: Codes, bounds: Ints) -> None:
    size = 0
    for word in range(len(starts)):
        first = size
        for at in range(starts[word], ends[word]):
            letter = letters[source[at]] if source[at] < len(letters) else source[at]
            if size > first and source[at] == _V and source[at - 1] == _V:
                codes[size - 1] = _W
            elif size == first or (letter != 0 and letter != codes[size - 1]):
                codes[size] = letter
                size += 1
        if size - first > 2 and codes[size - 1] == _E:
            size -= 1
        bounds[word + 1] = size

"""Making a text independent of how it was typed, wrapped and saved.

A run of white space is one space. Unless typography is kept, any run of quotes is `'`, of dashes `-`
and of dots `…`. The last two take no spaces, since printers differ on that and lines break at hyphens.
"""

from dataclasses import dataclass

import numpy as np

from stylome.arrays import Codes, Ints
from stylome.runtime.jit import kernel
from stylome.text.characters import (
    CODE_MASK,
    DASH,
    DIGIT,
    KIND_SHIFT,
    LETTER,
    MARK,
    ORDINARY,
    QUOTE,
    SETTLED,
    SPACE,
    TABLE,
    UNSPACED,
    compose,
    encode,
)

_BLANK, _APOSTROPHE, _HYPHEN, _TYPESET_HYPHEN, _LONG_DASH, _STOP, _ELLIPSIS = map(ord, " '-\u2010–.…")
_OPENING_GUILLEMET, _CLOSING_GUILLEMET, _CAPITAL_SIGMA, _FINAL_SIGMA = map(ord, "«»Σς")
_NO_ORIGINS = np.empty(0, np.int32)


@dataclass(frozen=True)
class Normalising:
    """The settings for normalising. Call it on a text to get the code points of the normal form."""

    keep_case: bool = False
    keep_typography: bool = False
    keep_hyphens: bool = False
    """Tell a hyphen inside a word (`-`) from a dash (`–`)."""

    def __call__(self, text: str) -> Codes:
        codes, complete = self._run(encode(text), SETTLED, _NO_ORIGINS)
        return codes if complete else self._run(encode(compose(text)), 0, _NO_ORIGINS)[0]

    def traced(self, text: str) -> tuple[Codes, str, Ints]:
        """Return the normal form, the text as it is shown, and each normal character's index in that."""
        shown = compose(text)
        origins = np.empty(len(shown), np.int32)
        codes, _ = self._run(encode(shown), 0, origins)
        return codes, shown, origins[: len(codes)]

    def _run(self, source: Codes, required: int, origins: Ints) -> tuple[Codes, bool]:
        """Return the normal form, and whether every character had the flags in `required`."""
        out = np.empty(len(source), np.uint32)
        table = TABLE[int(self.keep_case)]
        flags = (not self.keep_case, self.keep_typography, self.keep_hyphens)
        size = _normalise(source, table, required, *flags, out, origins)
        return out[:size], size >= 0


@kernel
def _normalise(
    source: Codes,
    table: Codes,
    required: int,
    lower: bool,
    keep_typography: bool,
    keep_hyphens: bool,
    out: Codes,
    origins: Ints,
) -> int:
    """Write the normal form to `out` and return its length, or -1 at a character that lacks `required`."""
    size = 0
    last = SPACE  # the kind of the last character written
    gap = False  # white space has been passed since then
    tight = True  # the last character takes no space after it
    unspaced = False  # the last word was in a script without spaces
    padded = False  # inside « French quotes »
    trace = len(origins) > 0
    i, end = 0, np.uint64(len(source))
    while i < len(source):
        entry = int(np.int64(table[source[i]]))
        if entry & required != required:
            return -1
        kind, code = entry >> KIND_SHIFT, entry & CODE_MASK
        if kind == SPACE:
            gap = True
            i += 1
            continue
        following = table[source[i + 1]] >> KIND_SHIFT if i + 1 < len(source) else SPACE
        joins = tight or unspaced
        tight = False
        if kind == LETTER:
            unspaced = False
            if source[i] == _CAPITAL_SIGMA and lower and last <= MARK and not gap:
                code = _FINAL_SIGMA if following > MARK else code
        elif kind == UNSPACED:
            unspaced = joins = True
        elif kind == DIGIT:
            unspaced = False
        elif kind >= QUOTE and not keep_typography:
            repeats = kind == last and (kind != QUOTE or not gap)
            if kind == QUOTE:
                opens = code == _OPENING_GUILLEMET and (gap or joins or last == QUOTE)
                if opens and following == SPACE:
                    padded = tight = True
                elif code == _CLOSING_GUILLEMET and padded:
                    padded, joins, repeats = False, True, last == QUOTE
                code = _APOSTROPHE
            elif kind == DASH:
                inner = (code == _HYPHEN) | (code == _TYPESET_HYPHEN) and last <= MARK and not gap
                inner = inner and i + 1 < len(source) and source[i + 1] != _BLANK
                code = _HYPHEN if inner or not keep_hyphens else _LONG_DASH
                tight = joins = True
            elif repeats or code != _STOP:
                code = _ELLIPSIS
                tight = joins = True
            if repeats:
                size -= 1
                if code == _ELLIPSIS and size > 0 and out[size - 1] == _BLANK:
                    size -= 1
                gap = False
        out[size] = _BLANK
        if trace:
            origins[size] = i - 1
        size += gap and not joins
        out[size] = code
        if trace:
            origins[size] = i
        size += 1
        i += 1
        last, gap = kind, False
        if not (tight or unspaced or trace):
            # Most of a text is ordinary, and is copied without any of the rules above.
            read, written = np.uint64(i), np.uint64(size)
            while read < end:
                ordinary = table[source[read]]
                if not ordinary & ORDINARY:
                    break
                out[written] = ordinary & CODE_MASK
                blank = ordinary & CODE_MASK == _BLANK
                written += np.uint64(not blank & gap)
                read += np.uint64(1)
                gap = blank
            i, size = int(np.int64(read)), int(np.int64(written)) - gap
            last = table[out[size - 1]] >> KIND_SHIFT
    return size

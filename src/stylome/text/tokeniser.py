"""The one tokeniser. A word is a run of letters and combining marks, in any script.

In scripts without spaces each letter, with its marks, is a word, unless `segmented` tokens are asked for.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import regex

from stylome.advice import Option, Phrase
from stylome.arrays import Codes, Flags, Ints, bounds_of, ranges
from stylome.errors import InputError, check_choice
from stylome.runtime.jit import kernel
from stylome.text.characters import (
    DIGIT,
    KIND_SHIFT,
    LETTER,
    MARK,
    SPACE,
    TABLE,
    UNSPACED,
    decode,
    encode,
    kinds_of,
)
from stylome.text.normalising import Normalising

_BLANK = ord(" ")
_PART_CHARACTERS = 400_000
_BEFORE_WORD = regex.compile(r" \p{Ll}")  # some letters without case combine with what comes before
_KINDS = 16
_UNSPACED_MARK = _KINDS - 1


class Spans(NamedTuple):
    """Tokens or n-grams as slices of one array of symbols: span i is `codes[starts[i]:ends[i]]`."""

    codes: Codes
    starts: Ints
    ends: Ints

    @property
    def size(self) -> int:
        return len(self.starts)

    def kinds(self) -> Ints:
        """Return the kind of each span's first character, such as `LETTER`."""
        return kinds_of(self.codes.take(self.starts))

    def taken(self, chosen: Ints) -> "Spans":
        """Return the spans at these indices, with a copy of only their own symbols."""
        lengths = self.ends[chosen] - self.starts[chosen]
        bounds = bounds_of(lengths).astype(np.int32)
        return Spans(self.codes[ranges(self.starts[chosen], lengths)], bounds[:-1], bounds[1:])

    def strings(self) -> list[str]:
        """Return each span as a string."""
        text = decode(self.codes)
        return [text[start:end] for start, end in zip(self.starts.tolist(), self.ends.tolist(), strict=True)]

    @classmethod
    def of(cls, strings: list[str]) -> "Spans":
        """Make a span of each string."""
        bounds = bounds_of([len(string) for string in strings]).astype(np.int32)
        return cls(encode("".join(strings)), bounds[:-1], bounds[1:])

    @classmethod
    def stacked(cls, parts: Sequence["Spans"]) -> tuple["Spans", Ints]:
        """Concatenate the parts. Also return where each part's spans start, and their total."""
        codes, starts, ends = map(np.concatenate, zip(*parts, strict=True))
        sizes = [len(part.starts) for part in parts]
        shifts = np.repeat(bounds_of([len(part.codes) for part in parts])[:-1].astype(np.int32), sizes)
        return cls(codes, starts + shifts, ends + shifts), bounds_of(sizes)


def _boundaries(signs: bool) -> Ints:
    """Tabulate, for each kind of character after each other: 1 if a token starts, plus 2 if one ends."""
    kinds = np.arange(_KINDS)
    in_token = (kinds <= UNSPACED) | (kinds == _UNSPACED_MARK) | (signs & (kinds != SPACE))
    continues = np.zeros((_KINDS, _KINDS), bool)
    continues[LETTER, LETTER] = continues[DIGIT, DIGIT] = continues[:, _UNSPACED_MARK] = True
    return np.ravel((in_token[None, :] + 2 * in_token[:, None]) * ~continues).astype(np.uint8)


_BOUNDARIES = (_boundaries(signs=False), _boundaries(signs=True))


def tokenise(codes: Codes, *, signs: bool = False) -> Spans:
    """Return the words of a normalised text. With `signs`, numbers and punctuation marks are tokens too."""
    starts, ends = np.empty(len(codes) + 1, np.int32), np.empty(len(codes) + 1, np.int32)
    size = _find_tokens(codes, TABLE[0], _BOUNDARIES[signs], starts, ends)
    return Spans(codes, starts[:size], ends[:size])


@kernel
def _find_tokens(codes: Codes, table: Codes, boundaries: Ints, starts: Ints, ends: Ints) -> int:
    """Fill `starts` and `ends`, and return the number of tokens."""
    started = ended = np.uint64(0)
    last = np.uint64(SPACE)
    for i, code in enumerate(codes):
        kind = np.uint64(table[code] >> KIND_SHIFT)
        if kind == np.uint64(MARK):
            kind = np.uint64(_UNSPACED_MARK if last == UNSPACED or last == _UNSPACED_MARK else LETTER)
        # Always written, and then kept or not: a branch on where words end would be mispredicted.
        boundary = boundaries[last * np.uint64(_KINDS) + kind]
        starts[started] = ends[ended] = i
        started += np.uint64(boundary & 1)
        ended += np.uint64(boundary >> 1)
        last = kind
    ends[ended] = len(codes)
    return int(started)


def _joined(words: Spans, to_next: Flags) -> Spans:
    """Join each word that is flagged to the one after it."""
    return Spans(
        words.codes,
        words.starts[np.r_[True, ~to_next][: words.size]],
        words.ends[np.r_[~to_next, True][: words.size]],
    )


def _contracted_words(text: str) -> Spans:
    """Return words with their inner apostrophes and hyphens."""
    words = tokenise(Normalising(keep_hyphens=True)(text))
    between = words.ends[:-1]
    spaced_script = words.kinds() != UNSPACED
    joins = (words.starts[1:] == between + 1) & np.isin(words.codes[between], encode("'-"))
    return _joined(words, joins & spaced_script[1:] & spaced_script[:-1])


# French and Italian elide these before a vowel, and older English "the" and "to".
_ELIDED = "[cdjlmnst]|th|qu|jusqu|lorsqu|puisqu|quoiqu|un|all|dall|dell|nell|sull|quell|quest"
_AFTER_ELISION = regex.compile(rf"'(?<=\b(?:{_ELIDED})')(?=[aeiouhàâäéèêëìîïòôöùûüæœ])")
# Any other apostrophe at the edge of a word is taken for a quotation mark.
_OPENS_WORD = regex.compile(r"'(?=(?:em|tis|twas|twere|twill|twould|twixt|tween|gainst|ll|re|ve|[dmnst])\b)")
_CLOSES_WORD = regex.compile(
    r"'(?:(?<=\bth')|(?<=(?<!')\b(?:[ot]|ha|wi)')(?= \p{L})|(?<=(?<!')\bi')(?= th| faith))"
)


def _whole_words(text: str) -> Spans:
    """Return words as a reader sees them: don't, o'er, 'tis and i'th', but l' and homme, and no th of 4th."""
    codes, starts, ends = words = _contracted_words(text)
    own = (starts == 0) | (kinds_of(codes[starts - 1]) != DIGIT) | (words.kinds() == UNSPACED)
    starts, ends, normal = starts[own], ends[own], decode(codes)
    cuts, opening, closing = (
        np.fromiter((found.end() for found in pattern.finditer(normal)), np.int32)
        for pattern in (_AFTER_ELISION, _OPENS_WORD, _CLOSES_WORD)
    )
    # A cut may lie in a word that was dropped.
    cuts = cuts[np.searchsorted(starts, cuts) > np.searchsorted(ends, cuts, "right")]
    closing = np.setdiff1d(closing, opening)
    starts, ends = starts - np.isin(starts, opening), ends + np.isin(ends + 1, closing)
    return Spans(codes, np.sort(np.r_[starts, cuts]), np.sort(np.r_[ends, cuts]))


_STYLO_CONTRACTION = regex.compile(r"(?<=\p{L})'(?=(?:[tsdm]|ll|ve|em|im|re)\b)")
_STYLO_DASH = regex.compile(r"-{2,5}")
_STYLO_TOKEN = regex.compile(r"-*[\p{L}\p{M}^][\p{L}\p{M}^-]*")


def _stylo_words(text: str) -> Spans:
    """Return the tokens of stylo's default, English.all, which normalises nothing but case."""
    marked = _STYLO_CONTRACTION.sub("^", text.lower())
    return Spans.of(_STYLO_TOKEN.findall(_STYLO_DASH.sub(" ", marked)))


def _segmented_words(text: str) -> Spans:
    """Return words as `letters` does, with the letters of unspaced scripts joined by a dictionary."""
    try:
        from icu4py.breakers import WordBreaker
    except ImportError:
        raise InputError(
            Phrase("{} needs ICU.", Option("tokens", "segmented")),
            "Install stylome with the extra 'segment'.",
        ) from None
    words = _letter_words(text)
    breaks = np.cumsum([len(piece) for piece in WordBreaker(decode(words.codes), "und")])
    unspaced = words.kinds() == UNSPACED
    touch = (words.starts[1:] == words.ends[:-1]) & unspaced[1:] & unspaced[:-1]
    return _joined(words, touch & ~np.isin(words.starts[1:], breaks))


def _letter_words(text: str) -> Spans:
    return tokenise(Normalising()(text))


TOKENS: dict[str, Callable[[str], Spans]] = {
    "letters": _letter_words,
    "contractions": _contracted_words,
    "whole": _whole_words,
    "stylo": _stylo_words,
    "segmented": _segmented_words,
}


@dataclass(frozen=True)
class Tokeniser:
    """A way to cut texts into words and characters. `tokens` is a key of `TOKENS`."""

    tokens: str = "letters"
    keep_typography: bool = False

    def __post_init__(self) -> None:
        check_choice(Option("tokens"), self.tokens, TOKENS)

    def words(self, text: str) -> Spans:
        """Return the lower-case words of a text."""
        return TOKENS[self.tokens](text)

    def word_starts(self, text: str) -> Ints:
        """Return where each word starts in the normalised text.

        stylo's words are not cut from that, so the nearest rule stands in for them.
        """
        return TOKENS["contractions" if self.tokens == "stylo" else self.tokens](text).starts

    def parts(self, text: str) -> Iterator[str]:
        """Split a text between words, into parts that are small enough for the processor's cache."""
        start = 0
        # A dictionary may join letters across a space.
        while self.tokens != "segmented" and (gap := _BEFORE_WORD.search(text, start + _PART_CHARACTERS)):
            yield text[start : gap.start()]
            start = gap.start()
        yield text[start:]

    def characters(self, text: str) -> Codes:
        """Return the lower-case characters that n-grams are cut from."""
        if self.tokens == "stylo":
            return spaced(self.words(text)).codes
        return Normalising(keep_typography=self.keep_typography)(text)


def spaced(words: Spans) -> Spans:
    """Return the same words with one space between them and nothing else."""
    lengths = words.ends - words.starts
    bounds = bounds_of(lengths + 1).astype(np.int32)
    codes = words.codes.take(ranges(words.starts, lengths + 1)[:-1], mode="clip")
    codes[bounds[1:-1] - 1] = _BLANK
    return Spans(codes, bounds[:-1], bounds[1:] - 1)


def locate(text: str, *, signs: bool = False, words: Spans | None = None) -> tuple[str, Ints, Ints]:
    """Return the text as it is shown, and where in it each of the default tokens starts and ends.

    Other `words` may be given, if they are spans of the normalised text.
    """
    codes, shown, origins = Normalising().traced(text)
    tokens = tokenise(codes, signs=signs) if words is None else words
    return shown, origins[tokens.starts], origins[tokens.ends - 1] + 1

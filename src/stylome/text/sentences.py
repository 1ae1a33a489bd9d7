"""Where sentences end and punctuation marks stand, in any script."""

import unicodedata

import numpy as np
import regex

from stylome.arrays import Codes, Ints
from stylome.text.characters import DIGIT, QUOTE, SIGN, decode, kinds_of
from stylome.text.normalising import Normalising

_TITLES = "Mr|Mrs|Ms|Dr|St|Messrs|Mme|Mlle|Prof|Sr|Sra|Hr"
_END = regex.compile(
    rf"""
    [\p{{Sentence_Terminal}}…;།]
    (?:
        (?<=\.) (?<!(?:\b(?:{_TITLES}|[^\P{{Lu}}I])|\.\p{{L}})\.) (?![\p{{Ll}}\p{{N}}])
      | (?<=…) (?!\p{{Ll}})
      | (?<=\p{{Greek}};)  # the Greek question mark is normalised to a semicolon
      | (?<![.…;])
    )
    (?!'\ \p{{Ll}})  # as in: 'Why?' she asked.
    """,
    regex.VERBOSE,
)


def sentence_bounds(text: str, word_starts: Ints) -> Ints:
    """Return the index of each sentence's first word, followed by the number of words.

    `word_starts` are offsets in the normalised text. The full stop of a title, an initial or a number ends
    no sentence.
    """
    normal = decode(Normalising(keep_case=True)(text))
    ends = np.fromiter((end.start() for end in _END.finditer(normal)), np.int64)
    return np.unique(np.r_[0, np.searchsorted(word_starts, ends), len(word_starts)])


def punctuation_in(codes: Codes) -> Ints:
    """Return the offsets of the punctuation marks in a normalised text.

    Symbols and emoji are none. Neither is the underscore, with which plain-text editions mark italics.
    """
    kinds = kinds_of(codes)
    places = np.flatnonzero(kinds > DIGIT)
    signs = np.unique(codes[kinds == SIGN]).tolist()
    marks = [code for code in signs if unicodedata.category(chr(code))[0] == "P" and chr(code) != "_"]
    return places[(kinds[places] >= QUOTE) | np.isin(codes[places], marks)]

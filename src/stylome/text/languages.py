"""Which scripts a text is written in, and whether two texts are in one language."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import regex

from stylome.text.characters import encode
from stylome.text.normalised import NormalisedText
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary

_WORDS_COMPARED = 1_000
_LEAST_OVERLAP, _ALLOWANCE = 0.42, 1.5
_ENGLISH_WORDS = """the and you that it for with this have are not but my what at your can just his she they
    which from be were would there been or if how when about know get got going out up some then our thou"""
_ENGLISH = Vocabulary.of(Spans.of(_ENGLISH_WORDS.split()))
_OLD_WORDS = """haue loue vp vs vpon vnto euer neuer euery ouer giue leaue selfe againe onely owne thinke
    speake looke finde minde soule feare heare poore keepe seeme meane shee hee mee doe goe bee beene downe"""
_OLD_FORMS, _FEWEST_OLD_FORMS = Vocabulary.of(Spans.of(_OLD_WORDS.split())), 8
_TEXTS_COMPARED, _LEAST_ENGLISH = 25, 0.06


def same_language(one: NormalisedText, other: NormalisedText) -> bool:
    """Tell by a text's words, which recur in another of its language nearly as often as in itself.

    That ratio is above 0.4 for all but a few in a thousand pairs in one language, across genres too, and
    mostly below 0.3 even for Spanish and Italian. Short texts get the benefit of the doubt.
    """
    length = min(len(one), len(other), _WORDS_COMPARED)
    vocabulary = Vocabulary()
    numbers = [vocabulary.add(_spread_words(text, length).words()) for text in (one, other)]
    counts = np.array([np.bincount(row, minlength=len(vocabulary)) for row in numbers])
    in_both, recurring = counts[:, counts.all(axis=0)].sum(), max(counts[counts > 1].sum(), 1)
    return bool(in_both / recurring >= _LEAST_OVERLAP - _ALLOWANCE / np.sqrt(recurring))


def is_english(texts: Sequence[NormalisedText]) -> bool:
    """Tell by some words that are common in every kind of English, text messages too, and in no other tongue.

    They make up a tenth or more of nearly any English text, and under a fiftieth of others.
    """
    some = texts[:: -(-len(texts) // _TEXTS_COMPARED)]
    words = NormalisedText.joined(
        [_spread_words(text, _WORDS_COMPARED // len(some)) for text in some]
    ).words()
    return bool(np.count_nonzero(_ENGLISH.find(words) >= 0) > _LEAST_ENGLISH * words.size)


def in_old_spelling(texts: Sequence[NormalisedText]) -> bool:
    """Tell whether a tenth of the texts or more are English as it was printed before about 1660."""
    some, old = texts[:: -(-len(texts) // _TEXTS_COMPARED)], 0
    for text in some:
        found = _OLD_FORMS.find(_spread_words(text, _WORDS_COMPARED).words())
        old += len(np.unique(found[found >= 0])) >= _FEWEST_OLD_FORMS
    return old >= len(some) / 10 and is_english(texts)


def _spread_words(text: NormalisedText, length: int) -> NormalisedText:
    """Return about `length` words from four places, so that a title page or a motto cannot decide."""
    if len(text) <= length:
        return text
    return NormalisedText.joined(
        [part[: max(1, length // 4)] for part in text.pieces(max(1, len(text) // 4))]
    )


_NAMES = (
    "Latin Cyrillic Greek Arabic Hebrew Armenian Georgian Devanagari Bengali Gurmukhi Gujarati Tamil Telugu "
    "Kannada Malayalam Sinhala Thai Lao Khmer Myanmar Tibetan Ethiopic Hangul Han Hiragana Katakana Coptic "
    "Syriac"
).split()
_SCRIPT = "|".join(rf"(\p{{{name}}})" for name in _NAMES)
_KANA_SHARE = 0.05  # a Chinese text can hold a stray kana


@cache
def _script_of(letter: str) -> str:
    found = regex.match(_SCRIPT, letter)  # compiled here, since that would slow every command's start
    return _NAMES[found.lastindex - 1] if found else "Other"


def script_shares(text: str) -> dict[str, float]:
    """Return each script's share of the text's letters, the largest first.

    Kana with Han count as Japanese.
    """
    if text.isascii():
        return {"Latin": 1.0} if text.lower() != text.upper() else {}
    occurrences = np.bincount(encode(text))
    letters: dict[str, int] = {}
    for code in np.flatnonzero(occurrences).tolist():
        if chr(code).isalpha():
            name = _script_of(chr(code))
            letters[name] = letters.get(name, 0) + int(occurrences[code])
    if letters.get("Hiragana", 0) + letters.get("Katakana", 0) > _KANA_SHARE * letters.get("Han", 0):
        letters["Japanese"] = sum(letters.pop(name, 0) for name in ("Hiragana", "Katakana", "Han"))
    total = sum(letters.values())
    return {name: n / total for name, n in sorted(letters.items(), key=lambda item: -item[1])}

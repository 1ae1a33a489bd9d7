"""Which scripts a text is written in."""

import numpy as np
import regex

from stylome.text.characters import encode

_NAMES = (
    "Latin Cyrillic Greek Arabic Hebrew Armenian Georgian Devanagari Bengali Gurmukhi Gujarati Tamil Telugu "
    "Kannada Malayalam Sinhala Thai Lao Khmer Myanmar Tibetan Ethiopic Hangul Han Hiragana Katakana Coptic "
    "Syriac"
).split()
_SCRIPT = regex.compile("|".join(rf"(\p{{{name}}})" for name in _NAMES))
_KANA_SHARE = 0.05  # a Chinese text can hold a stray kana


def script_shares(text: str) -> dict[str, float]:
    """Each script's share of the text's letters, the largest first. Kana with Han count as Japanese."""
    occurrences = np.bincount(encode(text))
    letters: dict[str, int] = {}
    for code in np.flatnonzero(occurrences).tolist():
        if chr(code).isalpha():
            found = _SCRIPT.match(chr(code))
            name = _NAMES[found.lastindex - 1] if found else "Other"
            letters[name] = letters.get(name, 0) + int(occurrences[code])
    if letters.get("Hiragana", 0) + letters.get("Katakana", 0) > _KANA_SHARE * letters.get("Han", 0):
        letters["Japanese"] = sum(letters.pop(name, 0) for name in ("Hiragana", "Katakana", "Han"))
    total = sum(letters.values())
    return {name: n / total for name, n in sorted(letters.items(), key=lambda item: -item[1])}

"""What early printers did in any language."""

import re
import unicodedata
from collections.abc import Callable

STROKE = "\u0304"
"""Over a vowel, it stands for an m or an n that was left out."""
_FORMS = {
    "ſ": "s",
    "ꝛ": "r",
    "æ": "ae",
    "Æ": "Ae",
    "œ": "oe",
    "Œ": "Oe",
    "ß": "ss",
    "ꝰ": "us",
    "ꝑ": "per",
    "ꝓ": "pro",
}
_FORMS |= {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬅ": "st", "ﬆ": "st", "\u0303": STROKE, "\u0305": STROKE}
_ODD = re.compile(f"[{''.join(_FORMS)}]|[\u0300-\u0302\u0306\u0308]")
_WORD = re.compile(rf"[^\W\d_]+(?:(?:{STROKE}|['’](?=[^\W\d_]))[^\W\d_]*)*")


def plain_letters(text: str) -> str:
    """Write long s and ligatures out, drop accents, and make each abbreviation mark a `STROKE`."""
    return _ODD.sub(lambda found: _FORMS.get(found[0], ""), unicodedata.normalize("NFD", text))


def word_by_word(text: str, fold: Callable[[str], str]) -> str:
    """Replace each word by its folded form, with the capitals that it had. `fold` takes lower case."""
    forms: dict[str, str] = {}

    def form_of(found: re.Match[str]) -> str:
        word = found[0]
        if word not in forms:
            form = fold(word.lower().replace("’", "'"))
            is_shouted = word.isupper() and len(word) > 1
            forms[word] = form.upper() if is_shouted else form.capitalize() if word[0].isupper() else form
        return forms[word]

    return unicodedata.normalize("NFC", _WORD.sub(form_of, text))

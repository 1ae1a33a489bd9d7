"""The words that name the divisions of a play or a book in several languages, and their numbers."""

import re
from collections.abc import Sequence
from functools import lru_cache

_WORDS = {
    "act": """act actus actvs acte akt aufzug atto acto ato jornada bedrijf felvonás dějství näytös akten
        действие акт дія πράξη πραξη 幕""",
    "scene": """scene scena scaena scæna scoena scœna scène szene auftritt escena cena toneel tooneel scen
        jelenet výstup kohtaus явление сцена ява σκηνή 場 场""",
    "chapter": """chapter chap chapitre kapitel capitel capitolo capítulo capitulo capítol capitolul caput
        hoofdstuk kapittel rozdział kapitola fejezet luku poglavje poglavlje глава розділ κεφάλαιο 章 回""",
    "book": """book part volume vol livre partie tome buch teil theil band libro parte livro tomo liber deel
        boek księga część книга часть том 部 卷""",
    "prologue": "prologue prologus prolog prologo prólogo proloog vorspiel пролог",
    "epilogue": "epilogue epilogus epilog epilogo epílogo épilogue epiloog nachspiel эпилог",
    "induction": "induction inductio",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_OPENING = 3  # words, as in "The First Act"
_WORD = re.compile(r"[^\W\d_]+")
_CHINESE = re.compile(r"第[\d\s〇零一二三四五六七八九十百千]+(.)")
_ARABIC = re.compile(r"(?:\d{1,4}[.:])*(\d{1,4})(?!\d)")
_ROMAN = re.compile(r"\b(?=[CLXVI])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})\b(?<=[CLXVI])")
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}


@lru_cache(maxsize=1024)
def kind_of(title: str) -> str:
    """Return the kind of division that a heading or a type names in its first words, or nothing."""
    words = _CHINESE.findall(title[:20]) or _WORD.findall(title[:80].lower())[:_OPENING]
    return next((_KINDS[word] for word in words if word in _KINDS), "")


def number_in(title: str) -> int | None:
    """Return the first number, Arabic or Roman, in a title's first words. Of "2.1" it is the last."""
    opening = " ".join(title.split(maxsplit=2)[:2])
    if arabic := _ARABIC.search(opening):
        return int(arabic[1])
    if not (roman := _ROMAN.search(opening.upper())):
        return None
    digits = [_ROMAN_DIGITS[letter] for letter in roman[0]]
    return sum(-own if own < after else own for own, after in zip(digits, [*digits[1:], 0], strict=True))


def numbered(stated: Sequence[int | None]) -> list[str]:
    """Return the numbers of some divisions: those that they state, or their positions if any repeats."""
    numbers: list[int] = []
    for number in stated:
        following = numbers[-1] + 1 if numbers else int(1 not in stated)
        numbers.append(following if number is None else number)
    return list(map(str, numbers if len(set(numbers)) == len(numbers) else range(1, len(numbers) + 1)))

"""The text of a PDF's page, where the places of the glyphs show that PDFium has it wrong."""

import re
import unicodedata
from itertools import groupby
from typing import Any

import pypdfium2.raw as pdfium

_ACCENTS = dict(
    zip(
        "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{re.escape(''.join(_ACCENTS))}]")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")
_DOTTED = {"ı": "i", "ȷ": "j"}
_LAM_ALEF = frozenset(f"ل{alef}" for alef in "اأإآ")
_BROKEN = "\ufffe"  # PDFium writes this for a hyphen and the line end after it
_REACH = (1, -1, 2, -2)  # PDFium may put a space between an accent and its letter


def text_of(layer: Any) -> str:
    """Return the text of a page, with accents on their letters and ligatures in reading order."""
    text: str = layer.get_text_range()
    accents, right_to_left = _ACCENT.search(text), _RIGHT_TO_LEFT.search(text)
    if accents or right_to_left:
        characters = [_character(layer, i) for i in range(layer.count_chars())]
        if accents:
            _attach_accents(layer, characters)
        if right_to_left:
            _turn_ligatures(layer, characters)
        # A character past U+FFFF comes as two halves.
        text = "".join(characters).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return text.replace(_BROKEN, "-\n")


def _character(layer: Any, index: int) -> str:
    code = pdfium.FPDFText_GetUnicode(layer.raw, index)
    if code == 2 and pdfium.FPDFText_IsHyphen(layer.raw, index):
        return _BROKEN
    return chr(code) if code <= 0x10FFFF else "\ufffd"


def _attach_accents(layer: Any, characters: list[str]) -> None:
    """Join each accent to the letter that it is drawn over, as TeX does. An apostrophe is over none."""
    for i, accent in enumerate(characters):
        if accent not in _ACCENTS:
            continue
        left, bottom, right, top = layer.get_charbox(i)
        for j in (i + step for step in _REACH if 0 <= i + step < len(characters)):
            letter = characters[j]
            if not letter[:1].isalpha() or letter in _ACCENTS:
                continue
            start, foot, end, head = layer.get_charbox(j)
            if start < (left + right) / 2 < end and max(bottom - head, foot - top) < head - foot:
                characters[j] = unicodedata.normalize("NFC", _DOTTED.get(letter, letter) + _ACCENTS[accent])
                characters[i] = ""
                _drop_made_up_spaces(layer, characters, i, j)
                break


def _drop_made_up_spaces(layer: Any, characters: list[str], accent: int, letter: int) -> None:
    between = (accent + letter) // 2
    if characters[between] == " " and pdfium.FPDFText_IsGenerated(layer.raw, between):
        characters[between] = ""


def _turn_ligatures(layer: Any, characters: list[str]) -> None:
    """Turn back the letters that share one glyph, which PDFium reversed along with their line."""
    places = (i for i, character in enumerate(characters) if _RIGHT_TO_LEFT.match(character))
    glyphs = (list(group) for _, group in groupby(places, layer.get_charbox))
    ligatures = [
        slice(glyph[0], glyph[-1] + 1) for glyph in glyphs if 1 < len(glyph) == glyph[-1] + 1 - glyph[0]
    ]
    spellings = ["".join(characters[ligature]) for ligature in ligatures]
    # Where a font names the ligature and not its letters, PDFium spells it out in the right order.
    named = any(spelling in _LAM_ALEF for spelling in spellings)
    for ligature, spelling in zip(ligatures, spellings, strict=True):
        if not named or spelling[::-1] in _LAM_ALEF:
            characters[ligature] = characters[ligature][::-1]

"""The markup of Aozora Bunko, the Japanese library of texts in the public domain."""

import re
from contextlib import suppress
from dataclasses import replace

from stylome.corpus.formats import Extract

_HEAD, _TAIL = 5_000, 10_000
_LEGEND = re.compile(r"(?<!-)-{10,}+\s++(?:【テキスト中|《》|［＃|｜).{0,4000}?-{10,}", re.DOTALL)
_COLOPHON = re.compile(r"(?<=[\r\n])(?:(?:翻訳の)?底本[：:]|［＃本文終わり］)")
_NOTE = re.compile(r"(※?)［＃((?:[^［］\r\n]|［[^［］\r\n]*+］)*+)］")
_READING = re.compile(r"《[^《》\r\n]*+》")
_START_OF_BASE = re.compile(r"｜(?=[^｜《\r\n]*+《)")
# Chinese puts titles in the same brackets, so they alone are no sign of this markup.
_KANA_READING = re.compile(r"《(?<=[一-鿿々]《)[ぁ-ゖー]++》")
_JIS_PLACE = re.compile(r"(?<![\d-])([12])-(\d\d?)-(\d\d?)(?![\d-])")
_CODE_POINT = re.compile(r"U\+(?!D[89A-F])([0-9A-F]{4,5})")


def cut_aozora(found: Extract) -> Extract:
    """Leave out the readings, the notes, the legend and the colophon. Any other text stays as it is."""
    text = found.text
    if text.isascii() or not _is_aozora(text):
        return found
    cuts = {}
    if colophon := _COLOPHON.search(text, max(0, len(text) - _TAIL)):
        text = text[: colophon.start()]
    if legend := _LEGEND.search(text, 0, _HEAD):
        text = text[: legend.start()] + text[legend.end() :]
    cuts["Aozora's front and back matter"] = int(bool(colophon or legend))
    # Notes go last, since one may stand for a bracket that belongs to the text.
    text, cuts["readings"] = _READING.subn("", _START_OF_BASE.sub("", text))
    text, cuts["notes"] = _NOTE.subn(_rare_character, text)
    text = text.replace("／″＼", "〴〵").replace("／＼", "〳〵")
    return replace(found, text=text, cuts=(*found.cuts, *(what for what, count in cuts.items() if count)))


def _is_aozora(text: str) -> bool:
    return (
        "［＃" in text
        or ("底本：" in text[-_TAIL:] and "青空文庫" in text[-_TAIL:])
        or ("《" in text and bool(_KANA_READING.search(text) or _LEGEND.search(text, 0, _HEAD)))
    )


def _rare_character(note: re.Match[str]) -> str:
    """Return the character that a note after ※ describes by its number, or else nothing."""
    if note[1] and (code := _CODE_POINT.search(note[2])):
        return chr(int(code[1], 16))
    if note[1] and (place := _JIS_PLACE.search(note[2])):
        plane = b"\x8f" if place[1] == "2" else b""
        with suppress(ValueError):
            return (plane + bytes(0xA0 + int(number) for number in place.groups()[1:])).decode("euc_jis_2004")
    return ""

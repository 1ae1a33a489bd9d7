"""Find fonts for labels in any script. Matplotlib itself joins letters and orders right-to-left text."""

from contextlib import suppress
from functools import lru_cache

from matplotlib.font_manager import (
    FontEntry,
    FontProperties,
    findfont,
    findSystemFonts,
    fontManager,
    get_font,
)
from matplotlib.ft2font import FT2Font

from stylome.report.wording import printable
from stylome.runtime.context import warn

FAMILY = "DejaVu Sans"  # it comes with Matplotlib, so figures look the same everywhere
_NO_GLYPH = "□"
_REGULAR = 400


def drawable(text: str) -> tuple[str, list[str]]:
    """Return the text as it can be drawn, and the font families that it needs. Warn of missing glyphs."""
    text = printable(text).replace("\t", " ")
    if text.isascii():
        return text, [FAMILY]
    found = {character: _family_with(character) for character in text if character != "\n"}
    if missing := [character for character, family in found.items() if family is None]:
        _warn_of_missing_font()
        text = text.translate(dict.fromkeys(map(ord, missing), _NO_GLYPH))
    return text, list(dict.fromkeys([FAMILY, *filter(None, found.values())]))


def _warn_of_missing_font() -> None:
    warn(
        f"No installed font has some characters of the figure's labels, so they are drawn as {_NO_GLYPH}.",
        "Install a font for their script, such as Noto Sans, and start stylome again.",
    )


@lru_cache(maxsize=1 << 14)
def _family_with(character: str) -> str | None:
    if get_font(findfont(FontProperties(family=[FAMILY]))).get_char_index(ord(character)):
        return FAMILY
    return next((name for name, path in _families().items() if ord(character) in _characters(path)), None)


@lru_cache(maxsize=1)
def _families() -> dict[str, str]:
    """Return a font file for each upright family, with those that best suit the main font first."""
    # Matplotlib keeps the list that it made on its first run, and never looks again.
    for path in sorted(set(findSystemFonts()) - {entry.fname for entry in fontManager.ttflist}):
        with suppress(OSError, RuntimeError, ValueError):  # such as a font of bitmaps
            fontManager.addfont(path)
    files: dict[str, str] = {}
    for entry in sorted(fontManager.ttflist, key=_preference):
        # Last Resort has a box for every character, and Computer Modern has signs in the places of letters.
        if entry.style == "normal" and not entry.name.lstrip(".").startswith(("Last", "cm", "STIX")):
            files.setdefault(entry.name, entry.fname)
    return files


def _preference(entry: FontEntry) -> tuple[bool, bool, bool, str, str]:
    name = entry.name
    return entry.weight != _REGULAR, not name.startswith("Noto Sans"), "Sans" not in name, name, entry.fname


@lru_cache(maxsize=1024)
def _characters(path: str) -> frozenset[int]:
    try:
        return frozenset(FT2Font(path).get_charmap())
    except (OSError, RuntimeError):  # removed since Matplotlib listed it
        return frozenset()

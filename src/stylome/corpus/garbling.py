"""The signs that a text was once decoded wrongly. Every analysis looks for them, so the search is cheap."""

import re

_SEARCHED = 100_000
_BY_CHANCE, _CHARACTERS_A_CHANCE = 2, 500


def _later_bytes(code_page: str, without: str = "") -> str:
    """Return a pattern for a byte of UTF-8 after a character's first, as a code page or Latin-1 shows it."""
    shown = bytes(range(0x80, 0xC0)).decode(code_page, "ignore")
    return f"[\x80-\x9f{''.join(character for character in shown if character not in without)}]"


_WESTERN, _CYRILLIC = _later_bytes("cp1252"), _later_bytes("cp1251")
_SIGNS = {
    # UTF-8 as Windows-1252. Punctuation may follow a real capital, so it is no sign by itself.
    "ÃÄÅ": _later_bytes("cp1252", without="\xa0‘’“”«»‹›…–—Šš"),
    "Î-Û": f"{_WESTERN}[Î-Û]{_WESTERN}",
    "â": "[€\x80]",
    "ð": "[Ÿ\x9f]",
    "à-í": f"{_WESTERN}{{2}}[à-ï]{_WESTERN}",
    # UTF-8 as Windows-1251, as the code page of DOS, and as that of the old Mac.
    "РС": f"{_CYRILLIC}(?:[РС]{_CYRILLIC}){{2}}",
    "Ђ": "(?<=вЂ)",
    "Ô": "Ç",
    "‚": "Ä[ôúùìî¶]",
    "√": "[©®†º§∂ü≥°±]",
    # Cyrillic, Greek or Hebrew in its own code page, as Windows-1252.
    "à-ÿ": "[à-ÿ]{5}",
    # A lost character.
    "\ufffd": "",
}
"""What must follow each set of first characters."""
# With all the first characters in front, the search passes over the rest of a text quickly.
_SIGN = re.compile(
    f"[{''.join(_SIGNS)}](?:{'|'.join(f'(?<=[{first}]){rest}' for first, rest in _SIGNS.items())})"
)


def is_garbled(text: str) -> bool:
    """Tell whether the start of a text has more signs of a wrong encoding than chance would leave."""
    if text.isascii():
        return False
    signs = len(_SIGN.findall(text, 0, _SEARCHED))
    return signs > 0 and signs > min(_BY_CHANCE, len(text) // _CHARACTERS_A_CHANCE)

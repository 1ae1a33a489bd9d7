"""Rich Text Format."""

import re
from codecs import BOM_UTF8

from striprtf.striprtf import rtf_to_text

from stylome.corpus.formats import Extract, damaged

# Each pattern first takes an escaped backslash, after which a control word is only text.
_DELETED = re.compile(r"\\\\|\\deleted1?(?![a-z\d])((?:[^\\{}]|\\(?!deleted0|plain).)*+)", re.DOTALL)
_REWRITTEN = re.compile(r"\\\\|\\(fldinst|listtext|cell|nestcell)(?![a-z])|[\x80-\xff]")
# striprtf would print a link's address and a list's bullets, and a bar between cells.
# It skips any group that is marked with \*.
_REWRITES = {"fldinst": r"\*\skipped", "listtext": r"\*\skipped", "cell": r"\par", "nestcell": r"\par"}
_NOT_READ = {"\\deleted": "deleted text", "\\footnote": "notes", "\\annotation": "comments"}


def extract(data: bytes, encoding: str | None) -> Extract:
    """Extract the text, without deletions, notes or comments."""
    # RTF is ASCII, and names the code page of any other byte itself.
    source = data.removeprefix(BOM_UTF8).strip(b" \t\r\n\0\x1a").decode("latin-1")
    if not (source.startswith("{\\rtf") and source.endswith("}")):
        raise damaged("RTF")
    cuts = tuple(what for word, what in _NOT_READ.items() if word in source)
    source = _DELETED.sub(lambda run: run[0] if run[1] is None else f"{{\\*{run[1]}}}", source)
    try:
        text = rtf_to_text(_REWRITTEN.sub(_rewrite, source), encoding or "cp1252")
        # A character past U+FFFF comes as two halves.
        return Extract(text.encode("utf-16", "surrogatepass").decode("utf-16"), None, cuts)
    except (ValueError, LookupError, TypeError, OverflowError):
        raise damaged("RTF") from None


def _rewrite(found: re.Match[str]) -> str:
    if found[1]:
        return _REWRITES[found[1]]
    return found[0] if found[0].isascii() else f"\\'{ord(found[0]):02x}"

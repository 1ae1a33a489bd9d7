"""TEI in which every word and sign is tagged: where the spaces between them belong."""

import unicodedata
from itertools import pairwise

from stylome.corpus.formats.markup import INLINE, SPACE, Role, local_name
from stylome.corpus.formats.safe_xml import Element

_LEFT, _RIGHT = Role(joins_previous=True), Role(joins_next=True)
_BOTH = Role(joins_previous=True, joins_next=True)
_BY_JOIN = {"left": _LEFT, "right": _RIGHT, "both": _BOTH, "overlap": _BOTH, "no": INLINE}
_BY_SIGN = {"¿": _RIGHT, "¡": _RIGHT, "-": _BOTH, "—": _BOTH, "–": INLINE, "&": INLINE, "§": INLINE}
_CLOSING_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“”", "‚": "‘’", "«": "»", "»": "«"}
_PASSAGES = ("{*}p", "{*}sp", "{*}lg", "{*}ab", "{*}head", "{*}note", "{*}stage")


def token_roles(root: Element) -> dict[Element, Role]:
    """Return the roles of the words and signs. Changes the white space in and after them in the tree.

    A file may tag its spaces too, or write them as in print, or leave them to be inferred.
    """
    tokens = [token for token in root.iter("{*}w", "{*}pc", "{*}c") if local_name(token.getparent()) != "w"]
    words = [token for token in tokens if local_name(token) == "w"]
    spaces = [token for token in tokens if local_name(token) == "c" and not _text(token)]
    if not words:
        return {}
    for word in words:
        _drop_indentation(word)
    if len(spaces) > len(words) / 10:
        return dict.fromkeys(tokens, _BOTH) | dict.fromkeys(spaces, SPACE)
    stated = {token: _BY_JOIN[token.get("join")] for token in tokens if token.get("join") in _BY_JOIN}
    if _is_spaced_as_in_print(tokens):
        return stated
    for token in tokens:
        is_letter = local_name(token) == "c" and _text(token).isalnum()
        if not is_letter and not (token.tail or "").strip():
            token.tail = " "
    return _sign_roles(tokens) | stated


def _text(token: Element) -> str:
    return "".join(token.itertext()).strip()


def _drop_indentation(word: Element) -> None:
    if not len(word):
        return
    for part in word.iter():
        if "\n" in (part.text or ""):
            part.text = part.text.strip()
        if part is not word and "\n" in (part.tail or ""):
            part.tail = part.tail.strip()


def _is_spaced_as_in_print(tokens: list[Element]) -> bool:
    """Tell whether some neighbours have a plain space between them, and others have nothing."""
    gaps = {
        (first.tail or "") + (" " if (first.text or "").endswith(" ") else "")
        for first, second in pairwise(tokens)
        if first.getnext() is second
    }
    return {"", " "} <= gaps


def _sign_roles(tokens: list[Element]) -> dict[Element, Role]:
    """Attach each sign to the word before it, or to the next if it opens a bracket or a quotation."""
    found = {}
    awaited: dict[Element, list[str]] = {}
    for token in tokens:
        sign = (token.text or "").strip()
        if not sign or not all(unicodedata.category(character)[0] == "P" for character in sign):
            continue
        closers = awaited.setdefault(next(token.iterancestors(*_PASSAGES), None), [])
        if closers and sign in closers[-1]:
            closers.pop()
            found[token] = _LEFT
        elif sign in _CLOSING_QUOTES:
            closers.append(_CLOSING_QUOTES[sign])
            found[token] = _RIGHT
        else:
            found[token] = _BY_SIGN.get(sign, _RIGHT if unicodedata.category(sign[0]) == "Ps" else _LEFT)
    return found

"""An edition's regular spellings, except where they replace a form that its author chose."""

import re

from stylome.corpus.formats.safe_xml import Element

_MODERN = {
    **dict.fromkeys(["ye", "yee", "y'", "thou", "thee"], ("you",)),
    **dict.fromkeys(["thy", "thine"], ("your", "yours")),
    **dict.fromkeys(["em", "hem", "um"], ("them",)),
    "hath": ("has", "have"),
    "doth": ("does", "do"),
    "hast": ("have",),
    "dost": ("do",),
    "saith": ("says",),
    "tis": ("it's",),
}
"""These are other words than the old ones, not other spellings of them."""
_ELIDED = re.compile(r"\A'|'\Z|'(?:[eu]m|th)\Z")


def use_regular_forms(root: Element) -> None:
    """Put each word's `reg` or `norm` in its place in the tree."""
    before, before_kept = "", False
    for word in root.iter("{*}w"):
        regular = (word.get("reg") or word.get("norm") or "").strip()
        if regular and word.find(".//{*}w") is None:
            written = _text(word)
            if before.endswith(("'", "’")) and word.get("join") == "left":  # y'are, or I'le as I' and 'll
                regular = written if before_kept else regular.lstrip("'’") or regular
            before_kept = _is_kept(written, regular)
            _rewrite(word, before := written if before_kept else regular)
        else:
            before, before_kept = word.text or "", False
    for choice in root.iter("{*}choice"):
        original, edited = choice.find("{*}orig"), choice.find("{*}reg")
        if original is not None and edited is not None and _is_own_form(_text(original), _text(edited)):
            _rewrite(edited, _text(original))


def _text(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _rewrite(element: Element, form: str) -> None:
    """Replace all that an element holds. A space at its end may be all that parts it from the next word."""
    spaced = not len(element) and (element.text or "").endswith(" ")
    if form != _text(element):
        element[:] = []
        element.text = form + " " * spaced


def _is_kept(written: str, regular: str) -> bool:
    is_slip = len(regular) == 1 and len(written) > 3  # EarlyPrint has reg="x" here and there
    return is_slip or _is_own_form(written, regular)


def _is_own_form(written: str, regular: str) -> bool:
    """Tell whether the regular form is a modern word in place of an old one, or undoes a contraction."""
    old, new = (form.lower().replace("’", "'") for form in (written, regular))
    if new in _MODERN.get(old, ()):
        return True
    is_parted = len(new.split()) > len(old.split()) and ("'" in old or old in ("ith", "oth", "tis", "ile"))
    return "'" not in new and (is_parted or bool(_ELIDED.search(old) and new != old.strip("'")))

"""What word processors have in common: styles, hidden text and generated lists."""

import re
from collections.abc import Mapping
from typing import TypeVar

from stylome.corpus.formats.markup import Role, omitted

T = TypeVar("T")

CONTENTS = omitted("the table of contents")
INDEX = omitted("indexes")
HIDDEN = omitted("hidden text")
_LISTS = {"TOC": CONTENTS, "INDEX": INDEX, "TOA": INDEX, "BIBLIOGRAPHY": INDEX}
_CONTENTS_STYLE = re.compile(r"(?:toc|contents) ?(?:\d+|heading)|table of figures", re.IGNORECASE)


def generated_list(code: str) -> Role | None:
    """Return the role of a field's result if its code makes a list. Codes are the same in any language."""
    return _LISTS.get("".join(code.replace("\\", " ").upper().split(maxsplit=1)[:1]))


def is_contents_style(name: str) -> bool:
    """Tell whether Word or LibreOffice gives this name to a style of its tables of contents."""
    return bool(_CONTENTS_STYLE.fullmatch(name))


def inherited(own: Mapping[str, T], parents: Mapping[str, str]) -> dict[str, T | None]:
    """Return a property of each style: its own value, or else that of its nearest ancestor with one."""
    values: dict[str, T | None] = dict(own)
    for style in parents:
        heirs = []
        while style in parents and style not in values:
            heirs.append(style)
            values[style] = None  # so that a circle of styles ends
            style = parents[style]
        values.update(dict.fromkeys(heirs, values.get(style)))
    return values

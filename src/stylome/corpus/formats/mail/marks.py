"""The lines that a message marks as quoted."""

import re
from collections.abc import Sequence

from stylome.corpus.formats.mail.introductions import introduction_to, is_separator
from stylome.corpus.formats.mail.signs import ends_sentence

# A sender may begin a line with a face such as ">_<", or with ">= 5".
_MARK = re.compile(r">(?![._]+<|:-?[()DP](?!\w)|= ?\d)")
_OPEN_ADDRESS = re.compile(r"<[^\s<>@]+@[^\s<>]+$")
_WRAPPED_AT = range(70, 100)


def quoted_lines(shapes: Sequence[str]) -> list[bool]:
    """Tell for each line whether it is marked as quoted, or is the wrapped end of one that is."""
    marked = [bool(_MARK.match(line)) and not is_separator(line) for line in shapes]
    quoted = list(marked)
    above = 0
    for at, line in enumerate(shapes[1:], 1):
        before, after = marked[at - 1], at + 1 < len(shapes) and marked[at + 1]
        if marked[at] and not before:
            quoted[at] = not _only_looks_marked(line, shapes[at - 1], alone=not after)
        elif line.startswith("|") and not line[1:].endswith("|"):  # a few programs quote with a bar
            goes_on = quoted[above] and shapes[above].startswith("|")
            quoted[at] = goes_on or introduction_to(shapes, above, marked=True) is not None
        elif before and after and not marked[at]:
            quoted[at] = _has_overflowed(line, shapes[at - 1])
        if line:
            above = at
    return quoted


def _only_looks_marked(line: str, above: str, *, alone: bool) -> bool:
    """Tell whether a server has escaped "From", or an address was wrapped before its closing bracket."""
    if line.startswith(">From "):
        return alone and not above.endswith(":")
    return line.endswith(":") and bool(_OPEN_ADDRESS.search(above))


def _has_overflowed(line: str, above: str) -> bool:
    """Tell whether a line is a few words that had no room on the line above."""
    words = line.split()
    if not line[:1].islower() or len(words) > 3 or ends_sentence(above):
        return False
    return len(above) + len(words[0]) in _WRAPPED_AT

"""What the readers of all chat apps share."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from itertools import chain, pairwise
from typing import Any, NamedTuple

_NOT_TYPED = re.compile(r"```.*?```|^>>> .*|^>(?: [^\n]*)?(?:\n|\Z(?<!\A>))", re.DOTALL | re.MULTILINE)
_STAMP = r"\[(?=[^\]\n]{0,30}\d[:.]\d\d)(?=[^\]\n]{0,30}\d[./-]\d)[^\]\n]{8,40}\]"
_PASTED = re.compile(
    rf"^[\u200e\u200f]?(?:{_STAMP} [^\n:]{{1,60}}:\s|[^\n]{{1,60}}, {_STAMP}$)", re.MULTILINE
)
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
OWNER = "Me"
"""The sender of an account's own messages, where the export has no name for it."""


class Message(NamedTuple):
    sender: str = ""
    text: str = ""
    """What the sender typed: nothing for a notice, a picture or a forwarded message."""
    when: tuple[str, str] = ("", "")
    """The date and the time, as the export has them."""
    account: str = ""
    """The app's own name for the sender, where it has one."""
    chat: str = ""
    attachments: tuple[str, ...] = ()
    """The names of the files that came with it."""


def unquoted(text: str) -> str:
    """Remove quoted lines and blocks of code, which most apps mark as Markdown does."""
    return _NOT_TYPED.sub("", text) if ">" in text or "`" in text else text


def before_pasted(text: str) -> str:
    """Cut a text where messages begin that were copied from a chat, since nothing marks their end."""
    pasted = _PASTED.search(text) if "[" in text else None
    return text[: pasted.start()] if pasted else text


def trimmed(text: str) -> str:
    """Remove the spaces at the ends of lines, which would hide a layout of headings and blank lines."""
    return "\n".join(line.rstrip(" ") for line in text.split("\n"))


def from_iso(stamp: object) -> tuple[str, str]:
    """Split a stamp such as 2024-03-09T20:10:07.123+01:00, which is in the exporter's own time."""
    date, _, time = str(stamp or "").replace(" ", "T", 1).partition("T")
    return date, time[:8]


def from_seconds(stamp: Any, unit: float = 1) -> tuple[str, str]:
    """Return the date and the time in UTC, so that they do not depend on the reader's machine."""
    if not re.fullmatch(r"\d{1,14}(?:\.\d*)?", str(stamp)):
        return "", ""
    return from_iso((_EPOCH + timedelta(seconds=float(stamp) * unit)).isoformat())


def entries(heading: re.Pattern[str], text: str) -> Iterator[tuple[re.Match[str], str]]:
    """Yield each match of a heading, with the text from there to the next."""
    for found, following in pairwise(chain(heading.finditer(text), [None])):
        if found:
            yield found, text[found.end() : following.start() if following else None]


def first_is(records: object, fits: Callable[[dict[str, Any]], object]) -> bool:
    """Tell whether this is a list that begins with an object that `fits`."""
    return isinstance(records, list) and any(isinstance(own, dict) and fits(own) for own in records[:1])


def field(record: object, name: str) -> Any:
    """Return an object's field, or None if there is no such field or no object."""
    return record.get(name) if isinstance(record, dict) else None

"""IRC logs, as irssi, WeeChat, HexChat, mIRC, ZNC and Pidgin write them."""

import re
from collections.abc import Iterator

from stylome.corpus.formats.chats.messages import Message

_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|[^\W\d_]{3,4}\.? [ \d]?\d"
_TIME = r"\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm])?"
_STAMP = rf"[\[(]?(?:(?P<date>{_DATE})[ T])?(?P<time>{_TIME})(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?"
_NICK = r"[~&@%+]?(?P<nick>[\w\[\]\\`^{|}][^\s<>:]{0,39})"
_LINE = re.compile(_STAMP)
_SAID = [
    re.compile(pattern)
    for pattern in (
        rf"(?:{_STAMP}[\])]?\s+)?< ?[~&@%+]?(?P<nick>[^\s<>/!?][^<>=\n]{{0,39}})>(?:\s|\Z)",
        rf"{_STAMP}\t{_NICK}\t",
        rf"(?=[\[(]){_STAMP}[\])] +(?P<nick>\w[^\s<>:]{{0,39}}(?: [\w.'-]{{1,20}}){{0,2}}): ",
    )
]
_NOTICE = re.compile(rf"(?:{_STAMP}[\])]?\s+)?[-*=<>!»•]|Session \w+:")
_PIDGIN = re.compile(r"Conversation with \S+ at .* on \S+ \(\w+\)\n")
_RELAYED = re.compile(rf"(?:{_STAMP}[\])]?\s+)?< ?[^\s<>]{{2,40}}> \S")
_NEW_DAY = re.compile(r"(?:--- (?:Log opened|Day changed)|Session Start:|\*{4} BEGIN LOGGING AT) (.+)")
_CLOCK = re.compile(r" \d\d:\d\d(?::\d\d)?")
_FORMATTING = re.compile(r"\x03(?:\d\d?(?:,\d\d?)?)?|[\x02\x0f\x11\x16\x1d-\x1f]")
_SERVICES = ("chanserv", "nickserv")
_NEARLY_ALL = 0.8


def recognises(head: str) -> bool:
    """Tell whether the lines are messages and notices. Without stamps, "<p> A word" might be markup."""
    if _PIDGIN.match(head):
        return True
    lines = [line for line in _FORMATTING.sub("", head).split("\n") if line.strip()]
    said = [_said(line) for line in lines]
    fitting = sum(bool(found or _NOTICE.match(line)) for found, line in zip(said, lines, strict=True))
    if not lines or fitting < _NEARLY_ALL * len(lines):
        return False
    nicks = {found["nick"] for found in said if found}
    stamped = any(map(_LINE.match, lines))
    return bool(nicks or _NEW_DAY.match(lines[0])) if stamped else len(nicks) > 1 and "</" not in head


def _said(line: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(line) for pattern in _SAID)), None)


def unformatted(log: bytes) -> bytes:
    """Remove the codes for colour and bold type, which would make a log pass for binary data."""
    return log if b"\0" in log[:100] else re.sub(_FORMATTING.pattern.encode(), b"", log)  # not from UTF-16


def _entries(log: str) -> Iterator[str]:
    """Yield a log's lines. Where a colon follows the name, as in Pidgin's, a message may have several."""
    entry: list[str] = []
    runs_on = False
    for line in filter(str.strip, log.split("\n")):
        if not runs_on or _LINE.match(line) or _NOTICE.match(line):
            yield from ["\n".join(entry)] if entry else []
            entry, runs_on = [], bool(_SAID[-1].match(line))
        entry.append(line)
    yield "\n".join(entry)


def from_text(text: str) -> Iterator[Message]:
    day = ""
    for line in _entries(_FORMATTING.sub("", text)):
        if new_day := _NEW_DAY.match(line):
            day = _CLOCK.sub("", new_day[1])
        said = _said(line)
        if said is None or said["nick"].lower() in _SERVICES or _RELAYED.match(line, said.end()):
            yield Message()
        else:
            yield Message(said["nick"], line[said.end() :], (said["date"] or day, said["time"] or ""))

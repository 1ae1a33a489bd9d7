"""Signal Desktop's own export, and sigtop's. That of signal-export is laid out as WhatsApp's is."""

import json
import re
from collections.abc import Iterator
from typing import Any

from stylome.corpus.formats.chats.messages import (
    OWNER,
    Message,
    entries,
    field,
    first_is,
    from_seconds,
    trimmed,
    unquoted,
)
from stylome.corpus.formats.json_rows import numbered_lines

_TEXT_SIGN = re.compile(r"Conversation: .*\n *\n(?:From|Type): ")
LINES_SIGN = re.compile(r'"backupTimeMs"')

_HEADERS = re.compile(
    r"^(?:From: (.+)\n)?Type: ([\w-]+)\n(?=Sent: |Received: )((?:[A-Z]\w+: .*\n)*)", re.MULTILINE
)
_SENT = re.compile(r"^Sent: (?:\w+, )?(.+?) (\d\d:\d\d:\d\d)", re.MULTILINE)
_ATTACHMENT = re.compile(r"^Attachment: (.+) \(", re.MULTILINE)
_LAST_VERSION = re.compile(r"(?:\| \w.*\n)+((?:\|(?! Version: \d+\n).*\n)*)")
_MARGIN = re.compile(r"^\| ?", re.MULTILINE)
_SHORT = re.compile(
    r"^(\d{4}-\d\d-\d\d)\s(\d\d:\d\d)\s([^\n:]{1,80}):"
    r"(?: \[(?:reply to [^\]\n]{1,200}|edited|(?:edited, )?\d+ attachments?|[\w-]+ message)\])?(?=\s)",
    re.MULTILINE,
)
_TYPED = ("incoming", "outgoing")


def recognises(head: str) -> bool:
    """Tell whether this is sigtop's text. Only "You" tells its short form from a program's log."""
    if _SHORT.match(head):
        return any(line[3] == "You" for line in _SHORT.finditer(head))
    return bool(_TEXT_SIGN.match(head))


def from_text(text: str) -> Iterator[Message]:
    if _SHORT.match(text):
        yield from (
            Message(line[3], unquoted(body), (line[1], line[2])) for line, body in entries(_SHORT, text)
        )
        return
    for headers, body in entries(_HEADERS, trimmed(text)):
        sent, files = _SENT.search(headers[3]), tuple(_ATTACHMENT.findall(headers[3]))
        version = _LAST_VERSION.match(body, 1) if "\nEdited: " in headers[3] else None
        typed = unquoted(_MARGIN.sub("", version[1]) if version else body) if headers[2] in _TYPED else ""
        yield Message(headers[1] or "", typed, (sent[1], sent[2]) if sent else ("", ""), attachments=files)


def is_export(export: object) -> bool:
    return first_is(export, lambda first: first.keys() >= {"conversationId", "sent_at", "type"})


def from_json(export: Any) -> Iterator[Message]:
    for entry in export:
        account = entry.get("sourceServiceId") or entry.get("sourceUuid") or entry.get("source") or ""
        yield Message(
            OWNER if entry["type"] == "outgoing" else account,
            (entry.get("body") or "").replace("\ufffc", "") if entry["type"] in _TYPED else "",
            from_seconds(entry.get("sent_at"), 0.001),
        )


def from_lines(text: str) -> Iterator[Message]:
    """Read the frames of a backup, in which the people come before their messages."""
    names = {}
    for _, line in numbered_lines(text):
        try:
            frame = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise TypeError(line) from error
        if recipient := frame.get("recipient"):
            names[recipient["id"]] = OWNER if "self" in recipient else _name(recipient.get("contact") or {})
        elif item := frame.get("chatItem"):
            body = field(field(item.get("standardMessage"), "text"), "body") or ""
            when, account = from_seconds(item.get("dateSent"), 0.001), item.get("authorId", "")
            yield Message(names.get(account, ""), body.replace("\ufffc", ""), when, str(account))


def _name(contact: Any) -> str:
    names = (
        " ".join(contact.get(f"{kind}{part}Name") or "" for part in ("Given", "Family"))
        for kind in ("system", "profile")
    )
    return next(filter(str.strip, names), str(contact.get("e164") or ""))

"""Signal Desktop's own export, and sigtop's. That of signal-export is laid out as WhatsApp's is."""

import json
import re
from collections.abc import Iterator
from typing import Any

from stylome.corpus.formats.chats.messages import Message, entries, field, first_is, from_seconds, unquoted
from stylome.corpus.formats.json_rows import numbered_lines

TEXT_SIGN = re.compile(r"Conversation: .*\n\n(?:From|Type): ")
LINES_SIGN = re.compile(r'"backupTimeMs"')
OWNER = "Me"
"""The account's own messages carry no name."""

_HEADERS = re.compile(r"^(?:From: (.+)\n)?Type: ([\w-]+)\n((?:[A-Z]\w+: .*\n)*)", re.MULTILINE)
_SENT = re.compile(r"^Sent: (?:\w+, )?(.+?) (\d\d:\d\d:\d\d)", re.MULTILINE)
_EDITS = re.compile(r"^\|.*\n?", re.MULTILINE)
_TYPED = ("incoming", "outgoing")


def from_text(text: str) -> Iterator[Message]:
    for headers, body in entries(_HEADERS, text):
        sent = _SENT.search(headers[3])
        typed = unquoted(_EDITS.sub("", body)) if headers[2] in _TYPED else ""
        yield Message(headers[1] or "", typed, (sent[1], sent[2]) if sent else ("", ""))


def is_export(export: object) -> bool:
    return first_is(export, lambda first: first.keys() >= {"conversationId", "sent_at", "type"})


def from_json(export: Any) -> Iterator[Message]:
    for entry in export:
        account = entry.get("sourceServiceId") or entry.get("sourceUuid") or entry.get("source") or ""
        yield Message(
            OWNER if entry["type"] == "outgoing" else account,
            entry.get("body") or "" if entry["type"] in _TYPED else "",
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

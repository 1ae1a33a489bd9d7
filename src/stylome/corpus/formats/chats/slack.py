"""Slack's export: a file for each day of each channel, and the people's names in users.json."""

import re
from collections.abc import Iterator
from typing import Any

from stylome.corpus.formats.chats.messages import Message, field, first_is, from_seconds, unquoted

_TYPED = (None, "thread_broadcast", "reply_broadcast", "me_message", "file_share")
_LINK = re.compile(r"<([@#!]?)([^<>|]*)(?:\|([^<>]*))?>")
_UPLOAD = re.compile(r"\A<@[^<>]+> (?:uploaded|shared) (?:a file|an image): <[^<>]+>(?: and commented: )?")


def is_export(export: object) -> bool:
    return first_is(export, lambda first: "ts" in first and first.get("type") == "message")


def from_json(export: Any) -> Iterator[Message]:
    for entry in export:
        typed = (
            entry.get("subtype") in _TYPED and not entry.get("bot_id") and entry.get("user") != "USLACKBOT"
        )
        yield Message(
            field(entry.get("user_profile"), "name") or "",
            _typed(entry.get("text") or "") if typed else "",
            from_seconds(entry.get("ts")),
            entry.get("user") or "",
            attachments=tuple(file["name"] for file in entry.get("files", ()) if file.get("name")),
        )


def _typed(text: str) -> str:
    """Undo Slack's escapes. A mention stays a handle, such as @U024, and a link shows its label."""
    text = _LINK.sub(
        lambda link: link[1].replace("!", "@") + (link[3] or link[2]).lstrip("@"), _UPLOAD.sub("", text)
    )
    return unquoted(text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&"))


def names_in(users: object) -> dict[str, str]:
    """Return the name of each account in users.json. Unlike a full name, no two people share it."""
    records = users if isinstance(users, list) else []
    return {str(own["id"]): str(own["name"]) for own in records if field(own, "id") and field(own, "name")}

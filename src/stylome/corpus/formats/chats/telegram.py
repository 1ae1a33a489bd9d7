"""Telegram Desktop's exports, of one chat or of a whole account."""

import re
from collections.abc import Iterator
from typing import Any

from stylome.corpus.formats.chats import pages
from stylome.corpus.formats.chats.messages import Message, field, first_is, from_iso
from stylome.corpus.formats.html import parse_page

PAGE_SIGN = re.compile(r'class="message default clearfix')
_NOT_TYPED = ("blockquote", "pre", "bot_command")
_BY_OTHERS = {"forwarded_from", "via_bot"}


def _chats(export: Any) -> list[Any]:
    lists = [field(field(export, name), "list") for name in ("chats", "left_chats")]
    return [chat for own in lists if isinstance(own, list) for chat in own] or [export]


def is_export(export: object) -> bool:
    return any(
        first_is(
            field(chat, "messages"),
            lambda first: first.get("type") in ("message", "service", "unsupported") and "id" in first,
        )
        for chat in _chats(export)
    )


def from_json(export: Any) -> Iterator[Message]:
    for chat in _chats(export):
        for entry in chat.get("messages", ()):
            typed = entry.get("type") == "message" and _BY_OTHERS.isdisjoint(entry)
            yield Message(
                entry.get("from") or "",
                _typed(entry.get("text", "")) if typed else "",
                from_iso(entry.get("date")),
                str(entry.get("from_id") or ""),
                chat.get("name") or "",
                tuple(entry[name] for name in ("file", "photo", "thumbnail") if name in entry),
            )


def _typed(text: Any) -> str:
    """Join a text's runs, each of which is a string or an object with its kind of formatting."""
    if isinstance(text, str):
        return text
    return "".join(
        run if isinstance(run, str) else run["text"] for run in text if field(run, "type") not in _NOT_TYPED
    )


def from_page(page: str) -> Iterator[Message]:
    sender, by_bot = "", False
    for entry in pages.with_class(parse_page(page), "default"):
        # Only the body's own children count: a forwarded message has a name and a text further down.
        parts = {
            name: child
            for body in pages.with_class(entry, "body")[:1]
            for child in body
            for name in pages.classes_of(child)
        }
        if "from_name" in parts:  # the sender's next messages go without
            by_bot = "via @" in "".join(parts["from_name"].itertext())
            sender = (parts["from_name"].text or "").partition(" via @")[0]
        date, _, time = pages.label_in(entry, "date", "title").partition(" ")
        text = pages.typed_in(parts["text"]) if "text" in parts and not by_bot else ""
        yield Message(sender, text, (date, time[:8]), attachments=pages.links_in(entry))

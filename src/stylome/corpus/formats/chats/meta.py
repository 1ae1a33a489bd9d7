"""Messenger's and Instagram's exports, which put the newest message first."""

import re
from collections.abc import Iterator
from typing import Any

from stylome.corpus.formats.chats import pages
from stylome.corpus.formats.chats.messages import Message, field, first_is, from_seconds
from stylome.corpus.formats.html import parse_page

PAGE_SIGN = re.compile(r'class="[^"<>]{0,80}(?:_a6-g|_2lej)')
_CLASSES = ("_a6-g", "_a6-h", "_a6-p", "_a6-o"), ("_2lej", "_2lel", "_2let", "_2lem")
"""Those of a message, its sender, its body and its date: today's, and those until 2022."""
_TYPED = ("Generic", "Share", "text", "link", "media")
_NOT_TYPED = ("users", "is_unsent", "isUnsent")
_FILES = ("photos", "videos", "audio_files", "files", "gifs", "media")
_NOTICE = re.compile(
    r"Liked a message\Z|(?:R|.{1,60} r)eacted \S+ to your message|You are now connected on Messenger"
    r"|.{1,60} (?:sent an attachment\.|liked a message)\Z"
    r"|You can now message and call|You (?:sent an? (?:attachment|link|photo|voice message)|shared a \w+"
    r"|unsent a message|missed an? [\w ]{0,20}call.*|(?:added|removed) .{1,80} (?:to|from) the group"
    r"|(?:set|changed|named) (?:the|your) (?:nickname|emoji|(?:chat )?theme|group|quick reaction)\b.*"
    r"|created the group|started an? [\w ]*(?:call|chat))\.\Z"
)
_SENTENCE = re.compile(r"[^.!?\n]{5,150}\.")
_EDITED = re.compile(r" \(edited\)\Z")


def is_export(export: object) -> bool:
    return first_is(field(export, "messages"), lambda first: first.keys() & {"sender_name", "senderName"})


def from_json(export: Any) -> Iterator[Message]:
    chat = _mended(export.get("title") or export.get("threadName") or "")
    for entry in sorted(export["messages"], key=_milliseconds, reverse=True)[::-1]:
        sender = _mended(entry.get("sender_name") or entry.get("senderName") or "")
        text = _mended(entry.get("content") or entry.get("text") or "")
        typed = entry.get("type", "text") in _TYPED and not any(map(entry.get, _NOT_TYPED))
        yield Message(
            sender,
            _typed(text, sender) if typed and "call_duration" not in entry else "",
            from_seconds(_milliseconds(entry), 0.001),
            chat=chat,
            attachments=tuple(file.get("uri", "") for name in _FILES for file in entry.get(name, ())),
        )


def _milliseconds(entry: Any) -> Any:
    return entry.get("timestamp_ms") or entry.get("timestamp") or 0


def _mended(text: str) -> str:
    """Undo the escaping of each byte of UTF-8 as a character. The exports of encrypted chats are sound."""
    try:
        return text.encode("latin-1").decode()
    except UnicodeError:
        return text


def _typed(text: str, sender: str) -> str:
    """Leave out the notices. In any language most are one sentence that begins with the sender's name."""
    first, _, rest = text.partition(" ")
    about_sender = [first] == sender.split()[:1] and (
        rest.startswith("reacted ") or _SENTENCE.fullmatch(rest)
    )
    return "" if about_sender or _NOTICE.match(text) else _EDITED.sub("", text)


def from_page(page: str) -> Iterator[Message]:
    whole, name, content, date = _CLASSES["_a6-g" not in page]
    for card in reversed(pages.with_class(parse_page(page), whole)):
        sender, stamp = (
            pages.label_in(card, name),
            pages.label_in(card, date) or pages.label_in(card, "_a72d"),
        )
        # The archive's other pages have such cards too: "Ann shared a link.", or a caption above a table.
        other = (sender.endswith(".") and len(sender.split()) > 3) or card.find(".//table") is not None
        if sender and stamp and not other:
            for body in pages.with_class(card, content)[:1]:
                # Its rows are an empty one, the text, a shared link or post, and the files.
                rows = body.findall("div/div")
                text = pages.typed_in(rows[1] if len(rows) > 1 else body, "ul")  # a list of reactions
                yield Message(sender, _typed(text, sender), (stamp, ""), attachments=pages.links_in(body))

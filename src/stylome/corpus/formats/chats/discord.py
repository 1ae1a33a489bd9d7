"""Discord: the four formats that DiscordChatExporter writes, and Discord's data package."""

import re
from collections.abc import Iterator
from typing import Any

from stylome.corpus.formats.chats import pages
from stylome.corpus.formats.chats.messages import (
    OWNER,
    Message,
    entries,
    field,
    first_is,
    from_iso,
    trimmed,
    unquoted,
)
from stylome.corpus.formats.html import parse_page
from stylome.corpus.formats.sheets import parse_sheet

TEXT_SIGN = re.compile(r"={20,} *\nGuild: ")
TABLE_SIGN = re.compile(  # a spreadsheet may have added rows above the header, or moved the columns
    r"(?:.*\n){0,5}?(?:(?=.*\bAuthorID\b)(?=.*\bAuthor\b)(?=.*\bContent\b)(?=.*\bAttachments\b)"
    r"|ID,Timestamp,Contents,Attachments\n)"
)
PAGE_SIGN = re.compile(r"""class=["']?chatlog__message-group""")

_HEADING = re.compile(
    r"(?<=\n\n)\[([^\s\]]{2,20}) ([^\]\n]{0,30}\d[:.]\d\d[^\]\n]{0,8})\] "
    r"((?:(?!: ).){1,90}?)(?: \(pinned\))?\n"
)
_EXTRAS = re.compile(
    r"^\{(?:Attachments|Embed|Components|Reactions|Stickers|Forwarded Message)\}$|^={62}$", re.MULTILINE
)
# The exporter words these itself, in English, and only its JSON and HTML mark them.
_NOTICE = re.compile(
    r"(?:Joined the server|Pinned a message|Started a thread|Changed the channel icon|Left the group"
    r"|Started a call that lasted .{1,30}|(?:Added|Removed) .{1,40} (?:to|from) the group"
    r"|(?:Added|Removed) a recipient)\.\Z|Changed the channel name[:.]"
)
_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
_MENTION = re.compile(r"<([@#])[!&]?(\d+)>")


def _typed(content: str) -> str:
    return "" if _NOTICE.match(content) else unquoted(_MENTION.sub(r"\1\2", _EMOJI.sub(r"\1", content)))


def is_export(export: object) -> bool:
    if isinstance(export, dict):
        return export.keys() >= {"guild", "channel", "messages"}
    return first_is(export, lambda first: first.keys() >= {"ID", "Timestamp", "Contents", "Attachments"})


def _own(content: str, stamp: object) -> Message:
    """Return a message of the data package, which holds only the account's own."""
    return Message(OWNER, _typed(content), from_iso(stamp), attachments=("channel.json",))


def from_json(export: Any) -> Iterator[Message]:
    if isinstance(export, list):
        yield from (_own(entry["Contents"] or "", entry["Timestamp"]) for entry in export)
        return
    for entry in export["messages"]:
        author = entry["author"]
        typed = entry.get("type", "Default") in ("Default", "Reply") and not author.get("isBot")
        yield Message(
            author["name"],
            _typed(entry.get("content") or "") if typed else "",
            from_iso(entry.get("timestamp")),
            author.get("id", ""),
            field(export["channel"], "name") or "",
            tuple(file.get("url", "") for file in entry.get("attachments", ())),
        )


def from_table(text: str) -> Iterator[Message]:
    for row in parse_sheet(text, ["content", "contents"]).records():
        if "contents" in row:
            yield _own(row["contents"], row["timestamp"])
            continue
        files = tuple(filter(None, row.get("attachments", "").split(",")))
        when = from_iso(row.get("date"))
        yield Message(row["author"], _typed(row["content"]), when, row["authorid"], attachments=files)


def from_text(text: str) -> Iterator[Message]:
    for heading, entry in entries(_HEADING, trimmed(text)):
        content, *extras = _EXTRAS.split(entry)
        files = tuple(word for extra in extras for word in extra.split() if "/" in word)
        yield Message(heading[3], _typed(content.strip()), (heading[1], heading[2]), attachments=files)


def from_page(page: str) -> Iterator[Message]:
    for group in pages.with_class(parse_page(page), "chatlog__message-group"):
        sender = pages.label_in(group, "chatlog__author", "title") or pages.label_in(
            group, "chatlog__author-name", "title"
        )
        date, _, time = pages.label_in(group, "chatlog__timestamp").partition(" ")
        by_bot = pages.with_class(group, "chatlog__author-tag") or pages.with_class(
            group, "chatlog__bot-label"
        )
        for content in pages.with_class(group, "chatlog__content"):
            others = (
                "chatlog__edited-timestamp",
                "chatlog__markdown-quote",
                "chatlog__markdown-pre--multiline",
            )
            yield Message(sender, "" if by_bot else pages.typed_in(content, *others), (date, time))
        if files := pages.links_in(group):
            yield Message(attachments=files)

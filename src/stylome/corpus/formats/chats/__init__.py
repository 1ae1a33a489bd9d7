"""Chat exports: a message a document. A new app is a module here and a line in a table.

Their extensions are those of other formats, so an export is known by its content. A reader yields a
`Message` for each entry, with no text if it holds nothing that its sender typed.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from sys import intern
from typing import Any

from stylome.corpus.formats import Parts, damaged
from stylome.corpus.formats.chats import discord, irc, meta, signal, slack, telegram, whatsapp
from stylome.corpus.formats.chats.messages import Message, before_pasted
from stylome.corpus.formats.decoding import decode

Reader = Callable[[Any], Iterable[Message]]

_IN_TEXT: dict[str, tuple[Callable[[str], object], Reader]] = {
    "discord": (discord.TEXT_SIGN.match, discord.from_text),
    "signal": (signal.recognises, signal.from_text),
    "whatsapp": (whatsapp.recognises, whatsapp.from_text),
    "irc": (irc.recognises, irc.from_text),
}
_IN_PAGES: dict[str, tuple[Callable[[str], object], Reader]] = {
    "telegram": (telegram.PAGE_SIGN.search, telegram.from_page),
    "discord": (discord.PAGE_SIGN.search, discord.from_page),
    "messenger": (meta.PAGE_SIGN.search, meta.from_page),
}
_BY_SUFFIX: dict[str, dict[str, tuple[Callable[[str], object], Reader]]] = {
    **dict.fromkeys(["", ".txt", ".text", ".log", ".weechatlog"], _IN_TEXT),
    **dict.fromkeys([".html", ".htm"], _IN_PAGES),
    ".md": {"signal": _IN_TEXT["whatsapp"]},
    ".csv": {"discord": (discord.TABLE_SIGN.match, discord.from_table)},
    ".jsonl": {"signal": (signal.LINES_SIGN.search, signal.from_lines)},
}
_IN_JSON: dict[str, tuple[Callable[[Any], bool], Reader]] = {
    "discord": (discord.is_export, discord.from_json),
    "messenger": (meta.is_export, meta.from_json),
    "telegram": (telegram.is_export, telegram.from_json),
    "slack": (slack.is_export, slack.from_json),
    "signal": (signal.is_export, signal.from_json),
}
_NOBODY = re.compile(
    r"deleted (?:account|user)(?:#0000)?|(?:facebook|instagram) user|no-sender", re.IGNORECASE
)
"""What the apps call all the people whose names they no longer have."""


def app_of(suffix: str, head: str) -> str | None:
    """Return the app whose export a file seems to be, by its beginning."""
    text = _with_plain_line_ends(head)
    return next((app for app, (sign, _) in _BY_SUFFIX.get(suffix, {}).items() if sign(text)), None)


def from_text(app: str, suffix: str, data: bytes, encoding: str | None) -> Parts | None:
    """Return the messages, or None if the file only began like a chat."""
    text, encoding = decode(irc.unformatted(data) if app == "irc" else data, encoding)
    return _parts(app, _BY_SUFFIX[suffix][app][1], _with_plain_line_ends(text), encoding)


def from_json(value: object, encoding: str) -> Parts | None:
    """Return the messages, or None if the value is no chat."""
    for app, (is_export, reader) in _IN_JSON.items():
        if is_export(value):
            return _parts(app, reader, value, encoding)
    return None


def _with_plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _parts(app: str, reader: Reader, export: object, encoding: str) -> Parts | None:
    try:
        messages = list(reader(export))
        return _as_columns(app, messages, encoding) if messages else None
    except (
        AttributeError,
        TypeError,
        LookupError,
        OverflowError,
    ):  # a field of another type than it should be
        raise damaged(app.capitalize()) from None


def _as_columns(app: str, messages: list[Message], encoding: str) -> Parts:
    senders = list(map(intern, _senders(messages)))
    labels = {
        "date": [message.when[0] for message in messages],
        "time": [message.when[1] for message in messages],
        "account": [message.account for message in messages],
        "chat": [message.chat for message in messages],
    }
    fields = {name: [intern(str(cell or "")) for cell in own] for name, own in labels.items() if any(own)}
    return Parts(
        [f"message {number}" for number in range(1, len(messages) + 1)],
        [before_pasted(message.text).strip() for message in messages],
        [""] * len(messages),
        {"author": senders, "sender": senders, "app": [app] * len(messages), **fields},
        encoding,
        format=app,
        attachments=[name for message in messages for name in message.attachments],
    )


def _senders(messages: list[Message]) -> Iterator[str]:
    """Yield each one's sender. Two accounts may show one name, and are two people all the same."""
    accounts = defaultdict(set)
    for message in messages:
        if message.account:
            accounts[message.sender.casefold()].add(message.account)
    for message in messages:
        name, shared = " ".join(message.sender.split()), len(accounts[message.sender.casefold()]) > 1
        if _NOBODY.fullmatch(name):
            yield ""
        else:
            yield f"{name} ({message.account})" if name and shared else name or str(message.account)

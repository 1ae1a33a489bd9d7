"""The other files of a chat's export: its attachments, which are no texts, and Slack's list of people."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import PurePath
from urllib.parse import unquote

from stylome.corpus.document import Entry, Place
from stylome.corpus.formats import json_rows
from stylome.corpus.formats.decoding import decode
from stylome.corpus.sources.files import File
from stylome.errors import InputError

_WHATSAPP_NAME = re.compile(r"0\d{7}-.+|\w{3}-\d{8}-WA\d{4}.*")
_SLACK_FILES = (
    "users.json",
    "channels.json",
    "groups.json",
    "dms.json",
    "mpims.json",
    "integration_logs.json",
    "canvases.json",
    "lists.json",
    "file_conversations.json",
    "huddle_transcripts.json",
)
_SIGNAL_COPIES = ("data.json", "index.html")
"""Beside its Markdown, signal-export saves the same messages twice more."""


class Attachments:
    """The files that chats name, each in its chat's folder or below."""

    def __init__(self) -> None:
        self._named: dict[PurePath, set[str]] = defaultdict(set)
        self._whatsapp: set[PurePath] = set()

    def add(self, chat: str, app: str, names: Iterable[str]) -> None:
        """Note what the chat with this label names."""
        folder = PurePath(chat).parent
        local = (name for name in names if "//" not in name)  # a link to the web names no file here
        self._named[folder].update(
            re.split(r"[/\\]", own)[-1] for name in local for own in (name, unquote(name))
        )
        if app == "whatsapp":
            self._whatsapp.add(folder)
        elif app == "slack":
            self._named[folder.parent].update(_SLACK_FILES)
        elif app == "signal" and chat.endswith(".md"):
            self._named[folder].update(_SIGNAL_COPIES)

    def __bool__(self) -> bool:
        return bool(self._named)

    def __contains__(self, label: str) -> bool:
        """Tell whether the file with this label is one, or lies in one, as in an attached ZIP."""
        path = PurePath(label)
        return any(
            name in self._named.get(folder, ())
            or (folder in self._whatsapp and _WHATSAPP_NAME.fullmatch(name))
            for folder in path.parents
            for name in path.parts[len(folder.parts) :]
        )


def name_slack_users(entries: Sequence[Entry], lists: Sequence[tuple[File, Place]]) -> None:
    """Name each Slack message's sender, by a users.json above it or else by their other messages."""
    from stylome.corpus.formats.chats.slack import names_in

    senders = (zip(entry.fields["account"], entry.fields["author"], strict=True) for entry in entries)
    names = {account: name for own in senders for account, name in own if account and name != account}
    for file, place in lists:
        if any(entry.place.is_within(place) for entry in entries):
            with suppress(InputError):  # the accounts' codes tell people apart too
                names |= names_in(json_rows.parsed(decode(file.load())[0]))
    for entry in entries:
        own = list(map(names.get, entry.fields["account"], entry.fields["author"]))
        entry.fields = {**entry.fields, "author": own, "sender": own}

"""A mailbox: a document a message, by its sender."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace

from stylome.corpus.formats import Part, damaged
from stylome.corpus.formats.eml import read_message

# The standard library's reader needs a file on disk, and a mailbox may lie in a ZIP.
_SEPARATOR = re.compile(rb"^From [^\n]*\n(?=[\w-]+:)", re.MULTILINE)
_ESCAPED = re.compile(rb"^>(?=>*From )", re.MULTILINE)


def split(data: bytes, encoding: str | None) -> Iterator[Part]:
    """Yield a part for each message."""
    before, *messages = _SEPARATOR.split(data.removeprefix(BOM_UTF8))
    if before.strip():
        raise damaged("mbox")
    parts = [read_message(_ESCAPED.sub(b"", m), encoding, f"message {n}") for n, m in enumerate(messages, 1)]
    # Smith/inbox.mbox is full of other people's writing, so here the senders outrank the folder.
    several = len({part.fields["sender"] for part in parts if part.fields}) > 1
    for part in parts:
        author = {"author": part.fields.get("sender", "")} if several else {}
        yield replace(part, fields={**part.fields, **author})

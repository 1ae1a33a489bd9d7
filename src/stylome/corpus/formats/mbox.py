"""A mailbox, or the archive of a mailing list: a document a message, by its sender."""

import gzip
import io
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise

from stylome.corpus import limits
from stylome.corpus.formats import Part, damaged, eml
from stylome.errors import InputError

# The standard library's reader needs a file on disk, and a mailbox may lie in a ZIP. Archives of lists
# do not escape a sentence that begins with "From", so the line needs a time or has one word at most.
_SEPARATOR = re.compile(rb"^From (?:[^\n]{0,300}\d:\d\d[^\n]{0,40}|\S*+ *+)\n(?=>?[\w-]+:)", re.MULTILINE)
_ESCAPED = re.compile(rb"^>(?=>*From )", re.MULTILINE)
_FIELDS = re.compile(rb"(?:[\w-]+:[^\n]*+\n(?:[ \t][^\n]*+\n)*+)++")
_OF_MAIL = re.compile(
    rb"^(?:From|Received|Return-Path|Delivered-To|Message-ID):", re.IGNORECASE | re.MULTILINE
)
_OF_DELIVERY = re.compile(
    rb"^(?:Message-ID: *<|Received: (?:from|by) |Return-Path: *<)", re.IGNORECASE | re.MULTILINE
)
_GZIP = b"\x1f\x8b"
_HEAD_BYTES = 4096
_SMALL = 20 * limits.MB  # below this, no ratio of packing does harm


def recognises(head: bytes) -> bool:
    """Tell by a file's first bytes whether it is a mailbox, packed or not, or a message of a Maildir."""
    if head.startswith(_GZIP):
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, _HEAD_BYTES)
        except zlib.error:
            return False
    head = head.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n").lstrip()
    if separator := _SEPARATOR.match(head):
        return bool(_OF_MAIL.search(head, separator.end()))
    return _is_one_message(head)


def split(data: bytes, encoding: str | None) -> Iterator[Part]:
    """Yield a part for each message. One without words of its sender's own has an empty text."""
    data, encoding = eml.as_mail(_unpacked(data) if data.startswith(_GZIP) else data, encoding)
    if _is_one_message(data[:_HEAD_BYTES]):
        yield from eml.split(data, encoding)
        return
    if data and not _SEPARATOR.match(data):
        raise damaged("mbox")
    bounds = chain((found.span() for found in _SEPARATOR.finditer(data)), [(len(data), len(data))])
    for number, ((_, start), (end, _)) in enumerate(pairwise(bounds), 1):
        part = eml.read_message(_ESCAPED.sub(b"", data[start:end]), encoding, f"message {number}")
        # Smith/inbox.mbox is full of other people's writing, so here the senders outrank the folder.
        yield replace(part, fields={**part.fields, "author": part.fields.get("sender", "")})


def _is_one_message(head: bytes) -> bool:
    """Tell a delivered message from a text that only begins with "From:" and "To:"."""
    fields = _FIELDS.match(head)
    return bool(fields and _OF_DELIVERY.search(fields[0]))


def _unpacked(data: bytes) -> bytes:
    limit = min(limits.COLLECTION_BYTES, max(_SMALL, len(data) * limits.PACKING_RATIO))
    unpacked = io.BytesIO()
    try:
        with gzip.open(io.BytesIO(data)) as file:
            while unpacked.tell() <= limit and (chunk := file.read(limits.MB)):
                unpacked.write(chunk)
    except (OSError, EOFError, zlib.error):
        raise damaged("gzip") from None
    if unpacked.tell() > limit:
        raise InputError(
            f"It unpacks to more than {limit / limits.MB:,.0f} MB, the limit for a file of its size.",
            "Check where it came from. If it is a mailbox, unpack it and split it up.",
        )
    return unpacked.getvalue()

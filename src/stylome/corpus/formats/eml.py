"""An email: what its sender wrote, without quoted replies, signature or attachments."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import partial

from stylome.corpus.formats import LOCKED, Extract, Part, damaged
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.mail import ATTACHMENTS, QUOTES
from stylome.corpus.formats.mail.bodies import decode_body, html_text, sender_text
from stylome.corpus.formats.mail.senders import sender_of
from stylome.errors import InputError

_PADDING = re.compile(rb"(=|quoted-printable|base64)[ \t]+$", re.IGNORECASE | re.MULTILINE)
_APPLE_LENGTH = re.compile(rb"(\d{1,10}) *\r?\n")
_SOFT_BREAK = re.compile(r"(?<!^--) \r?\n(?![>\r\n])", re.MULTILINE)
_LONGEST_FIELD = 1000


class _Bounded(policy.Compat32):
    """The lenient parser, with each field cut short: the library reads a long one in quadratic time."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        return value[:_LONGEST_FIELD]


def split(data: bytes, encoding: str | None) -> Iterator[Part]:
    """Yield the file's one message, with its sender, date and subject."""
    if length := _APPLE_LENGTH.match(data):  # an .emlx file has the length before, and Mail's notes after
        data = data[length.end() : length.end() + int(length[1])]
    yield alone(read_message(*as_mail(data, encoding), ""))


def alone(part: Part) -> Part:
    """Refuse a message that is a file by itself and has no words of its sender's own."""
    if isinstance(part.content, InputError) or part.content.text:
        return part
    if part.content.cuts == (ATTACHMENTS,):
        error = InputError(
            "It has attachments but no message.", "Save those as files, and give them instead."
        )
    elif part.content.cuts:
        error = InputError(
            "It has no words of its sender's own, only quotation or a signature.", "Remove it."
        )
    else:
        error = InputError("It has a header but no message.", "Remove it.")
    return replace(part, content=error)


def as_mail(data: bytes, encoding: str | None) -> tuple[bytes, str | None]:
    """Undo what an editor does to a file of mail. Return its bytes, and what is left of `encoding`."""
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data, encoding = decode(data)[0].encode(), None
    return data.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n").lstrip(), encoding


def read_message(data: bytes, encoding: str | None, place: str) -> Part:
    """Parse one message. If it cannot be read, the part holds the error in place of a text."""
    fields: dict[str, str] = {}
    try:
        # Padding stops the standard library from decoding a body.
        message = message_from_bytes(_PADDING.sub(rb"\1", data), policy=_Bounded())
        if not message.keys():
            raise damaged("email")
        fields = fields_of(message)
        return Part(place, _body(message, encoding, fields["subject"]), fields=fields)
    except InputError as error:
        return Part(place, error, fields=fields)
    except (MessageError, LookupError, ValueError, TypeError, RecursionError):  # from malformed headers
        return Part(place, damaged("email"), fields=fields)


def fields_of(message: Message) -> dict[str, str]:
    """Return a message's sender, date and subject."""
    date = _header(message, "Date")
    try:
        date = parsedate_to_datetime(date).isoformat()
    except (ValueError, OverflowError):
        date = date.strip()
    return {
        "sender": sender_of(partial(_header, message)),
        "date": date,
        "subject": _header(message, "Subject"),
    }


def _header(message: Message, name: str) -> str:
    """Return a field's value as text, on one line."""
    value = " ".join(str(message.get(name, ""))[:_LONGEST_FIELD].split())
    if value.isascii() and "=?" not in value:
        return value
    return str(policy.default.header_factory("Subject", value)).encode(errors="replace").decode()


def _body(message: Message, encoding: str | None, subject: str) -> Extract:
    left_out: list[str] = []
    return sender_text(_inline_parts(message, encoding, left_out), subject, left_out)


def _inline_parts(part: Message, encoding: str | None, left_out: list[str]) -> list[Extract]:
    """Return the texts that a mail program shows as the message, in order. Adds to `left_out`."""
    kind, subtype = part.get_content_maintype(), part.get_content_subtype()
    if subtype in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InputError(LOCKED)
    if kind == "multipart" and not part.is_multipart():
        raise damaged("email")
    is_file = part.get_content_disposition() == "attachment" or (part.get_filename() and "From" not in part)
    if is_file or (kind != "multipart" and part.get_content_type() not in ("text/plain", "text/html")):
        left_out.append(QUOTES if kind == "message" else ATTACHMENTS)
        return []
    if kind == "text":
        return [_text(part, encoding)]
    children = [child for child in part.get_payload() if isinstance(child, Message)]
    if subtype != "alternative":
        return [text for child in children for text in _inline_parts(child, encoding, left_out)]
    for child in sorted(children, key=lambda child: child.get_content_type() != "text/plain"):
        texts = _inline_parts(child, encoding, left_out)
        if any(text.text.strip() for text in texts):
            return texts
    return []


def _text(part: Message, encoding: str | None) -> Extract:
    content = part.get_payload(decode=True)
    assert isinstance(content, bytes)
    text, encoding = decode_body(content, part.get_content_charset(""), encoding)
    if part.get_content_subtype() == "html":
        return html_text(text, encoding)
    # With delsp, a space at a line's end joins it to the next.
    unwrap = str(part.get_param("delsp", "")).lower() == "yes"
    return Extract(_SOFT_BREAK.sub("", text) if unwrap else text, encoding)

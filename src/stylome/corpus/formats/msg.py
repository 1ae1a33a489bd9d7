"""A message that Outlook has saved."""

import struct
from collections.abc import Iterator
from email.message import Message as Header

from oxmsg import Message
from oxmsg.domain import constants
from oxmsg.domain.model import UnrecognizedCodePageError, UnsupportedEncodingError

from stylome.corpus.formats import Extract, Part, damaged
from stylome.corpus.formats.eml import alone, fields_of
from stylome.corpus.formats.mail import ATTACHMENTS
from stylome.corpus.formats.mail.bodies import html_text, sender_text
from stylome.errors import InputError

_SAVE_AS_EML = "Open it in a mail program, and save it as .eml."


def split(data: bytes, encoding: str | None) -> Iterator[Part]:
    """Yield the file's one message, with its sender, date and subject. It names its own encoding."""
    try:
        message = Message.load(data)
        fields = _fields(message)
        left_out = [ATTACHMENTS] if message.attachment_count else []
        text = sender_text([_body(message)], fields["subject"], left_out)
    except InputError:
        raise
    except (UnrecognizedCodePageError, UnsupportedEncodingError):
        raise InputError("It is in a code page that cannot be read.", _SAVE_AS_EML) from None
    except (OSError, ValueError, LookupError, ArithmeticError, TypeError, RecursionError, struct.error):
        raise damaged("Outlook message") from None
    yield alone(Part("", text, fields=fields))


def _fields(message: Message) -> dict[str, str]:
    header = Header()
    for name, value in message.message_headers.items():
        header[name] = value
    if "From" not in header:  # it was never delivered, and within Exchange its sender has no usual address
        address = message.properties.str_prop_value(constants.PID_SENDER_SMTP_ADDRESS)
        header["From"] = (address or message.sender or "").replace("\0", "")
    fields = fields_of(header)
    date = fields["date"] or (message.sent_date.isoformat() if message.sent_date else "")
    return {**fields, "date": date, "subject": message.subject.rstrip("\0")}


def _body(message: Message) -> Extract:
    if page := message.html_body:  # the plain text is made from it, and loses the marks of quotations
        return html_text(page, None)
    if text := (message.body or "").strip("\0\r\n "):
        return Extract(text)
    if "SMIME" in message.message_class:
        raise InputError("It is signed or encrypted with S/MIME, which hides its text.", _SAVE_AS_EML)
    if message.body is None and message.properties.binary_prop_value(constants.PID_RTF_COMPRESSED):
        raise InputError("Its text is stored only as compressed RTF, which cannot be read.", _SAVE_AS_EML)
    return Extract("")

"""An email: what its sender wrote, without quoted replies, signature or attachments."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.errors import MessageError
from email.message import EmailMessage
from email.utils import parseaddr

from stylome.corpus.formats import LOCKED, Extract, Part, damaged
from stylome.corpus.formats.decoding import check_encoding, decode
from stylome.corpus.formats.html import html_role, page_text
from stylome.corpus.formats.markup import Role, omitted
from stylome.corpus.formats.replies import QUOTES, SIGNATURE, own_words
from stylome.corpus.formats.safe_xml import Element
from stylome.errors import InputError

# Mail programs name the narrower code page and then use the wider one, as browsers expect.
_MEANT = {
    "us-ascii": None,
    "unknown-8bit": None,
    "iso-8859-1": "cp1252",
    "gb2312": "gb18030",
    "ks_c_5601-1987": "cp949",
}
_SIGNATURE_MARK = re.compile("signature", re.IGNORECASE)
_PADDING = re.compile(rb"(=|quoted-printable|base64)[ \t]+$", re.IGNORECASE | re.MULTILINE)
_QUOTE_MARK = re.compile("gmail_quote|gmail_attr|moz-cite-prefix|yahoo_quoted")


def split(data: bytes, encoding: str | None) -> Iterator[Part]:
    """Yield the file's one message, with its sender, date and subject."""
    yield read_message(data, encoding, "")


def read_message(data: bytes, encoding: str | None, place: str) -> Part:
    """Parse one message. If it cannot be read, the part holds the error in place of a text."""
    fields: dict[str, str] = {}
    try:
        message = message_from_bytes(_tidied(data), policy=policy.default)
        if not message.keys():
            raise damaged("email")
        fields = {
            "sender": parseaddr(_header(message, "From"))[1].lower(),
            "date": _header(message, "Date"),
            "subject": _header(message, "Subject"),
        }
        return Part(place, _body(message, encoding), fields=fields)
    except InputError as error:
        return Part(place, error, fields=fields)
    except (MessageError, LookupError, ValueError, AttributeError, RecursionError):  # from malformed headers
        return Part(place, damaged("email"))


def _tidied(data: bytes) -> bytes:
    """Remove the line ends and the padding that stop the standard library from decoding a body."""
    return _PADDING.sub(rb"\1", re.sub(rb"\r\n?", b"\n", data.removeprefix(BOM_UTF8).lstrip()))


def _header(message: EmailMessage, name: str) -> str:
    return str(message.get(name, "")).encode(errors="replace").decode()


def _body(message: EmailMessage, encoding: str | None) -> Extract:
    if message.get_content_subtype() in ("encrypted", "pkcs7-mime", "x-pkcs7-mime"):
        raise InputError(LOCKED)
    body = message.get_body(("plain", "html"))
    content = body.get_payload(decode=True) if body is not None else None
    if body is None or not isinstance(content, bytes):
        raise InputError("It has attachments but no message.", "Save those as files, and give them instead.")
    declared = body.get_content_charset("us-ascii")
    encoding = encoding or _MEANT.get(declared, declared)
    check_encoding(encoding)
    text, encoding = decode(content, encoding)
    found = page_text(text, encoding, _role) if body.get_content_subtype() == "html" else Extract(text)
    text, cuts = own_words(found.text, unwrap=str(body.get_param("delsp", "")).lower() == "yes")
    cuts = [*found.cuts, *cuts]
    if cuts and not text.strip():
        raise InputError("It has no words of its sender's own, only quotation or a signature.", "Remove it.")
    if any(part.is_attachment() for part in message.walk()):
        cuts.append("attachments")
    return Extract(text, encoding, tuple(dict.fromkeys(cuts)))


def _role(element: Element) -> Role:
    marks = f"{element.get('class', '')} {element.get('id', '')}"
    if _SIGNATURE_MARK.search(marks):
        return omitted(SIGNATURE, "\n")
    if element.tag == "blockquote" or _QUOTE_MARK.search(marks):
        return omitted(QUOTES, "\n>\n")  # marked as in plain text, so that the line introducing it goes too
    return html_role(element)

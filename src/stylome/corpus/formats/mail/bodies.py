"""The body of a message, from its bytes or its HTML to the sender's own words."""

import codecs
import re
from collections.abc import Sequence
from contextlib import suppress

import webencodings

from stylome.corpus.formats import LOCKED, Extract
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.html import html_role, page_text
from stylome.corpus.formats.mail import QUOTES, SIGNATURE
from stylome.corpus.formats.mail.replies import own_words
from stylome.corpus.formats.markup import BLOCK, Role, local_name, omitted
from stylome.corpus.formats.safe_xml import Element
from stylome.errors import InputError

_LAYOUT = re.compile(r"(<pre\b.*?(?:</pre>|\Z))|\s+", re.IGNORECASE | re.DOTALL | re.ASCII)
_SIGNATURE_MARK = re.compile("signature", re.IGNORECASE)
_QUOTE_MARK = re.compile("gmail_quote|yahoo_quoted|protonmail_quote|zmail_extra|moz-forward-container")
_HEADER_MARK = re.compile(
    "divRplyFwdMsg|OutlookMessageHeader|OLK_SRC_BODY_SECTION|mail-editor-reference-message"
)
_INDENTING = re.compile(r"border: ?none; ?padding: ?0")
# These are written as in plain text, so that the same rules cut what introduces or follows them.
_QUOTATION = omitted(QUOTES, "\n>\n")
_HEADER = omitted(QUOTES, "\n-----Original Message-----\n.\n")
_CELL = Role(stands_for=" ")
_ENCRYPTED = re.compile(r"^-----BEGIN PGP MESSAGE-----", re.MULTILINE)


def decode_body(content: bytes, charset: str, encoding: str | None) -> tuple[str, str]:
    """Return a body's text and its encoding. The user's `encoding` overrules the mail's `charset`."""
    if encoding:
        return decode(content, encoding)
    # Mail is often labelled wrongly, and next to nothing but UTF-8 is valid as UTF-8.
    for codec in filter(None, ("" if content.isascii() or b"\0" in content else "utf-8", _codec(charset))):
        with suppress(UnicodeError, LookupError):
            return content.decode(codec).removeprefix("\ufeff"), codec
    if content.isascii() and b"\x1b" not in content:
        return content.decode(), "ascii"
    return decode(content)


def _codec(charset: str) -> str:
    """Return Python's name for what mail programs mean by a charset, or "" if it tells nothing."""
    if charset in ("", "us-ascii", "ascii"):
        return ""
    found = webencodings.lookup(charset)
    # Browsers shun some encodings that mail uses, and take the byte order of UTF-16 for granted.
    if found is None or found.name in ("replacement", "utf-16le"):
        with suppress(LookupError, ValueError):
            return codecs.lookup(charset).name
        return ""
    return "gb18030" if found.name == "gbk" else str(found.codec_info.name)


def html_text(page: str, encoding: str | None) -> Extract:
    """Extract the text of a body in HTML, with a line for each line that its reader sees."""
    return page_text(_LAYOUT.sub(lambda found: found[1] or " ", page), encoding, _role)


def _role(element: Element) -> Role:
    tag, marks = local_name(element), f"{element.get('class', '')} {element.get('id', '')}"
    if _SIGNATURE_MARK.search(marks):
        return omitted(SIGNATURE, "\n")
    if _HEADER_MARK.search(marks):
        return _HEADER
    if tag == "blockquote":
        only_indents = not element.get("type") and _INDENTING.search(element.get("style", ""))
        return BLOCK if only_indents and not marks.strip() else _QUOTATION
    if _QUOTE_MARK.search(marks):
        # Gmail puts the answers between the quotations inside the same element.
        has_answers = "gmail_quote" in marks and element.find("{*}blockquote") is not None
        return BLOCK if has_answers else _QUOTATION
    role = html_role(element)
    return _CELL if tag in ("td", "th") and role == BLOCK else role


def sender_text(bodies: Sequence[Extract], subject: str, left_out: Sequence[str]) -> Extract:
    """Join the parts of a body, and keep the sender's own words. The text is empty if there are none."""
    whole = "\n\n".join(body.text for body in bodies)
    if _ENCRYPTED.search(whole):
        raise InputError(LOCKED)
    text, cuts = own_words(_mended(whole), subject)
    cuts = [*(cut for body in bodies for cut in body.cuts), *cuts, *left_out]
    encoding = bodies[0].encoding if bodies else None
    return Extract(text if text.strip() else "", encoding, tuple(dict.fromkeys(cuts)))


def _mended(text: str) -> str:
    """Undo a wrong decoding by a program that passed the message on."""
    if text.isascii():
        return text
    from ftfy import fix_encoding

    return fix_encoding(text)

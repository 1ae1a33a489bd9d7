"""Parsing XML without loading a DTD or an entity from outside the file.

The parser's options do not ensure that. `collect_ids=False`, which lets a file repeat an xml:id, makes
libxml2 before 2.15 load the DTD whatever `load_dtd` says. So the parser never sees the file's DOCTYPE. It is
given a new one, with only the entities whose text stands in the file.
"""

import json
import re
from html.entities import html5
from typing import Any, TypeAlias

import regex
from lxml import etree

from stylome.errors import InputError

Element: TypeAlias = Any

_QUOTED = r"""(?:"[^"]*+"|'[^']*+')"""
_FILLER = r"(?>\s++|<\?.*?\?>|<!--.*?-->)"
_DECLARATION = rf"""<!(?!--)(?:{_QUOTED}|[^>"'])*+>"""
_SUBSET = rf"\[(?:{_FILLER}|(?P<declaration>{_DECLARATION})|%[^;\s]++;)*+\]\s*+"
_DOCTYPE = rf"""(?P<doctype><!DOCTYPE(?:{_QUOTED}|[^\[>"'])*+(?:{_SUBSET})?>)"""
_PROLOG = regex.compile(rf"{_FILLER}*+(?:{_DOCTYPE}{_FILLER}*+)?(?=<[^!?])", regex.DOTALL)
_INTERNAL_ENTITY = re.compile(rf"""<!ENTITY\s+[^\s%"']+\s+{_QUOTED}\s*>""")
_NONSTANDARD_SOURCE = re.compile(r"""\sSYSTEM\s+["']|\sPUBLIC\s+["'](?!-//W3C)""")

_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}encoding\s*=\s*["']([\w.-]+)""")
_NAMED_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)(\w{2,32};)")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f]")


class OutsideEntity(InputError):
    """The refusal of a file that uses an entity which it does not define."""


def parse_xml(content: bytes | str) -> Element:
    """Return the root element. The named entities of HTML, such as &mdash;, need no definition.

    A string is taken as it is, whatever encoding it declares. libxml2 limits nesting and entities' growth.
    """
    text = without_controls(content if isinstance(content, str) else _decoded(content))
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities="internal",
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        collect_ids=False,
    )
    try:
        return etree.fromstring(_self_contained(_with_plain_entities(text)).encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        raise refusal(error.msg) from None


def has_own_dtd(text: str) -> bool:
    """Tell whether the DOCTYPE points to definitions other than the W3C's standard ones."""
    prolog = _PROLOG.match(text)
    return bool(prolog and _NONSTANDARD_SOURCE.search(prolog["doctype"] or ""))


def refusal(complaint: str) -> InputError:
    """Turn the parser's complaint into an error for the user."""
    if re.match(r"Entity '.*' not defined", complaint):
        return OutsideEntity(
            f"It uses an entity from outside the file ({complaint}), and no DTD is loaded.",
            "Write the text in its place.",
        )
    if re.search("depth|amplification|limit|too (long|big)|huge", complaint, re.IGNORECASE):
        return InputError("Its markup is past the limits on nesting and expansion.", "Save it as plain text.")
    return InputError(f"Its XML is damaged ({complaint}).", "Mend it, or save it again.")


def without_controls(text: str) -> str:
    """Remove the control characters that XML forbids, so that a stray one does not cost the whole text."""
    return _FORBIDDEN.sub(lambda control: " " if control[0] in "\x0b\x0c" else "", text)


def _decoded(data: bytes) -> str:
    """Decode by XML's rule: the declared encoding, or else UTF-8 or UTF-16, told apart as for JSON."""
    declared = _DECLARED_ENCODING.match(data)
    encoding = declared[1].decode() if declared else json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except (LookupError, UnicodeError):
        raise refusal(f"it is not valid {encoding}") from None


def _self_contained(text: str) -> str:
    """Replace all that precedes the root element by a DOCTYPE that points nowhere."""
    prolog = _PROLOG.match(text)
    if prolog is None:
        raise refusal("it does not begin with an element")
    entities = "".join(filter(_INTERNAL_ENTITY.fullmatch, prolog.captures("declaration")))
    lost_lines = "\n" * (prolog[0].count("\n") - entities.count("\n"))  # so that messages name the right line
    return f"<!DOCTYPE root [{entities}]>{lost_lines}{text[prolog.end() :]}"


def _with_plain_entities(text: str) -> str:
    """Write the standard named entities as numbers, since the DTDs that define them are not loaded."""
    return _NAMED_ENTITY.sub(
        lambda name: "".join(f"&#{ord(c)};" for c in html5.get(name[1], "")) or name[0], text
    )

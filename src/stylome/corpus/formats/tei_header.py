"""The author, the title and the date that a TEI header states. Only the start of the file is read."""

import json
import re
from collections.abc import Callable

from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.markup import local_name
from stylome.corpus.formats.safe_xml import Element, parse_xml
from stylome.errors import InputError

_SIZES = (1 << 15, 1 << 18, 1 << 22)  # bytes. Nearly all headers end within the first.
_ROOT = re.compile(rb"<((?:\w+:)?(?:TEI(?:\.2)?|tei))[\s>]")
_HEADER_END = re.compile(rb"</(?:\w+:)?teiHeader\s*>(?:\s*<standOff\b.*?</standOff\s*>)?", re.DOTALL)
_DATES = (
    "{*}standOff//{*}event[@type='written']",
    ".//{*}creation//{*}date",
    ".//{*}sourceDesc//{*}date[@type='creation_date']",
    "{*}standOff//{*}event[@type='premiere']",
    "{*}standOff//{*}event[@type='print']",
    ".//{*}bibl[@type='firstEdition']//{*}date",
    ".//{*}sourceDesc//{*}date[@type='publication_date']",
    ".//{*}sourceDesc/{*}bibl/{*}date",
    ".//{*}sourceDesc//{*}imprint/{*}date",
    ".//{*}editionStmt/{*}edition/{*}date",
)
"""From the time of writing to that of the printed source. The date of the file itself is never taken."""
_YEAR = re.compile(r"(?<!\d)\d{4}(?!\d)")
_AFTER_NAME = re.compile(r"[(\[]|(?:\b(?:b|d|fl|ca?)\. ?|\b(?:active|approximately) )*\d")
_OTHER_ROLE = re.compile(
    r"\b(?:editor|edt|encoder|translator|trl|engraver|illustrator|printer|publisher|(?-i:ed|tr|ill)\.)(?!\w)",
    re.IGNORECASE,
)
_NO_NAME_PARTS = ("idno", "note", "date", "birth", "death", "affiliation", "email", "ptr")


def header_labels(head: Callable[[int], bytes], encoding: str | None) -> dict[str, str]:
    """Return those of "author", "title" and "date" that are stated, or "authors" for a joint work.

    `head` returns a file's first bytes. A file that is damaged has no labels: reading its text reports it.
    """
    try:
        root = _header(head, encoding)
    except InputError:
        return {}
    statement = None if root is None else root.find("{*}teiHeader/{*}fileDesc/{*}titleStmt")
    if statement is None:
        return {}
    authors = _authors(statement)
    # A library's record may give only the first author here, and all of them where it describes the book.
    for source in root.iterfind(".//{*}sourceDesc/{*}biblFull/{*}titleStmt"):
        is_same_book = source.findtext("{*}title") == statement.findtext("{*}title")
        if is_same_book and set(authors) < set(_authors(source)):
            authors = _authors(source)
    titles = statement.findall("{*}title[@type='main']") or statement.findall("{*}title")
    labels = {
        "authors" if len(authors) > 1 else "author": "; ".join(authors),
        "title": _text(titles[0]).partition(" : ELTeC")[0] if titles else "",
        "date": _date(root),
    }
    return {column: value for column, value in labels.items() if value}


def _header(head: Callable[[int], bytes], encoding: str | None) -> Element:
    """Return the root element without the text, or None."""
    for size in _SIZES:
        data = raw = head(size)
        if (wide := json.detect_encoding(raw)).startswith(("utf-16", "utf-32")):
            data, encoding = raw.decode(wide, "ignore").encode(), "utf-8"
        root = _ROOT.search(data)
        if root and (end := _HEADER_END.search(data, root.end())):
            return _parsed(data[: end.end()] + b"</" + root[1] + b">", encoding)
        if len(raw) < size or b"teiHeader" not in data:
            break
    return None


def _parsed(data: bytes, encoding: str | None) -> Element:
    """Trust the declared encoding first, since a header alone is little to detect one by."""
    try:
        return parse_xml(decode(data, encoding)[0] if encoding else data)
    except InputError:
        return parse_xml(decode(data)[0])


def _text(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def _authors(statement: Element) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_author, statement.iterfind("{*}author")))))


def _author(author: Element) -> str:
    """Return a name without its dates, the surname first where it is marked."""
    if _OTHER_ROLE.search(f"{author.get('role', '')} {_text(author)}"):
        return ""
    name = next(author.iter("{*}persName", "{*}name"), author)
    if surnames := name.findall("{*}surname"):
        given = [part for part in name if local_name(part) in ("forename", "nameLink")]
        return ", ".join(filter(None, (" ".join(map(_text, parts)) for parts in (surnames, given))))
    for part in name:
        if local_name(part) in _NO_NAME_PARTS:
            part.clear(keep_tail=True)
    bare = _AFTER_NAME.split(_text(name).removeprefix("["), maxsplit=1)[0].strip(" ,;]")
    return re.sub(r"(?<=\w\w)\.\Z", "", bare)  # an initial keeps its full stop


def _date(root: Element) -> str:
    dates = (date for path in _DATES for date in root.iterfind(path))
    stated = (date.get("when") or date.get("notBefore") or _text(date) for date in dates)
    return next((year[0] for own in stated if (year := _YEAR.search(own))), "")

"""Markdown, by way of HTML."""

import re

from markdown_it import MarkdownIt

from stylome.corpus.formats import Extract
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.html import html_role, page_text
from stylome.corpus.formats.markup import Role, omitted
from stylome.corpus.formats.safe_xml import Element

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*\n[\w\"-]+[ \t]*[:=].{0,10000}?\n(?:\1|\.\.\.)[ \t]*\n", re.DOTALL
)
_FOOTNOTE = re.compile(r"^\[\^[^\]\s]{1,40}\]:.*(?:\n+(?: {4}|\t).*)*|\[\^[^\]\s]{1,40}\]", re.MULTILINE)


def extract(data: bytes, encoding: str | None, marked: bool = False) -> Extract:
    """Extract the running text, without front matter, footnotes or code."""
    text, encoding = decode(data, encoding)
    text, cuts = re.sub(r"\r\n?", "\n", text), []
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
        cuts.append("front matter")
    text, notes = _FOOTNOTE.subn("", text)
    if notes:
        cuts.append("notes")
    # Writers of prose indent paragraphs and verse, and do not mean code by it.
    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("code")
    found = page_text(renderer.render(text.replace("\0", "")), encoding, _role, marked)
    return Extract(found.text, encoding, (*cuts, *found.cuts))


def _role(element: Element) -> Role:
    return omitted("code", " ") if element.tag == "pre" else html_role(element)

"""Web pages, and the pages of an EPUB."""

import re
from collections.abc import Callable
from dataclasses import replace

from lxml import etree

from stylome.corpus.formats import Extract
from stylome.corpus.formats.aozora import cut_aozora
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.markup import (
    BLOCK,
    IGNORED,
    INLINE,
    NEW_LINE,
    Role,
    local_name,
    omitted,
    roles,
    running_text,
)
from stylome.corpus.formats.safe_xml import (
    Element,
    OutsideEntity,
    has_own_dtd,
    parse_xml,
    refusal,
    without_controls,
)
from stylome.errors import InputError

_BY_TAG = {
    **roles(
        BLOCK, "address article blockquote body caption center dd details div dl dt fieldset figure form"
    ),
    **roles(BLOCK, "h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul"),
    **roles(IGNORED, "title rp rt svg math iframe object audio video canvas template noscript noframes"),
    **roles(omitted("scripts and styles"), "script style"),
    **roles(omitted("navigation", " "), "nav footer aside button select textarea"),
    "figcaption": omitted("captions", " "),
    "del": omitted("deleted text"),
    "br": NEW_LINE,
}
_BY_MARK = {
    **roles(omitted("page numbers"), "pagenum pageno pagebreak doc-pagebreak x-ebookmaker-pageno"),
    **roles(omitted("notes"), "footnote footnotes endnote endnotes rearnote rearnotes noteref fnanchor"),
    **roles(
        omitted("notes"),
        "doc-footnote doc-endnotes doc-noteref footnote-ref msofootnotetext msofootnotereference",
    ),
    **roles(omitted("comments"), "msocommenttext msocommentreference msocomanchor"),
    **roles(omitted("navigation", " "), "navigation banner contentinfo doc-toc"),
    "pg-boilerplate": omitted("Project Gutenberg's header and licence", " "),
}
_MARKING = ("class", "role", "epub:type", "{http://www.idpf.org/2007/ops}type")
_HEADINGS = [f"{{*}}h{level}" for level in range(1, 7)]
_WINDOWS_CODE = re.compile("[\x80-\x9f]")
_HIDING = re.compile(r"display\s*:\s*none", re.IGNORECASE)


def extract(data: bytes, encoding: str | None, marked: bool = False) -> Extract:
    """Extract the running text of a page."""
    text, encoding = decode(data, encoding)
    return cut_aozora(page_text(text, encoding, marked=marked))


def page_text(
    text: str, encoding: str | None, role_of: Callable[[Element], Role] | None = None, marked: bool = False
) -> Extract:
    """Extract the running text of a decoded page. `role_of` replaces `html_role`."""
    root = parse_page(text)
    if root is None:
        return Extract("", encoding)
    if any(
        meta.get("content", "").startswith("stylome") for meta in root.iterfind("*/meta[@name='generator']")
    ):
        raise InputError("It is a report that stylome wrote.", "Move it out of the corpus.")
    main = root.findall(".//{*}main")
    part, cuts = (main[0], ("all but the page's main part",)) if len(main) == 1 else (root, ())
    headings = {own: int(local_name(own)[1]) for own in part.iter(*_HEADINGS)} if marked else None
    found = running_text(part, role_of or html_role, encoding, headings=headings)
    # Pages write &#146; for an apostrophe, by its number in Windows-1252, and browsers oblige.
    shown = _WINDOWS_CODE.sub(
        lambda code: code[0].encode("latin-1").decode("cp1252", "ignore") or code[0], found.text
    )
    return replace(found, text=shown, cuts=(*cuts, *found.cuts))


def parse_page(text: str) -> Element:
    """Return a page's root element, or None if it is empty."""
    if text.lstrip().startswith("<?xml") or "http://www.w3.org/1999/xhtml" in text[:1000]:
        try:
            return parse_xml(text)  # read as HTML, a <script/> would swallow the page
        except InputError as error:
            # Many pages call themselves XHTML and are not, and browsers show them all the same.
            if isinstance(error, OutsideEntity) and has_own_dtd(text):
                raise
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # libxml2 drops what follows an early end tag. Browsers show it.
    content = re.sub(r"(?i)</(?:html|body)\s*>", " ", without_controls(text))
    root = etree.fromstring(content.encode(errors="replace"), parser)
    for fatal in parser.error_log.filter_from_fatals():
        raise refusal(fatal.message)
    return root


def html_role(element: Element) -> Role:
    """Return an element's role, by its attributes or else by its tag."""
    if element.attrib:
        if element.get("hidden") is not None or _HIDING.search(element.get("style", "")):
            return omitted("hidden text")
        for mark in " ".join(element.get(name, "") for name in _MARKING).lower().split():
            if mark in _BY_MARK:
                return _BY_MARK[mark]
    return _BY_TAG.get(local_name(element), INLINE)

"""PDF, without what the typesetter added: running heads, page numbers and hyphens at line ends."""

import re
from collections import Counter, defaultdict
from contextlib import closing
from itertools import pairwise
from threading import Lock
from typing import Any

import pypdfium2 as pdfium
import regex

from stylome.advice import counted
from stylome.corpus.formats import LOCKED, Extract, damaged
from stylome.corpus.limits import PDF_PAGES
from stylome.errors import InputError

_pdfium = Lock()  # it is not thread-safe, even across documents
_EDGE_LINES = 2
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?i:page|seite|p\.|s\.) ?)?(?:\d{1,4}|(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?: ?(?:/|of|von|de) ?\d{1,4})?[-–—\]) ]*"
)
_WORD = regex.compile(r"[\p{L}\p{M}]+")
# PDFium writes U+FFFE for a hyphen and the line end after it, but not at the end of a page.
_BROKEN_WORD = regex.compile(r"(?<![\p{L}\p{M}])([\p{L}\p{M}]++)[-\u00ad\u2010\ufffe]\n(?=([\p{L}\p{M}]+))")
_COMPOUND = regex.compile(r"(?<![\p{L}\p{M}])([\p{L}\p{M}]++)-(?=([\p{L}\p{M}]+))")


def extract(data: bytes, encoding: str | None) -> Extract:
    """Extract the text of all pages, or refuse a file that is mostly scans."""
    texts, scans = _read_pages(data)
    pages = [_lines(text) for text in texts]
    if scans > len(pages) / 2:
        raise InputError(
            f"It is a scan: {scans:,} of its {counted(len(pages), 'page')} hold a picture and no text.",
            "Run text recognition (OCR) on it first.",
        )
    bodies = _without_running_heads(pages)
    text, joined = _join_broken_words("\n".join(line for page in bodies for line in page))
    cuts = {
        "running heads and page numbers": bodies != pages,
        "hyphens at line ends": joined,
        f"{counted(scans, 'page')} with only a picture": scans,
    }
    return Extract(text, None, tuple(what for what, happened in cuts.items() if happened))


def _read_pages(data: bytes) -> tuple[list[str], int]:
    """Return each page's text, and how many pages are only pictures."""
    try:
        with _pdfium, closing(pdfium.PdfDocument(data)) as document:
            if len(document) > PDF_PAGES:
                raise InputError(
                    f"It has {len(document):,} pages, and the limit is {PDF_PAGES:,}.", "Split it up."
                )
            pages = [_read_page(page) for page in document]
    except pdfium.PdfiumError as error:
        locked = error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        raise (InputError(LOCKED) if locked else damaged("PDF")) from None
    return [text for text, _ in pages], sum(scanned for _, scanned in pages)


def _read_page(page: Any) -> tuple[str, bool]:
    with closing(page), closing(page.get_textpage()) as layer:
        text = layer.get_text_range()
        # A scan may bear a page number or a library's stamp as text.
        wordless = len(text) < 100 and len(_WORD.findall(text)) < 5
        return text, wordless and any(True for _ in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))


def _lines(text: str) -> list[str]:
    lines = text.replace("\ufffe", "\ufffe\n").splitlines()
    return [line for line in map(str.strip, lines) if line]


def _without_running_heads(pages: list[list[str]]) -> list[list[str]]:
    heads = _running_heads(pages)

    def trimmed(lines: list[str]) -> list[str]:
        # Programs often draw both the head and the foot before the body, or both after it.
        for i, line in enumerate(lines[: 2 * _EDGE_LINES]):
            if _pattern(line) not in heads and not _PAGE_NUMBER.fullmatch(line):
                return lines[i:]
        return lines[2 * _EDGE_LINES :]

    return [trimmed(trimmed(lines)[::-1])[::-1] for lines in pages]


def _pattern(line: str) -> str:
    return " ".join(re.sub(r"\d+", " ", line).split())


def _running_heads(pages: list[list[str]]) -> set[str]:
    """Find the lines that recur, but for their numbers, at one place at the edge of nearby pages."""
    found: dict[tuple[int, str], list[int]] = defaultdict(list)
    for number, lines in enumerate(pages):
        for place in range(-_EDGE_LINES, _EDGE_LINES) if len(lines) > _EDGE_LINES else ():
            found[place, _pattern(lines[place])].append(number)
    inner = Counter(_pattern(line) for lines in pages for line in lines[_EDGE_LINES:-_EDGE_LINES])
    needed = 1 if len(pages) < 6 else 2
    return {
        pattern
        for (_, pattern), numbers in found.items()
        # Left and right pages may differ. A refrain or a speaker's name also turns up in mid-page.
        if sum(b - a <= 2 for a, b in pairwise(numbers)) >= needed and inner[pattern] < len(numbers)
    }


def _join_broken_words(text: str) -> tuple[str, int]:
    """Join words that are broken at line ends, and count them.

    The hyphen is kept only where the rest of the text spells the word with one.
    """
    words = Counter(_WORD.findall(text.lower()))
    compounds = Counter(_COMPOUND.findall(text.lower()))

    def mend(broken: Any) -> str:
        first, second = broken[1], broken[2]
        hyphenated = compounds[first.lower(), second.lower()] > words[(first + second).lower()]
        return f"{first}-" if hyphenated or (first[-1].islower() and second[0].isupper()) else str(first)

    text, count = _BROKEN_WORD.subn(mend, text)
    return text.replace("\ufffe", "-"), count

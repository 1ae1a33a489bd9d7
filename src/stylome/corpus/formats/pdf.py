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
from stylome.corpus.formats.broken_words import join_broken_words
from stylome.corpus.formats.pdf_fonts import is_nonsense, with_losses_shown
from stylome.corpus.formats.pdf_glyphs import text_of
from stylome.corpus.formats.zero_width import without_zero_width
from stylome.corpus.limits import PDF_PAGES
from stylome.errors import InputError

_pdfium = Lock()  # it is not thread-safe, even across documents
_EDGE_LINES = 2
_PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?i:page|seite|p\.|s\.) ?)?(?:\d{1,4}|(?=[ivxl])l?x{0,3}(?:ix|iv|v?i{0,3}))"
    r"(?: ?(?:/|of|von|de) ?\d{1,4})?[-–—\]) ]*"
)
_WORD = regex.compile(r"[\p{L}\p{M}]+")


def extract(data: bytes, encoding: str | None) -> Extract:
    """Extract the text of all pages, or refuse a file that is mostly scans or nonsense."""
    texts, scans = _read_pages(data)
    if scans > len(texts) / 2:
        raise InputError(
            f"It is a scan: {scans:,} of its {counted(len(texts), 'page')} hold a picture and no text.",
            "Run text recognition (OCR) on it first.",
        )
    legible = [text for text in texts if not is_nonsense(text)]
    if sum(map(len, legible)) < sum(map(len, texts)) / 2:
        raise InputError(
            "Its text comes out garbled, because its fonts do not say which letters they draw.",
            "Give the file that it was made from, or run text recognition (OCR) on it.",
        )
    pages = [_lines(with_losses_shown(text)) for text in legible]
    bodies = _without_running_heads(pages)
    cuts = {
        "running heads and page numbers": bodies != pages,
        f"{counted(scans, 'page')} with only a picture": scans,
        f"{counted(len(texts) - len(legible), 'page')} without legible words": len(legible) < len(texts),
    }
    text = "\n".join(line for page in bodies for line in page)
    found = Extract(text, None, tuple(what for what, happened in cuts.items() if happened))
    return join_broken_words(without_zero_width(found))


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
        text = text_of(layer)
        # A scan may bear a page number or a library's stamp as text.
        wordless = len(text) < 100 and len(_WORD.findall(text)) < 5
        return text, wordless and any(True for _ in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))


def _lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line]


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

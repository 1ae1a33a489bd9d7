"""Project Gutenberg's header and licence, which would make all its books look alike."""

import re

# The boilerplate lies at the two ends, so the middle of a novel is never searched.
_HEAD = 40_000
_TAIL = 60_000
_START = re.compile(
    r"\*\*\*\s*START\s+OF\s+(?:THE|THIS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG[^*]{0,400}\*\*\*"
    r"|\*END\*?\s*THE\s+SMALL\s+PRINT.{0,100}\*END\*",
    re.IGNORECASE,
)
_END = re.compile(
    r"\*\*\*\s*END\s+OF\s+(?:THE|THIS)\s+(?:COPYRIGHTED\s+)?PROJECT\s+GUTENBERG"
    r"|^[ \t*]{0,20}End\s+of\s+(?:th(?:e|is)\s+)?Project\s+Gutenberg"
    r"|^[ \t*]{0,20}(?:START:\s+FULL\s+LICENSE|THE\s+FULL\s+PROJECT\s+GUTENBERG\S*\s+LICENSE)",
    re.IGNORECASE | re.MULTILINE,
)
_CREDIT = re.compile(
    r"\s*(?:(?:This\s+)?(?:e-?text|e-?book|file)\s+(?:was\s+)?)?(?:produced|prepared|transcribed|scanned)"
    r"\s+(?:by|from)\b.{0,600}?\n[ \t\r]*\n",
    re.IGNORECASE | re.DOTALL,
)


def cut_gutenberg(text: str) -> tuple[str, tuple[str, ...]]:
    """Return the book alone, and what was left out."""
    start, end, cuts = 0, len(text), []
    if _mentions_gutenberg(text[:_HEAD]) and (marker := _START.search(text, 0, _HEAD)):
        start = (_CREDIT.match(text, marker.end()) or marker).end()
        cuts.append("Project Gutenberg's header")
    tail = max(start, end - _TAIL)
    if _mentions_gutenberg(text[tail:]) and (marker := _END.search(text, tail)):
        end = marker.start()
        cuts.append("Project Gutenberg's licence")
    return text[start:end], tuple(cuts)


def _mentions_gutenberg(text: str) -> bool:
    return "Gutenberg" in text or "GUTENBERG" in text

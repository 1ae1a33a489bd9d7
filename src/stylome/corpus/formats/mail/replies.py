"""A message's text without its quotations, its signature and its footers."""

import re

from stylome.corpus.formats.mail import ATTACHMENTS, FOOTERS, QUOTES, SIGNATURE
from stylome.corpus.formats.mail.footers import without_app_footers, without_footers
from stylome.corpus.formats.mail.headers import header_at, is_rule
from stylome.corpus.formats.mail.introductions import introduction_to, is_separator, set_apart
from stylome.corpus.formats.mail.marks import quoted_lines
from stylome.corpus.formats.mail.signs import shape

_PLACEHOLDER = re.compile(
    r"\[(?:cid|image): ?[^\[\]\n]{1,200}\]|<<[^<>\n]{1,200}\.\w{2,4} ?>>|<image\d{0,3}\.\w{3,4}>|\ufffc"
    r"|\(See attached file: [^()\n]{1,200}\)|\[Non-text portions of this message have been removed\]"
    r"|\[\[alternative HTML version deleted\]\]"
)
_PGP_OPENING = re.compile(r"^-----BEGIN PGP SIGNED MESSAGE-----\n(?:Hash: .*\n)?", re.MULTILINE)
_LONGEST_SIGNATURE = 150
"""In words. Below a bare "--", more than this is the next section of the message."""


def own_words(text: str, subject: str = "") -> tuple[str, list[str]]:
    """Return the sender's own text, and what was left out."""
    whole = re.sub(r"\r\n?", "\n", text)
    text, placeholders = _PLACEHOLDER.subn("", _PGP_OPENING.sub("", whole))
    lines = [piece for line in text.split("\n") for piece in set_apart(line)]
    unquoted = _without_quotations(lines, shape(subject))
    unsigned = without_app_footers(_without_signature(unquoted))
    own = without_footers(unsigned)
    cuts = {
        QUOTES: unquoted != lines,
        SIGNATURE: unsigned != unquoted,
        FOOTERS: own != unsigned,
        ATTACHMENTS: placeholders > 0,
    }
    return "\n".join(own), [what for what, was_cut in cuts.items() if was_cut]


def _without_quotations(lines: list[str], subject: str) -> list[str]:
    """Drop the lines that are marked as quoted, and all from the first unmarked quotation on."""
    shapes = [shape(line) for line in lines]
    quoted = quoted_lines(shapes)
    kept: list[int] = []
    resume = 0
    for at, line in enumerate(shapes):
        if quoted[at] or at < resume:
            continue
        opening = _opening(shapes, quoted, at, subject) if line else None
        if opening is None:
            kept.append(at)
            continue
        _drop_from(opening.start, kept, shapes)
        resume = opening.stop
        # Below a copied header, a marked quotation is more often the earlier writer's than the sender's.
        is_header = resume > at + 1
        if not _quotation_follows(shapes, quoted, resume) or (kept and is_header):
            break
    return [lines[n] for n in kept]


def _opening(shapes: list[str], quoted: list[bool], at: int, subject: str) -> range | None:
    """Return the lines around line `at` that announce an earlier message, if they do."""
    if is_separator(shapes[at]):
        below = _next_filled(shapes, at + 1)
        header = header_at(shapes, below, subject) if below < len(shapes) else None
        return range(at, header.stop if header else at + 1)
    marked = _quotation_follows(shapes, quoted, at + 1)
    if (first := introduction_to(shapes, at, marked=marked)) is not None:
        return range(first, at + 1)
    return header_at(shapes, at, subject)


def _next_filled(shapes: list[str], at: int) -> int:
    while at < len(shapes) and not shapes[at]:
        at += 1
    return at


def _quotation_follows(shapes: list[str], quoted: list[bool], at: int) -> bool:
    at = _next_filled(shapes, at)
    return at < len(shapes) and quoted[at]


def _drop_from(start: int, kept: list[int], shapes: list[str]) -> None:
    """Remove from `kept` the lines from `start` on, and the empty lines and rules above them."""
    while kept and (kept[-1] >= start or not shapes[kept[-1]] or is_rule(shapes[kept[-1]])):
        kept.pop()


def _without_signature(lines: list[str]) -> list[str]:
    """Drop all from the mark of a signature on."""
    words_below, end = 0, len(lines)
    for at in reversed(range(len(lines))):
        line = lines[at]
        if line in ("-- ", "--\xa0") or (line.strip() == "--" and words_below <= _LONGEST_SIGNATURE):
            end, words_below = at, 0
        else:
            words_below += len(line.split())
    return lines[:end]

"""What apps, mailing lists and firms add to a message."""

import re
from itertools import pairwise

from stylome.corpus.formats.mail import vocabulary
from stylome.corpus.formats.mail.signs import LINK, PERSONAL, RULE, shape

_DEVICE = re.compile(vocabulary.DEVICE, re.IGNORECASE)
_SENT_FROM = re.compile(
    rf"[-(\[ ]*(?:{vocabulary.SENT_FROM}(?!\w)|{vocabulary.SENT_FROM_UNSPACED}\W*$)", re.IGNORECASE
)
_GET_OUTLOOK = re.compile(
    r"(?:\S+ ){0,2}Outlook \S+ (?:iOS|Android|Mac)(?: \w+)?|(?:iOS|Android) ?\S+ Outlook.{0,8}"
)
_SENT_FROM_MY = re.compile(r"Sent from my(?: [\w-]+){1,3}")
_BRACKETED_LINK = re.compile(r" ?[<(\[] ?https?:\S+ ?[>)\]]?")
_NARRATIVE = re.compile(r"\b(?:I|[Ww]e|but|because|yesterday)\b")
_NOTICE = re.compile(rf"\W*{vocabulary.NOTICE}", re.IGNORECASE)
_LEGAL_OPENING = re.compile(rf"\W*{vocabulary.THIS_MESSAGE}", re.IGNORECASE)
_LEGAL_TERMS = [re.compile(terms, re.IGNORECASE) for terms in (vocabulary.CONFIDENTIAL, vocabulary.ADDRESSEE)]
_LIST = re.compile(
    r"listinfo|unsubscribe|-leave(?:@| at )|majordomo|listserv|sympa\b|googlegroups|yahoogroups|groups\.io"
    r"|mailing list",
    re.IGNORECASE,
)
_LIST_TITLE = re.compile(r"\S+ mailing list(?: -.*)?")
# Nothing below these is the sender's: they are the marks of Yahoo, Google, groups.io, Mailman and PGP.
_LAST_WORD = re.compile(
    r"__\._,_\.___|--~--~-[-~]+|-=-=-=-=-=-=-=-=-=-=-=-|_\._,_\._,_|-+ next part -+|-+BEGIN PGP SIGNATURE-+"
    r"|An? [\w -]{3,45} (?:was|were) scrubbed\.\.\.|-* ?Yahoo! Groups (?:Links|Sponsor.*)"
)
_LONG_RULE = re.compile(r"_{40,}")
_FIRST_PERSON = re.compile(r"\b(?:I|[Ii]ch|[Jj]e)\b")
_MOST_LINES = 30


def without_app_footers(lines: list[str]) -> list[str]:
    """Drop "Sent from my iPhone" and its like, with a rule above it and a link below it."""
    kept: list[str] = []
    signed = False
    for line in lines:
        follows, signed = signed, _is_app_footer(shape(line))
        if signed and kept and RULE.fullmatch(shape(kept[-1])):
            kept.pop()
        if not signed and not (follows and _BRACKETED_LINK.fullmatch(shape(line))):
            kept.append(line)
    return kept


def _is_app_footer(line: str) -> bool:
    words = _BRACKETED_LINK.sub("", line)
    if _GET_OUTLOOK.fullmatch(words):
        return not PERSONAL.search(words)
    if not _SENT_FROM.match(words) or len(words.split()) > 14 or _NARRATIVE.search(words):
        return False
    return bool(_DEVICE.search(words.partition(",")[0]) or _SENT_FROM_MY.fullmatch(words))


def without_footers(lines: list[str]) -> list[str]:
    """Return the lines of a message without footers and notices."""
    shapes = [shape(line) for line in lines]
    end = next((n for n, line in enumerate(shapes) if _LAST_WORD.fullmatch(line)), len(lines))
    blocks = _blocks(shapes[:end])
    cut = {n for block in blocks if _is_notice(lines, shapes, block) for n in block}
    kept = [block for block in blocks if block.start not in cut]
    end = min(end, _list_footer_start(shapes, kept, cut, end))
    if not cut and end == len(lines):
        return lines
    while end and (end - 1 in cut or not shapes[end - 1] or RULE.fullmatch(shapes[end - 1])):
        end -= 1
    return [line for n, line in enumerate(lines[:end]) if n not in cut]


def _blocks(shapes: list[str]) -> list[range]:
    """Return the runs of lines between empty lines and rules."""
    gaps = [-1, *(n for n, line in enumerate(shapes) if not line or RULE.fullmatch(line)), len(shapes)]
    return [range(gap + 1, next_gap) for gap, next_gap in pairwise(gaps) if next_gap > gap + 1]


def _rule_above(shapes: list[str], at: int) -> str:
    nearest = next((line for line in reversed(shapes[max(at - 3, 0) : at]) if line), "")
    return nearest if RULE.fullmatch(nearest) else ""


def _is_notice(lines: list[str], shapes: list[str], block: range) -> bool:
    first = shapes[block.start]
    if len(block) > _MOST_LINES:
        return False
    if _NOTICE.match(first):
        # A person may tell another how to unsubscribe.
        bare = first.lower().startswith("to unsubscribe") and "from this" not in first
        return not bare or bool(_rule_above(shapes, block.start))
    if not _LEGAL_OPENING.match(first):
        return False
    text = " ".join(" ".join(lines[block.start : block.stop]).split())
    return all(term.search(text) for term in _LEGAL_TERMS) and not _FIRST_PERSON.search(text)


def _list_footer_start(shapes: list[str], blocks: list[range], notices: set[int], end: int) -> int:
    """Return where a list's footer begins: at a rule, below which all is links and a list's words."""
    start, linked, listed = end, False, False
    for block in reversed(blocks):
        text = " ".join(shapes[block.start : block.stop])
        if len(block) > _MOST_LINES or blocks[-1].stop - block.start > 2 * _MOST_LINES:
            break
        is_linked, is_listed = bool(LINK.search(text)), bool(_LIST.search(text))
        if _FIRST_PERSON.search(text) or not (is_linked or is_listed):
            break
        linked, listed = linked or is_linked, listed or is_listed
        rule = _rule_above(shapes, block.start)
        opens = (rule and listed) or _LIST_TITLE.fullmatch(shapes[block.start])
        advertises = _LONG_RULE.fullmatch(rule) and len(block) <= 4
        if linked and (opens or advertises or (listed and block.start - 2 in notices)):
            start, linked, listed = block.start, False, False
    return start

"""TEI: the body of the text, as an editor would have it read."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import regex

from stylome.corpus.formats import Extract
from stylome.corpus.formats.broken_words import (
    BREAK_SIGNS,
    HYPHENS,
    SOFT_BREAK,
    SPACED_LETTER,
    join_broken_words,
)
from stylome.corpus.formats.decoding import decode
from stylome.corpus.formats.markup import (
    BLOCK,
    IGNORED,
    INLINE,
    MARK,
    NEW_LINE,
    SPACE,
    Role,
    local_name,
    omitted,
    roles,
    running_text,
)
from stylome.corpus.formats.safe_xml import Element, parse_xml
from stylome.corpus.formats.sections import Labels, Section
from stylome.corpus.formats.tags import Token
from stylome.corpus.formats.tei_alternatives import alternative_roles
from stylome.corpus.formats.tei_divisions import labelled_elements
from stylome.corpus.formats.tei_regular import use_regular_forms
from stylome.corpus.formats.tei_tags import all_tags, is_tagged, numbered_tokens, tags_by_section
from stylome.corpus.formats.tei_tokens import token_roles
from stylome.errors import InputError

_ROOTS = ("TEI", "TEI.2", "teiCorpus", "tei")
# XML forbids these two characters, so they can mark lost letters and the turn of a page or column.
_GAP, _TURN = "\x01", "\x02"
_CITATION = omitted("citations", " ")
_BY_TAG = {
    **roles(BLOCK, "ab body byline cell closer dateline div div1 div2 div3 epigraph head item label lg list"),
    **roles(BLOCK, "opener p postscript row salute signed sp table trailer u"),
    **roles(IGNORED, "facsimile standOff sourceDoc desc interp interpGrp index metamark witDetail"),
    **roles(_CITATION, "bibl biblFull biblStruct listBibl"),
    **roles(omitted("variant readings"), "listApp listWit wit"),
    **roles(Role(enter=False, stands_for=_TURN), "pb cb"),
    **roles(omitted("front and back matter"), "front back"),
    **roles(omitted("stage directions", " "), "stage set castList"),
    **roles(omitted("deleted text"), "del surplus"),
    "teiHeader": omitted("the TEI header"),
    "note": omitted("notes"),
    "speaker": omitted("speakers' names", " "),
    "fw": omitted("running heads"),
    "figure": omitted("captions", " "),
    "l": Role(stands_for="\n"),
    "s": Role(stands_for="\n"),
    "lb": Role(enter=False, stands_for="\n", joins_previous=True, joins_next=True),
    "space": NEW_LINE,
}
_BREAKS = ("lb", "pb", "cb")
_INSIDE_A_WORD = Role(enter=False, stands_for=SOFT_BREAK, joins_previous=True, joins_next=True)
_LARGE_GAP = re.compile("word|line|page|para|span|lea[fv]|sentence|chapter|verse|foreign|sampl|editorial")
_NOTE_MARK = re.compile(r"[\s\d*†‡()\[\]]+")
# The Text Creation Partnership and EarlyPrint write a dot for a lost letter, and these signs for lost words.
_LOST_WORDS = re.compile("[〈\u2329⟨][◊…]+[〉\u232a⟩]")
_IN_WORD = rf"[{SPACED_LETTER}{_GAP}●'’]"
_DAMAGED_WORD = regex.compile(rf"(?<!{_IN_WORD})(?={_IN_WORD}*?[{_GAP}●]){_IN_WORD}++", regex.V1)
_SOFT_BREAKS = re.compile(f"{SOFT_BREAK}(?:{SOFT_BREAK}|\n)+")
_TURN_AFTER_HYPHEN = re.compile(f"{_TURN}(?<=[{HYPHENS}{BREAK_SIGNS}]{_TURN})")


def extract(data: bytes, encoding: str | None) -> Extract:
    """Extract the body of a file that holds one TEI document."""
    root, role_of, encoding = _prepared(data, encoding)
    found = _mended(running_text(root, role_of, encoding))
    return replace(found, tags=partial(all_tags, root, role_of)) if is_tagged(root) else found


def extract_marked(data: bytes, encoding: str | None) -> tuple[Extract, Callable[[str], list[Section]]]:
    """Extract the body with marks in it, and return the function that cuts such a text at its marks."""
    root, role_of, encoding = _prepared(data, encoding)
    labelled = labelled_elements(root)
    labels, numbers = [Labels()], dict[Element, int]()
    for element, own in labelled.items():
        # The lines of one speech share a number, so that they make one section.
        if own != labels[-1]:
            labels.append(own)
        numbers[element] = len(labels) - 1
    tokens = list(numbered_tokens(root, role_of, numbers)) if is_tagged(root) else []
    found = _mended(running_text(root, role_of, encoding, sections=numbers))
    return found, partial(_sections, labels, tokens)


def _prepared(data: bytes, encoding: str | None) -> tuple[Element, Callable[[Element], Role], str]:
    """Return the tree with its regular forms in place, the role of each element, and the encoding."""
    text, encoding = decode(data, encoding)
    root = parse_xml(text)
    if local_name(root) not in _ROOTS:
        raise InputError(f"It is XML with the root <{local_name(root)}>, not TEI.", "Save its text as .txt.")
    if (count := len(root.findall(".//{*}TEI"))) > 1:
        raise InputError(f"It holds {count} TEI documents.", "Save each in a file of its own.")
    use_regular_forms(root)
    special = token_roles(root) | alternative_roles(root)
    return root, lambda element: special.get(element) or _role(element), encoding


def _sections(labels: list[Labels], tokens: list[tuple[int, Token]], marked: str) -> list[Section]:
    first, *rest = MARK.split(marked)
    numbers = [0] * bool(first) + [int(number) for number in rest[::2]]
    texts = [first] * bool(first) + rest[1::2]
    tags = tags_by_section(tokens, numbers)
    return [Section(text, labels[n], own) for text, n, own in zip(texts, numbers, tags, strict=True)]


def _role(element: Element) -> Role:
    tag = local_name(element)
    if tag in _BREAKS and _is_inside_a_word(element):
        return _INSIDE_A_WORD
    if tag == "gap":
        size = " ".join(element.get(name, "") for name in ("unit", "extent", "reason"))
        return SPACE if _LARGE_GAP.search(size) else Role(enter=False, stands_for=_GAP)
    if tag == "g" and element.get("ref", "").startswith("char:EOL"):  # a line ended inside this word
        return Role(enter=False, joins_previous=True, joins_next=True)
    if tag == "ref" and local_name(element.getparent()) == "cit":
        return _CITATION
    if tag == "ref" and _is_note_mark(element):
        return omitted("notes", " " if (element.text or "").endswith(" ") else "")
    return _BY_TAG.get(tag, INLINE)


def _is_inside_a_word(line_break: Element) -> bool:
    said = line_break.get("break") == "no" or line_break.get("type", "").lower() in ("inword", "worddiv")
    return said or local_name(line_break.getparent()) == "w"


def _is_note_mark(reference: Element) -> bool:
    return "note" in reference.get("type", "").lower() or bool(_NOTE_MARK.fullmatch(reference.text or ""))


def _mended(found: Extract) -> Extract:
    """Join broken words, and leave out those with lost letters, whose remains would count as words."""
    text = _TURN_AFTER_HYPHEN.sub("\n", found.text).replace(_TURN, "")
    text = _SOFT_BREAKS.sub(SOFT_BREAK, text)  # a page, a column and a line may all end at once
    found = join_broken_words(replace(found, text=text))
    text, lost = _LOST_WORDS.subn(" ", found.text.replace(SOFT_BREAK, ""))
    if _GAP in text or "●" in text:
        text, lost = _DAMAGED_WORD.subn("", text)
    return replace(found, text=text, cuts=found.cuts + ("illegible words",) * bool(lost))

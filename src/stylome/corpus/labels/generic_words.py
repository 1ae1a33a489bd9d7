"""Words that occur in the names of files and folders without being anybody's name."""

import re
import unicodedata
from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PLACEHOLDERS = _words("""
    anon anonym anonyme anonymous anonymus anonimo anónimo unknown unknowns unbekannt inconnu desconocido
    onbekend аноним disputed questioned unattributed unsigned uncertain doubtful dubia dubium mystery
    none null n/a ? ?? ??? -
""")
"""Stand in for an author who is not known."""

PARTS = _words("""
    part pt chapter chap ch vol volume book act canto section chunk segment page teil kapitel band tome
    chapitre capitulo capitolo
""")
"""Come before the number of a part of one work."""

PAPERS = _words("""
    text txt doc document file scan img image sample known letter email mail message msg post blog tweet
    note memo essay paper article report review story poem speech sermon diary entry item draft copy
    untitled new old final ocr transcript interview statement assignment exhibit evidence case novel play
    work no nr brief lettre carta texte texto dokument datei
""")
"""Say what kind of thing a text is. Numbered, they are separate works."""

COLLECTIONS = _words("""
    corpus corpora data dataset set train training test testing dev development validation val primary
    secondary reference ref candidates authors suspects others stories diaries speeches fiction prose
    poetry drama raw clean cleaned input batch archive upload uploads downloads desktop misc folder
    pdf docx html xml tei epub plain src tmp temp my all
""")
"""Name a folder that gathers texts by any hand."""

OPENERS = _words("the an der die das ein eine le la les el los il on to from re fw fwd")
"""Begin a title that is written with underscores for spaces."""

_SURNAMES = _words("Page Post Story Case Das Le An To New")

_LETTERS = re.compile(r"[^\W\d_]+")


def fold(label: str) -> str:
    """The form in which two spellings of a label are compared."""
    return " ".join(unicodedata.normalize("NFC", label).casefold().split())


@lru_cache(maxsize=4096)
def words_of(label: str) -> tuple[str, ...]:
    return tuple(_LETTERS.findall(fold(label)))


def is_among(word: str, words: frozenset[str]) -> bool:
    return word in words or word.removesuffix("s") in words


def may_be_person(label: str) -> bool:
    """True of the generic words that are also surnames or initials."""
    return label in _SURNAMES or (len(label) == 2 and label.isalpha() and label.isupper())


def is_placeholder(label: str) -> bool:
    """True of "Anon.", "unknown_2" and "Unknown author"."""
    words = [word for word in words_of(label) if word != "author" and not is_among(word, PAPERS)]
    return fold(label) in PLACEHOLDERS or (len(words) == 1 and words[0] in PLACEHOLDERS)


_GENERIC = PARTS | PAPERS | COLLECTIONS


def is_generic(label: str) -> bool:
    """True of "scan", "primary_set" and "2019"."""
    return all(is_among(word, _GENERIC) for word in words_of(label))

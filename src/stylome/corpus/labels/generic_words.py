"""Words that occur in the names of files and folders without being anybody's name."""

import re
import unicodedata
from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_NAMELESS = _words("""
    anon anonym anonyme anonymous anonymus anonimo anónimo unknown unbekannt inconnu desconocido
    onbekend аноним
""")
PLACEHOLDERS = _NAMELESS | _words("""
    unknowns disputed questioned unattributed unsigned uncertain doubtful dubia dubium mystery none null n/a
    joint ? ?? ??? -
""")
"""Words that stand in for an author who is not known."""

PARTS = _words("""
    part pt chapter chap ch vol volume book act canto section chunk segment page teil kapitel band tome
    chapitre capitulo capitolo
""")
"""Words that come before the number of a part of one work."""

PAPERS = _words("""
    text txt doc document file scan img image sample known letter email mail message msg post blog tweet
    note memo essay paper article report review story poem speech sermon diary entry item draft copy
    untitled new old final ocr transcript interview statement assignment exhibit evidence case novel play
    work no nr brief lettre carta texte texto dokument datei dsc writing chat transcription manuscript answer
    comment exam homework briefe dokumente romane testi testo lettera lettere текст тексты письмо письма
""")
"""Words for a kind of text. Files numbered with them are separate works."""

COLLECTIONS = _words("""
    corpus corpora data dataset set train training test testing dev development validation val primary
    secondary reference ref candidates authors suspects others stories diaries speeches fiction prose
    poetry drama raw clean cleaned input batch archive upload uploads downloads desktop misc folder
    pdf docx html xml tei epub plain src tmp temp my all collection material comparison control background
    population impostors imposters distractors foils strangers people writers novelists poets playwrights
    project thesis study analysis export inbox sent literature century group other english british american
    australian victorian german french spanish italian russian latin greek chinese male female men women
    korpus bekannt bekannte referenz vergleich autoren auteurs autores autori référence referencia корпус
""")
"""Words for a folder that gathers texts by any author."""

OPENERS = _words("the an der die das ein eine le la les el los il on to from re fw fwd dear")
"""Words that begin a title that is written with underscores for spaces."""

_SURNAMES = _words("Page Post Story Case Das Le An To New French English")

_LETTERS = re.compile(r"[^\W\d_]+")


def fold(label: str) -> str:
    """Return the form in which two spellings of a label are compared."""
    return " ".join(unicodedata.normalize("NFC", label).casefold().split())


@lru_cache(maxsize=4096)
def words_of(label: str) -> tuple[str, ...]:
    """Return a label's runs of letters, in lower case."""
    return tuple(_LETTERS.findall(fold(label)))


def is_among(word: str, words: frozenset[str]) -> bool:
    """Tell whether a word, or its singular, is one of `words`."""
    return word in words or word.removesuffix("s") in words


def may_be_person(label: str) -> bool:
    """Tell whether a generic word may also be a surname or initials."""
    return label in _SURNAMES or (len(label) == 2 and label.isalpha() and label.isupper())


def is_placeholder(label: str) -> bool:
    """Tell whether a label means an unknown author, as "Anon." does. "Anonymous 2" is one writer."""
    words = [word for word in words_of(label) if word != "author" and not is_among(word, PAPERS)]
    if len(words) == 1 and words[0] in PLACEHOLDERS:
        return words[0] not in _NAMELESS or not any(map(str.isdigit, label))
    return fold(label) in PLACEHOLDERS


_GENERIC = PARTS | PAPERS | COLLECTIONS


def is_generic(label: str) -> bool:
    """Tell whether a label names nobody, as "scan", "primary_set" and "2019" do."""
    return all(is_among(word, _GENERIC) for word in words_of(label))


def has_generic_word(label: str) -> bool:
    """Tell whether a label may be a container's, as "Known writings" and "caesar_dev" are."""
    return any(is_among(word, _GENERIC) and word.title() not in _SURNAMES for word in words_of(label)) or (
        is_generic(label) and not may_be_person(label)
    )

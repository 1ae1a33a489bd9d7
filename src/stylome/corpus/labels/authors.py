"""Who wrote each text, by its own labels and its own path alone: no other file can change that."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from stylome.corpus.document import Entry, Place
from stylome.corpus.labels.generic_words import (
    OPENERS,
    PARTS,
    fold,
    has_generic_word,
    is_generic,
    is_placeholder,
    may_be_person,
    words_of,
)

FOLDERS = "the folder names"
NAMES = "the file names"
_TITLE_GOES_ON = re.compile(r"(?:and|of|to|und|et)_| ")  # Pride_and_Prejudice; "AW_ Subject"
_CODE = re.compile(r"\d{4}\Z")
_PERSON = re.compile(r"[^\W\d_]+(?:[ .,'’_-]{1,2}[^\W\d_]+){0,3}\.?")


class AuthorLabel(NamedTuple):
    """A text's author, and where that was taken from."""

    label: str
    """An author, a placeholder such as "Anon", or nothing."""
    origin: str


class _Folders(NamedTuple):
    """The names that a place's folders offer, from the most telling to the least."""

    plain: str
    doubtful: str
    given: str


def authors_of(entry: Entry) -> tuple[Sequence[str], str]:
    """Return each text's `AuthorLabel.label`, and where they were taken from."""
    if "author" in entry.fields:
        return entry.fields["author"], entry.fields_from
    label, origin = next((own for own in _labels(entry) if own.label), AuthorLabel("", ""))
    return [label] * len(entry), origin


def _labels(entry: Entry) -> Iterator[AuthorLabel]:
    """Yield what may name the author, in the order of the manual's table."""
    folders, (prefix, is_title) = _folders(entry.place), ("", False) if entry.rows else _prefix(entry.stem)
    yield AuthorLabel(folders.plain, FOLDERS)
    yield AuthorLabel("" if is_title else prefix, NAMES)
    yield AuthorLabel(folders.doubtful, FOLDERS)
    yield AuthorLabel(entry.fields.get("sender", [""])[0], "the senders")  # mail, which comes singly
    yield AuthorLabel(folders.given, FOLDERS)
    yield AuthorLabel(prefix, NAMES)
    yield AuthorLabel(entry.header.get("author", ""), "the TEI headers")


def _prefix(stem: str) -> tuple[str, bool]:
    """Return the name before the first underscore, if any, and whether it is likelier a title: Emma_vol1."""
    prefix, _, rest = stem.partition("_")
    prefix = prefix.strip()
    if not rest or not prefix[:1].isalpha() or _TITLE_GOES_ON.match(rest):
        return "", False
    if is_generic(prefix) or fold(prefix) in OPENERS:
        # Page_1 is a page, and Page_Essays is by Page. Two capitals are initials.
        return prefix if may_be_person(prefix) and (words_of(rest) or prefix.isupper()) else "", False
    if _CODE.search(prefix) and not is_generic(rest):  # ENG18471_Bronte, but not user18471_2
        return "", False
    return prefix, bool(words_of(rest)) and PARTS.issuperset(words_of(rest))


@lru_cache(maxsize=4096)
def _folders(place: Place) -> _Folders:
    is_person = _is_person(place.name)
    above = (place.name,) if place.among_others else ()
    path = (*above, *place.folders) if is_person else place.folders
    unknown = [folder for folder in (*above, *place.folders) if is_placeholder(folder)]
    plain = [folder for folder in path if words_of(folder) and not has_generic_word(folder)]
    # A number may stand for a person, but a year does not.
    doubtful = [
        folder
        for folder in (*place.folders, *above)
        if not is_generic(folder) or may_be_person(folder) or (folder.isdigit() and len(folder) != 4)
    ]
    return _Folders(*(next(iter(own), "") for own in (unknown + plain, doubtful, [place.name] * is_person)))


def _is_person(folder: str) -> bool:
    """Tell whether a folder is named as people are: with a capital, and no generic word."""
    return folder[:1].isupper() and bool(_PERSON.fullmatch(folder)) and not has_generic_word(folder)

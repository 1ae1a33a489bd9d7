"""Questioned files that also lie among the candidates' files. They are known by path, not by wording."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from stylome.advice import Option, Phrase, some
from stylome.corpus.document import Document
from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.runtime.context import warn
from stylome.style.works import groups_of

_MOST_SINGLY = 100  # works. Past it, learning anew without each one would take too long.
_GROUPS = 10


def _bare_name(document: Document) -> str:
    """Return the name without the folders that made it unique. It tells the rows of one file apart.

    All parts of one file go by the file's name, however each corpus was cut.
    """
    return (document.whole or document.name).rpartition("/")[2]


def _identity(document: Document) -> tuple[Path | None, str]:
    path = document.source.path
    return path and path.resolve(), _bare_name(document)


def _own_works(questioned: Sequence[Text], texts: Sequence[Text]) -> list[str | None]:
    """Return the candidate's work that each questioned text is a part of, or None."""
    # Resolving paths is slow, and most questioned texts share no name with a candidate's.
    names = {_bare_name(text.document) for text in questioned}
    works = {
        _identity(document): document.work
        for document in (text.document for text in texts)
        if document.author and document.source.path and _bare_name(document) in names
    }
    return [works.get(_identity(text.document)) if works else None for text in questioned]


def by_works_left_out(questioned: Sequence[Text], texts: Sequence[Text]) -> dict[frozenset[str], list[int]]:
    """Group the questioned texts' indices by the works to judge them without. An author's only work stays."""
    by_author = defaultdict(set)
    for text in texts:
        if text.document.author:
            by_author[text.document.author].add(text.document.work)
    removable = [work for _, own in sorted(by_author.items()) if len(own) > 1 for work in sorted(own)]
    count = len(removable) if len(removable) <= _MOST_SINGLY else _GROUPS
    group_of = groups_of(removable, count)
    places = defaultdict(list)
    for i, work in enumerate(_own_works(questioned, texts)):
        places[group_of.get(work or "", frozenset())].append(i)
    if any(places):
        others = "" if count == len(removable) else ", and without a tenth of the other works"
        warn(f"Questioned texts that are among the candidates' were each judged without their work{others}.")
    return places


def apart_from(parts: Sequence[Text], texts: Sequence[Text]) -> list[Text]:
    """Return the candidates' texts, less the works that `parts` belong to."""
    works = {work for work in _own_works(parts, texts) if work}
    kept = [text for text in texts if text.document.work not in works]
    if works and len({text.document.author for text in kept} - {None}) < 2:
        raise InputError(
            "The text's own files are among the candidates' files, and fewer than two candidates have any "
            "others.",
            Phrase("Give other texts by them, or leave out {}.", Option("candidates")),
        )
    if works:
        warn(f"Left out of the candidates, since they are the text itself: {some(sorted(works))}.")
    return kept

"""Which work each text is a part of, by its own labels and its own path alone."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import islice

from stylome.corpus.document import Entry
from stylome.corpus.labels.generic_words import PARTS, fold, is_generic, is_placeholder, words_of

_SEPARATORS = " _-.,#"
_PART_WORD = re.compile(rf"(?:^|[{re.escape(_SEPARATORS)}])(?:{'|'.join(sorted(PARTS))})$", re.IGNORECASE)
_LONGEST_PART_NUMBER = 3  # digits. A longer number is a year, or a code in a catalogue.


def assign_works(entries: Sequence[Entry], names: Sequence[str], labels: Sequence[str]) -> list[str]:
    """Return each text's work. Two works that happen to have one title are told apart."""
    rest = iter(labels)
    found = [pair for entry in entries for pair in _works(entry, list(islice(rest, len(entry))))]
    works = [work for work, _ in found]
    if len(set(works)) == len(works):
        return works
    owners = Counter(work for (work, _), _ in set(zip(found, labels, strict=True)))
    return [
        work if owners[work] == 1 else f"{label}/{work}" if label else name if root else work
        for (work, root), name, label in zip(found, names, labels, strict=True)
    ]


def _works(entry: Entry, authors: Sequence[str]) -> list[tuple[str, str]]:
    """Return each work, with the folder that was given if no work of another such folder can be the same."""
    by_path = {author: _by_path(entry, author) for author in set(authors)}
    works = [by_path[author] for author in authors]
    if entry.rows:
        works = [
            (f"{file}/{row}" if file else row, root)
            for (file, root), row in zip(works, entry.rows, strict=True)
        ]
    if stated := entry.fields.get("work"):
        works = [(work, "") if work else other for work, other in zip(stated, works, strict=True)]
    return works


def _by_path(entry: Entry, author: str) -> tuple[str, str]:
    if not entry.rows and (title := _title(entry, author)):
        named = not author or fold(title).startswith((f"{fold(author)}_", f"{fold(author)}/"))
        return title if named else f"{author}/{title}", ""
    place, own = entry.place, entry.stem + entry.suffix if entry.rows else entry.stem
    above = place.name if place.among_others or place.name == author else ""
    return "/".join(filter(None, (above, *place.folders, own))), "" if author else place.root


def _title(entry: Entry, author: str) -> str:
    """Return the title of which a file is a part: Emma_2, Emma (2) and Emma vol. 2 all give Emma.

    A file with no number has none, nor has one of some numbered papers, such as Madison_10 or letter_2.
    """
    numbered = entry.stem.removesuffix(")")
    unnumbered = numbered.rstrip("0123456789")
    title = unnumbered.rstrip(_SEPARATORS + "(")
    if unnumbered == numbered:
        return ""
    folders = entry.place.folders
    in_folder_of_work = bool(folders) and folders[-1] != author and not is_generic(folders[-1])
    if part_word := _PART_WORD.search(title):
        title = title[: part_word.start()].rstrip(_SEPARATORS)
        return title or (folders[-1] if in_folder_of_work else part_word[0])
    if len(numbered[len(unnumbered) :].lstrip("0")) > _LONGEST_PART_NUMBER:
        return ""
    if not title:
        return folders[-1] if in_folder_of_work and len(folders) > 1 and author in folders else ""
    return "" if _are_papers(title, author) else title


def _are_papers(title: str, author: str) -> bool:
    own = title[len(author) :] if f"{fold(title)}_".startswith(f"{fold(author)}_") else title
    if is_generic(own) or is_placeholder(own):
        return True
    is_code = own == title and len("".join(words_of(own))) < 3
    return is_code or (not author and not own.istitle())

"""Which work each text is a part of, by its own labels and its own path alone."""

import re
from collections import defaultdict
from collections.abc import Sequence

from stylome.corpus.document import Entry
from stylome.corpus.labels.generic_words import PARTS, fold, is_generic, is_placeholder, words_of

_SEPARATORS = " _-.,#"
_PART_WORD = re.compile(rf"(?:^|[{re.escape(_SEPARATORS)}])(?:{'|'.join(sorted(PARTS))})$", re.IGNORECASE)
_LONGEST_PART_NUMBER = 3  # digits. A longer number is a year, or a code in a catalogue.


def assign_works(entries: Sequence[Entry], names: Sequence[str], labels: Sequence[str]) -> list[str]:
    """Return each entry's work. Two works that happen to have one title are told apart."""
    found = [_work(entry, label) for entry, label in zip(entries, labels, strict=True)]
    owners: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for (work, root), label in zip(found, labels, strict=True):
        owners[work].add((label, root))
    return [
        work if len(owners[work]) == 1 else f"{label}/{work}" if label else name if root else work
        for (work, root), name, label in zip(found, names, labels, strict=True)
    ]


def _work(entry: Entry, author: str) -> tuple[str, str]:
    """Return the work, and the folder that was given if no work of another such folder can be the same."""
    if stated := entry.fields.get("work"):
        return stated, ""
    if entry.row is None and (title := _title(entry, author)):
        named = not author or fold(title).startswith((f"{fold(author)}_", f"{fold(author)}/"))
        return title if named else f"{author}/{title}", ""
    place, own = entry.place, (entry.stem + entry.suffix, entry.row) if entry.row else (entry.stem,)
    above = place.name if place.among_others or place.name == author else ""
    return "/".join(filter(None, (above, *place.folders, *own))), "" if author else place.root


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

"""Finding which documents are parts of one work."""

import re
from collections import defaultdict
from collections.abc import Sequence

from stylome.corpus.document import Entry
from stylome.corpus.labels.generic_words import PARTS, fold, is_generic, is_placeholder, words_of

_SEPARATORS = " _-.,#"
_PART_WORD = re.compile(rf"(?:^|[{re.escape(_SEPARATORS)}])(?:{'|'.join(sorted(PARTS))})$", re.IGNORECASE)


def assign_works(entries: Sequence[Entry], names: Sequence[str], labels: Sequence[str]) -> list[str]:
    """Return each entry's work: a table's, else its file name without a part number, else its name."""
    works = list(names)
    series: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for i, (entry, label) in enumerate(zip(entries, labels, strict=True)):
        if stated := entry.fields.get("work"):
            works[i] = stated
        elif entry.row is None:
            series[label][_title(entry)].append(i)
    for label, titles in series.items():
        for title, parts in titles.items():
            if len(parts) > 1 and not _are_papers(title, label, entries[parts[0]], alone=len(titles) == 1):
                for i in parts:
                    works[i] = title
    return _distinct(works, labels)


def _title(entry: Entry) -> str:
    """Strip the part number from a name: Emma_2, Emma (2) and Emma vol. 2 all give Emma."""
    unnumbered = entry.stem.removesuffix(")").rstrip("0123456789")
    if unnumbered == entry.stem.removesuffix(")"):
        return entry.stem
    title = unnumbered.rstrip(_SEPARATORS + "(")
    if part_word := _PART_WORD.search(title):
        title = title[: part_word.start()].rstrip(_SEPARATORS) or title
    in_folder_of_work = len(entry.folders) > 1 and not is_generic(entry.folders[-1]) and is_generic(title)
    return f"{entry.folders[-1]}/{title}".rstrip("/") if in_folder_of_work else title


def _are_papers(title: str, author: str, first: Entry, *, alone: bool) -> bool:
    """Tell whether numbered files are separate works (Madison_10), or parts of one (Madison_Notes_10)."""
    if _PART_WORD.search(first.stem.rstrip("0123456789()" + _SEPARATORS)):
        return False
    after_author = bool(author) and fold(title).startswith(fold(author) + "_")
    own = title[len(author) + 1 :] if after_author else title.removeprefix(f"{author}/")
    if not own or fold(own) == fold(author) or is_placeholder(own):
        return True
    if not author and (is_generic(own) or len("".join(words_of(own))) < 3):
        return True
    return alone and (is_generic(own) or not (after_author or own.istitle()))


def _distinct(works: list[str], labels: Sequence[str]) -> list[str]:
    """Put the author before a title that several share, since two authors' Poems are two works."""
    owners: dict[str, set[str]] = defaultdict(set)
    for work, label in zip(works, labels, strict=True):
        owners[work].add(label)
    pairs = zip(works, labels, strict=True)
    return [f"{label}/{work}" if label and len(owners[work]) > 1 else work for work, label in pairs]

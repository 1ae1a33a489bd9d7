"""Making documents of entries, by giving each a unique name, an author and a work."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain, repeat
from pathlib import Path, PurePath

from stylome.corpus.document import Document, Entry
from stylome.corpus.labels.authors import authors_of
from stylome.corpus.labels.generic_words import fold, is_placeholder
from stylome.corpus.labels.works import assign_works

_NOT_METADATA = ("author", "work")


def label_entries(
    entries: Sequence[Entry], corpus_paths: frozenset[Path] = frozenset()
) -> tuple[tuple[Document, ...], str]:
    """Return the documents, and where their authors were taken from."""
    found = list(map(authors_of, entries))
    given = [label for own, _ in found for label in own]
    spellings = _one_spelling(given)
    labels = [spellings[label] for label in given]
    authors = {label: None if not label or is_placeholder(label) else label for label in spellings.values()}
    names = _unique_names(entries)
    documents = map(
        Document,
        names,
        [authors[label] for label in labels],
        map(_printable, assign_works(entries, names, labels)),
        chain.from_iterable(entry.sources for entry in entries),
        chain.from_iterable(map(_metadata, entries)),
        [None if authors[label] else label or None for label in labels],
        repeat(corpus_paths),
        chain.from_iterable(repeat(bool(entry.rows and entry.suffix), len(entry)) for entry in entries),
    )
    origins = dict.fromkeys(origin for own, origin in found if any(own))
    return tuple(documents), " and ".join(origins) or "nowhere"


def _one_spelling(labels: list[str]) -> dict[str, str]:
    """Map each label to its commonest spelling, so that Austen and austen are one author."""
    chosen: dict[str, str] = {}
    counts = Counter(labels).most_common()
    return {label: chosen.setdefault(fold(label), _printable(" ".join(label.split()))) for label, _ in counts}


def _printable(name: str) -> str:
    """Compose accents, which macOS stores apart, and replace the bytes of a name that is not UTF-8."""
    return name if name.isascii() else unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _metadata(entry: Entry) -> list[dict[str, str]]:
    shared = {"folder": _printable("/".join(entry.place.folders))} if entry.place.folders else {}
    shared.update((k, v) for k, v in entry.header.items() if v and k not in _NOT_METADATA)
    metadata = [shared.copy() for _ in entry.sources]
    for column, values in entry.fields.items():
        if column not in _NOT_METADATA:
            for own, value in zip(metadata, values, strict=True):
                if value:
                    own[column] = value
    return metadata


def _unique_names(entries: Sequence[Entry]) -> list[str]:
    """Return each text's name, with as much of its path as distinguishes it from the others."""
    given = [name for entry in entries for name in entry.rows or [entry.stem]]
    names = list(map(_printable, given))
    if len(set(names)) == len(names):
        return names
    clashing = _clashing(names)
    found_in = [own for entry in entries for own in [(entry, _path(entry))] * len(entry)]
    paths = {i: found_in[i][1] + (given[i],) * bool(found_in[i][0].rows) for i in clashing}
    twins = Counter(paths.values())
    for i, path in paths.items():
        if twins[path] > 1:  # Emma.txt beside Emma.docx, or two rows with one id
            paths[i] = (path[-1] + ("" if found_in[i][0].rows else found_in[i][0].suffix),)
    for depth in range(1, max(map(len, paths.values()), default=0) + 1):
        for i in clashing:
            names[i] = _printable("/".join(paths.get(i, (names[i],))[-depth:]))
        clashing = _clashing(names)
    taken, seen = set(names), Counter[str]()
    for i in clashing:
        name = names[i]
        while names[i] in taken:
            seen[name] += 1
            names[i] = f"{name} ({seen[name]})"
        taken.add(names[i])
    return names


def _clashing(names: list[str]) -> list[int]:
    counts = Counter(names)
    return [i for i, name in enumerate(names) if counts[name] > 1]


def _path(entry: Entry) -> tuple[str, ...]:
    return (*PurePath(entry.place.root).parts[1:], *entry.place.folders, entry.stem)

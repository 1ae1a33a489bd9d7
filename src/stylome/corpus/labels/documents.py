"""Making documents of entries, by giving each a unique name, an author and a work."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from pathlib import Path, PurePath

from stylome.corpus.document import Document, Entry
from stylome.corpus.labels.authors import author_of
from stylome.corpus.labels.generic_words import fold, is_placeholder
from stylome.corpus.labels.works import assign_works


def label_entries(
    entries: Sequence[Entry], corpus_paths: frozenset[Path] = frozenset()
) -> tuple[tuple[Document, ...], str]:
    """Return the documents, and where their authors were taken from."""
    found = list(map(author_of, entries))
    spellings = _one_spelling([own.label for own in found])
    labels = [spellings[own.label] for own in found]
    authors = {label: None if not label or is_placeholder(label) else label for label in spellings.values()}
    names = _unique_names(entries)
    documents = tuple(
        Document(
            name,
            authors[label],
            _printable(work),
            entry.source,
            _metadata(entry),
            None if authors[label] else label or None,
            corpus_paths,
            bool(entry.row and entry.suffix),
        )
        for entry, name, label, work in zip(
            entries, names, labels, assign_works(entries, names, labels), strict=True
        )
    )
    origins = dict.fromkeys(own.origin for own in found if own.label)
    return documents, " and ".join(origins) or "nowhere"


def _one_spelling(labels: list[str]) -> dict[str, str]:
    """Map each label to its commonest spelling, so that Austen and austen are one author."""
    chosen: dict[str, str] = {}
    counts = Counter(labels).most_common()
    return {label: chosen.setdefault(fold(label), _printable(" ".join(label.split()))) for label, _ in counts}


def _printable(name: str) -> str:
    """Compose accents, which macOS stores apart, and replace the bytes of a name that is not UTF-8."""
    return name if name.isascii() else unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _metadata(entry: Entry) -> dict[str, str]:
    metadata = {"folder": _printable("/".join(entry.place.folders))} if entry.place.folders else {}
    for labels in (entry.header, entry.fields):
        metadata.update((k, v) for k, v in labels.items() if v and k not in ("author", "work"))
    return metadata


def _unique_names(entries: Sequence[Entry]) -> list[str]:
    """Return each entry's name, with as much of its path as distinguishes it from the others."""
    names = [_printable(entry.row or entry.stem) for entry in entries]
    clashing = _clashing(names)
    paths = {i: _path(entries[i]) for i in clashing}
    twins = Counter(paths.values())
    for i, path in paths.items():
        if twins[path] > 1:  # Emma.txt beside Emma.docx, or two rows with one id
            paths[i] = (path[-1] + ("" if entries[i].row else entries[i].suffix),)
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
    row = (entry.row,) if entry.row else ()
    return (*PurePath(entry.place.root).parts[1:], *entry.place.folders, entry.stem, *row)

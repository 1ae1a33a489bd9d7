"""Show what was read from a corpus."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import compress
from typing import Any

from stylome.advice import counted, some, worded
from stylome.corpus.checks import Flaw
from stylome.corpus.inspection import Inspection
from stylome.report.page import Cell, Page, Table
from stylome.reuse.shingles import RUN

_TERMINAL_ROWS = 150


def data(value: Inspection) -> dict[str, Any]:
    return {
        "documents": _records(value),
        "authors_from": value.authors_from,
        "flaws": [
            {**asdict(flaw), "message": worded(flaw.message), "documents": list(flaw.documents)}
            for flaw in value.flaws
        ],
        "shared_passages": [asdict(passage) for passage in value.shared_passages],
    }


def table(value: Inspection) -> Table:
    records = _records(value)
    own = [column for column in records[0] if column not in ("name", "metadata")]
    taken = {"document", *own}
    extra = list(dict.fromkeys(column for record in records for column in record["metadata"]))
    rows = [
        [r["name"], *(_joined(r[column]) for column in own), *(r["metadata"].get(column) for column in extra)]
        for r in records
    ]
    return Table(
        "Documents", ["document", *own, *(f"metadata {c}" if c in taken else c for c in extra)], rows
    )


def page(value: Inspection) -> Page:
    words = sum(profile.words for profile in value.profiles)
    found = (
        f"Look into: {', '.join(flaw.kind for flaw in value.flaws)}." if value.flaws else "No flaw was found."
    )
    return Page(
        title="What was read",
        answer=f"Read {counted(len(value.documents), 'text')}, {counted(words, 'word')} in all. {found}",
        caveat="No check can see an editor's preface or a difference of genre. Look at the first words.",
        evidence=[*_texts(value), _cuts(value), _passages(value)],
        method=f"Duplicates have the same words, whatever their format. A shared passage is {RUN} or more "
        "words in a row, and its length is an estimate.",
    )


def flags_of(flaws: Iterable[Flaw]) -> defaultdict[str, list[str]]:
    """Return the kinds of flaw that each document has, by its name."""
    flags = defaultdict(list)
    for flaw in flaws:
        for name in flaw.documents:
            flags[name].append(flaw.kind)
    return flags


def _records(value: Inspection) -> list[dict[str, Any]]:
    flags = flags_of(value.flaws)
    return [
        {
            "name": document.name,
            "author": document.author,
            "work": document.work,
            "source": document.source.label,
            "format": profile.format,
            "encoding": profile.encoding,
            "script": next(iter(profile.scripts), None),
            "words": profile.words,
            "first_words": profile.first_words,
            "cuts": list(profile.cuts),
            "flags": flags[document.name],
            "metadata": dict(document.metadata),
        }
        for document, profile in zip(value.documents, value.profiles, strict=True)
    ]


def _joined(cell: Any) -> Any:
    return "; ".join(cell) if isinstance(cell, list) else cell


def _texts(value: Inspection) -> list[Table]:
    if not value.by_sender:
        return [_documents(value), _openings(value), _authors(value)]
    files = [not document.is_row for document in value.documents]
    others = replace(
        value,
        documents=tuple(compress(value.documents, files)),
        profiles=tuple(compress(value.profiles, files)),
    )
    return [_senders(value), _documents(others), _openings(others)]


def _senders(value: Inspection) -> Table:
    members = defaultdict(list)
    for document, profile in zip(value.documents, value.profiles, strict=True):
        members[document.author or "(unknown)"].append((document.metadata.get("date"), profile))
    rows: list[list[Cell]] = [
        [
            author,
            len(own),
            sum(profile.words for _, profile in own),
            own[0][0],
            own[-1][0],
            own[len(own) // 2][1].first_words,
        ]
        for author, own in sorted(members.items(), key=lambda item: -len(item[1]))
    ]
    formats = ", ".join(dict.fromkeys(profile.format for profile in value.profiles))
    note = f"Read as: {formats}. Save the result as .csv for a row for each text."
    columns = ["author", "texts", "words", "first", "last", "one begins"]
    return Table("Authors", columns, rows, note, terminal_rows=_TERMINAL_ROWS)


def _documents(value: Inspection) -> Table:
    rows = [
        [r["name"], r["author"], r["encoding"] or r["format"], r["script"], r["words"], _joined(r["flags"])]
        for r in _records(value)
    ]
    columns = ["document", "author", "read as", "script", "words", "flags"]
    return Table("Documents", columns, rows, terminal_rows=_TERMINAL_ROWS)


def _openings(value: Inspection) -> Table:
    rows = [(d.name, profile.first_words) for d, profile in zip(value.documents, value.profiles, strict=True)]
    return Table("First words", ["document", "begins"], rows, terminal_rows=_TERMINAL_ROWS)


def _authors(value: Inspection) -> Table:
    members = defaultdict(list)
    for document, profile in zip(value.documents, value.profiles, strict=True):
        members[document.author or "(unknown)"].append((document.work, profile.words))
    rows = [
        (author, len(texts), len({work for work, _ in texts}), sum(words for _, words in texts))
        for author, texts in members.items()
    ]
    return Table("Authors", ["author", "texts", "works", "words"], rows, terminal_rows=_TERMINAL_ROWS)


def _cuts(value: Inspection) -> Table:
    names = defaultdict(list)
    for document, profile in zip(value.documents, value.profiles, strict=True):
        for what in profile.cuts:
            names[what].append(document.name)
    rows = [(what, len(cut_from), some(cut_from)) for what, cut_from in names.items()]
    return Table("What was cut", ["left out", "texts", "from"], rows)


def _passages(value: Inspection) -> Table:
    rows = [(p.first, p.second, p.words, round(100 * p.share)) for p in value.shared_passages]
    columns = ["document", "shares with", "words, about", "per cent of the shorter"]
    return Table("Shared passages", columns, rows, terminal_rows=10)

"""The option `split`: documents cut into their acts, scenes, speakers or chapters."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

from stylome.advice import Advice, counted, some
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.document import Document, InputFile, Source, Unreadable
from stylome.corpus.formats.sections import DIVISIONS, Distinct, Labels, Section
from stylome.corpus.labels.selection import Condition, select
from stylome.corpus.parts import Sections, has_sections, in_sections
from stylome.corpus.spelling import Respelt
from stylome.errors import InputError
from stylome.runtime.executor import parallel_map

SPLITS = ("act", "scene", "speaker", "chapter")
_LETTER = re.compile(r"[^\W\d_]")
_LINE = re.compile(r"\S[^\n]*")


def part_columns(corpus: Corpus, split: str | None) -> list[str]:
    """Return the columns that cutting can give. A table's column of the same name goes first."""
    if not any(has_sections(_unfolded(document.source)) for document in corpus if not document.is_row):
        return []
    taken = {column for document in corpus if document.whole is None for column in document.metadata}
    return [column for column in Labels._fields if column == split or column not in taken]


def split_corpus(
    corpus: Corpus, split: str | None, columns: Collection[str], conditions: Sequence[Condition]
) -> Corpus:
    """Keep the sections that meet the conditions, and make a document for each value in the columns."""
    offered = part_columns(corpus, split)
    wholes = _in_sections(corpus)
    files = [
        InputFile(source.label, source.manner.sha256, source.path)
        for whole in wholes
        if isinstance(source := _unfolded(whole.source), Sections) and source.manner.sha256
    ]
    uncut = [whole.name for whole in wholes if split and not _has(whole, split)]
    if conditions:
        wholes = _chosen(wholes, conditions)
    parts = (part for whole in wholes for part in _cut(whole, columns, offered))
    distinct, was_split = Distinct(), bool(split) and len(uncut) < len(corpus)
    cause = f"Left whole, for want of {split}s: {counted(len(uncut), 'text')} ({some(uncut)})."
    return amended(
        corpus,
        documents=tuple(replace(part, name=distinct(part.name)) if part.whole else part for part in parts),
        collections=(*corpus.collections, *files),
        warnings=(*corpus.warnings, *[Advice(cause)] * (was_split and bool(uncut))),
        was_split=was_split,
    )


def part_starts(document: Document) -> list[tuple[str, int]]:
    """Return the label of each scene, or else act or chapter, with its offset in `document.text`."""
    source = _unfolded(document.source)
    sections = in_sections(source).sections if has_sections(source) else ()
    for column in ("scene", "act", "chapter"):
        if len(runs := _line_counts(sections, column)) > 1:
            # Folding the spelling moves every offset, but keeps the lines.
            offsets = [line.start() for line in _LINE.finditer(document.text)]
            return [(label, offsets[line]) for label, line in runs if line < len(offsets)]
    return []


def _line_counts(sections: Sequence[Section], column: str) -> list[tuple[str, int]]:
    """Return the label of each division, with the number of lines before it."""
    starts, lines = [], 0
    for label, run in groupby(sections, lambda section: getattr(section.labels, column)):
        starts.append((label, lines))
        lines += len(_LINE.findall("".join(section.text for section in run)))
    return starts


def _unfolded(source: Source) -> Source:
    return _unfolded(source.original) if isinstance(source, Respelt) else source


def _folded_like(model: Source, source: Source) -> Source:
    return (
        replace(model, original=_folded_like(model.original, source))
        if isinstance(model, Respelt)
        else source
    )


def _sections(document: Document) -> tuple[Section, ...]:
    source = _unfolded(document.source)
    return source.sections if isinstance(source, Sections) else ()


def _has(document: Document, column: str) -> bool:
    return any(getattr(section.labels, column) for section in _sections(document))


def _in_sections(corpus: Corpus) -> list[Document]:
    """Read each document that may have a structure, once."""
    sources = {
        i: document.source for i, document in enumerate(corpus) if has_sections(_unfolded(document.source))
    }
    sources = dict(zip(sources, parallel_map(_read, list(sources.values()), "Cutting"), strict=True))
    return [replace(own, source=sources[i]) if i in sources else own for i, own in enumerate(corpus)]


def _read(source: Source) -> Source:
    try:
        return _folded_like(source, in_sections(_unfolded(source)))
    except InputError as error:
        return Unreadable(error.advice, source.label, source.path)


def _with_only(document: Document, sections: Sequence[Section], label: str) -> Document:
    source = _unfolded(document.source)
    assert isinstance(source, Sections)
    return replace(document, source=_folded_like(document.source, source.only(tuple(sections), label)))


def _chosen(wholes: Sequence[Document], conditions: Sequence[Condition]) -> list[Document]:
    """Return the documents with only those sections that meet the conditions."""
    columns = [condition.column for condition in conditions]
    # Each set of values is tested as a document of its own, so that the rules and refusals are the usual.
    probes = {
        values: replace(whole, metadata={c: v for c, v in zip(columns, values, strict=True) if v})
        for whole in wholes
        for values in {_values(section, columns): None for section in _sections(whole)}
    }
    unreadable = [whole for whole in wholes if isinstance(whole.source, Unreadable)]
    if not probes:
        return list(select(wholes, conditions))
    met = {id(probe) for probe in select(list(probes.values()), conditions)}
    chosen = []
    for whole in wholes:
        if own := [section for section in _sections(whole) if id(probes[_values(section, columns)]) in met]:
            label = f"{whole.source.label}, chosen parts"
            chosen.append(replace(_with_only(whole, own, label), whole=whole.whole or whole.name))
    return chosen + unreadable


def _values(section: Section, columns: Sequence[str]) -> tuple[str, ...]:
    return tuple(getattr(section.labels, column) for column in columns)


def _cut(whole: Document, wanted: Collection[str], offered: Sequence[str]) -> list[Document]:
    """Return a document's parts, in the order in which they begin. Headings are no speaker's."""
    columns = [column for column in offered if column in wanted and _has(whole, column)]
    if "scene" in columns and "act" in columns:  # a scene's label names its act
        columns.remove("act")
    groups = defaultdict(list)
    for section in _sections(whole):
        if all(values := _values(section, columns)):
            groups[values].append(section)
    worded = {key: own for key, own in groups.items() if any(_LETTER.search(s.text) for s in own)}
    if not columns or not worded:
        return [
            replace(whole, metadata=_metadata(whole, _sections(whole), offered)) if whole.whole else whole
        ]
    file, parts = whole.source.label.removesuffix(", chosen parts"), []
    for number, (values, own) in enumerate(worded.items(), 1):
        new = [
            value
            for column, value in zip(columns, values, strict=True)
            if not _is_named(whole, column, value)
        ]
        title = " ".join(new).replace("/", " ")
        # The number keeps the reading order wherever texts are sorted by their sources.
        label = f"{file}, part {number:0{len(str(len(worded)))}} ({title.replace(', ', ' ')})"
        part = _with_only(whole, own, label) if new else whole
        name = f"{whole.name} {title}".strip()
        metadata = _metadata(whole, own, offered)
        parts.append(replace(part, name=name, metadata=metadata, whole=whole.whole or whole.name))
    return parts


def _is_named(document: Document, column: str, value: str) -> bool:
    """Tell whether a document is that part already, since an earlier call has cut it."""
    return document.whole is not None and document.metadata.get(column) == value


def _metadata(whole: Document, sections: Sequence[Section], offered: Sequence[str]) -> dict[str, str]:
    """Return the whole's labels, and those that all of these sections share."""
    metadata = dict(whole.metadata)
    for column in offered:
        values = {getattr(section.labels, column) for section in sections}
        if column == "form" or column in DIVISIONS:  # a heading is neither verse nor prose
            values.discard("")
        if len(values) == 1 and (value := values.pop()):
            metadata[column] = value
    return metadata

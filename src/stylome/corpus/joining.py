"""The option `join`: the documents that share a value, as one text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from stylome.advice import counted
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.document import Document, Reading, Source, Unreadable
from stylome.corpus.formats.decoding import naming
from stylome.corpus.formats.tags import Tags, joined_tags
from stylome.corpus.labels.generic_words import fold
from stylome.corpus.ordering import natural_key


@dataclass(frozen=True)
class Joined:
    """The source of a text that is several others in a row."""

    label: str
    parts: tuple[Source, ...]
    size: int

    @property
    def path(self) -> Path | None:
        return self.parts[0].path

    def read(self) -> Reading:
        readings = []
        for part in self.parts:
            with naming(part.label):
                readings.append(part.read())
        text = "\n\n".join(reading.text for reading in readings)
        return replace(
            readings[0],
            text=text,
            sha256=sha256(text.encode(errors="replace")).hexdigest(),
            cuts=tuple(dict.fromkeys(what for reading in readings for what in reading.cuts)),
            tags=partial(_joined_tags, readings) if all(reading.tags for reading in readings) else None,
        )


def _joined_tags(readings: Sequence[Reading]) -> Tags:
    return joined_tags([reading.tags() if reading.tags else {} for reading in readings])


def joined_by(corpus: Corpus, column: str) -> Corpus:
    """Join the documents that have one value in a column. Those that have none stay as they are."""
    groups: dict[str | int, list[Document]] = defaultdict(list)
    for number, document in enumerate(corpus):
        value = None if isinstance(document.source, Unreadable) else document.column(column)
        groups[fold(value) if value else number].append(document)
    documents = [_as_one(own, column) if isinstance(key, str) else own[0] for key, own in groups.items()]
    names = Counter(document.name for document in documents)
    distinct = [
        replace(own, name=own.source.label) if names[own.name] > 1 and not isinstance(key, str) else own
        for key, own in zip(groups, documents, strict=True)
    ]
    return amended(corpus, documents=tuple(distinct))


def _as_one(documents: Sequence[Document], column: str) -> Document:
    """Return one document, with the labels that all of these share."""
    first, name = documents[0], str(documents[0].column(column))
    author = first.author if all(own.author == first.author for own in documents) else None
    work = first.work if all(own.work == first.work for own in documents) else name
    metadata = {
        key: value
        for key, value in first.metadata.items()
        if all(own.metadata.get(key) == value for own in documents)
    }
    source = first.source
    if len(documents) > 1:
        parts = sorted((own.source for own in documents), key=lambda part: natural_key(part.label))
        label = f"{parts[0].label} and {counted(len(parts) - 1, 'more text')} ({name.replace(', ', ' ')})"
        source = Joined(label, tuple(parts), sum(part.size for part in parts))
    if column not in ("author", "work"):
        metadata[column] = name
    return replace(
        first,
        name=name,
        author=author,
        work=work,
        source=source,
        metadata=metadata,
        is_row=first.is_row and len(documents) == 1,
        whole=first.whole if all(own.whole == first.whole for own in documents) else None,
    )

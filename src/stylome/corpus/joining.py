"""Several documents as one text: those that share a value of the option `join`, or very many messages."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from stylome.advice import counted
from stylome.corpus.checks import is_message
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.document import Document, Reading, Source, Unreadable
from stylome.corpus.formats.tags import Tags, joined_tags
from stylome.corpus.labels.generic_words import fold
from stylome.corpus.ordering import natural_key
from stylome.errors import InputError

MANY_MESSAGES = 20_000
_BUNDLES = 4_000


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
        try:
            for part in self.parts:
                readings.append(part.read())
        except InputError as error:
            raise InputError(error.advice.about(part.label)) from None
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


def bundled(corpus: Corpus) -> Corpus:
    """Join each writer's successive messages in a file, if there are too many to prepare one by one.

    Verifying and attributing join them into longer pieces in any case.
    """
    works = Counter(document.work for document in corpus)
    loose = [is_message(own) and bool(own.author) and works[own.work] == 1 for own in corpus]
    if sum(loose) <= MANY_MESSAGES:
        return corpus
    size, runs = sum(loose) // _BUNDLES, []
    latest: dict[tuple[str | None, Path | None], list[Document]] = {}
    for document, is_loose in zip(corpus, loose, strict=True):
        key = document.author, document.source.path
        if not is_loose or isinstance(document.source, Unreadable):
            runs.append([document])
        elif key in latest and len(latest[key]) < size:
            latest[key].append(document)
        else:
            latest[key] = [document]
            runs.append(latest[key])
    return amended(corpus, documents=tuple(run[0] if len(run) == 1 else _bundle(run) for run in runs))


def _bundle(run: Sequence[Document]) -> Document:
    parts, more = tuple(document.source for document in run), f" and {len(run) - 1} more"
    source = Joined(parts[0].label + more, parts, sum(part.size for part in parts))
    return replace(run[0], name=run[0].name + more, source=source)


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

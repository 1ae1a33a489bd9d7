"""A Document: a name, labels, and a text that is loaded on demand."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Protocol

from stylome.advice import Advice
from stylome.corpus.formats.gutenberg import cut_gutenberg
from stylome.errors import InputError


@dataclass(frozen=True)
class Reading:
    """A document's running text, and how it was got."""

    text: str
    sha256: str
    """Of the file's bytes; of the text itself where a file holds many documents."""
    format: str = "text"
    encoding: str | None = None
    cuts: tuple[str, ...] = ()
    """What was left out, in words for the user."""


class Source(Protocol):
    """Where a text comes from. It is picklable, so that another process can read it."""

    @property
    def label(self) -> str:
        """How messages and the record of inputs name it: the path as given, with any member or row."""

    @property
    def path(self) -> Path | None:
        """The file on disk that holds it."""

    @property
    def size(self) -> int:
        """Roughly how many bytes, known without reading."""

    def read(self) -> Reading:
        """Raises `InputError` with what was found and what to do. The caller adds the label."""


@dataclass(frozen=True)
class InMemory:
    """A text that is already a string."""

    text: str = field(repr=False)
    label: str
    path: Path | None = None
    format: str = "text"
    encoding: str | None = None
    cuts: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return len(self.text)

    def read(self) -> Reading:
        digest = sha256(self.text.encode("utf-8", "surrogatepass")).hexdigest()
        text, cuts = cut_gutenberg(self.text)
        return Reading(text, digest, self.format, self.encoding, self.cuts + cuts)


@dataclass(frozen=True)
class Unreadable:
    """A fault found while listing. It waits for the scan, so that all bad files are named at once."""

    reason: Advice
    label: str
    path: Path | None = None
    size: int = 0

    def read(self) -> Reading:
        raise InputError(self.reason)


@dataclass(frozen=True)
class InputFile:
    """A file that shaped the corpus without being one of its texts, such as metadata.csv."""

    label: str
    sha256: str
    path: Path | None


@dataclass(frozen=True)
class Document:
    name: str
    author: str | None
    """None when unknown."""
    work: str
    """Parts of one work share this. It is unique across authors, and never split between folds."""
    source: Source
    metadata: Mapping[str, str] = field(default_factory=dict)
    placeholder: str | None = None
    """What stood in place of an unknown author, such as "Disputed". The option `where` matches it."""
    corpus_paths: frozenset[Path] = field(default=frozenset(), repr=False, compare=False)
    """The files and folders of the corpus that it was read with, which no output may replace."""

    @property
    def text(self) -> str:
        """The running text, read anew each time."""
        try:
            return self.source.read().text
        except InputError as error:
            raise InputError(error.advice.about(self.source.label)) from None

    def column(self, name: str) -> str | None:
        """The value of a metadata column, `author` and `work` included."""
        return {**self.metadata, "author": self.author, "work": self.work}.get(name.lower())


@dataclass(slots=True)
class Entry:
    source: Source
    stem: str
    """The file's name without its extension."""
    suffix: str = ""
    folders: tuple[str, ...] = ()
    """The folders between the one that was given and the file."""
    root: str = ""
    """The absolute path of the folder that was given, or of the folder of a file that was given."""
    row: str | None = None
    """Its own name, if it is one of many in its file."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """What a table says of it."""
    fields_from: str = "the author column"

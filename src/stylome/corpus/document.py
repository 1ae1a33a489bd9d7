"""Documents, the sources that their texts are loaded from, and the entries that they are made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple, Protocol

from stylome.advice import Advice
from stylome.corpus.formats.gutenberg import cut_gutenberg
from stylome.corpus.formats.tags import Tags
from stylome.errors import InputError


# Neither this nor `InMemory` is frozen, since that would treble the cost of making one for each of many rows.
@dataclass(slots=True, unsafe_hash=True)
class Reading:
    """A document's running text, with how it was read."""

    text: str
    sha256: str
    """The hash of the file's bytes, or of the text itself where a file holds many documents."""
    format: str = "text"
    encoding: str | None = None
    cuts: tuple[str, ...] = ()
    """What was left out, in words for the user."""
    is_row: bool = False
    """Whether it is one of a table's rows or a chat's messages, which may be only an emoji or a sign."""
    tags: Callable[[], Tags] | None = field(default=None, repr=False, compare=False)
    """Collects the tags. A text may lack either kind, and so have no such key, or no function at all."""


class Source(Protocol):
    """Where a text comes from. It is picklable, so that another process can read it."""

    @property
    def label(self) -> str:
        """Its name in messages and in the record of inputs: the path as given, with any member or row."""

    @property
    def path(self) -> Path | None:
        """The file on disk that holds it."""

    @property
    def size(self) -> int:
        """Its rough size in bytes, which is known without reading it."""

    def read(self) -> Reading:
        """Read the text, or raise `InputError`. The caller adds the label to the message."""


@dataclass(slots=True, unsafe_hash=True)
class InMemory:
    """The source of a text that is already a string."""

    text: str = field(repr=False)
    label: str
    path: Path | None = None
    format: str = "text"
    encoding: str | None = None
    cuts: tuple[str, ...] = ()
    is_row: bool = False

    @property
    def size(self) -> int:
        return len(self.text)

    def read(self) -> Reading:
        digest = sha256(self.text.encode("utf-8", "surrogatepass")).hexdigest()
        text, cuts = cut_gutenberg(self.text)
        return Reading(text, digest, self.format, self.encoding, self.cuts + cuts, self.is_row)


@dataclass(frozen=True)
class Unreadable:
    """A source that proved bad while listing. It raises when read, so all bad files are named at once."""

    reason: Advice
    label: str
    path: Path | None = None
    size: int = 0

    def read(self) -> Reading:
        raise InputError(self.reason)


@dataclass(frozen=True)
class InputFile:
    """A file that shaped the corpus without being one text, such as metadata.csv or a chat."""

    label: str
    sha256: str
    path: Path | None


@dataclass(frozen=True, slots=True)
class Document:
    """One text with its labels. The text is loaded on demand."""

    name: str
    author: str | None
    """The author, or None if unknown."""
    work: str
    """The work that it is a part of. No two authors share a work, and folds never split one."""
    source: Source
    metadata: Mapping[str, str] = field(default_factory=dict)
    placeholder: str | None = None
    """What stood in place of an unknown author, such as "Disputed". The option `where` matches it."""
    corpus_paths: frozenset[Path] = field(default=frozenset(), repr=False, compare=False)
    """The files and folders of the corpus that it was read with, which no output may replace."""
    is_row: bool = field(default=False, repr=False, compare=False)
    """Whether it is one of many in its file: a table's row, or a message of a mailbox or a chat."""
    whole: str | None = field(default=None, repr=False, compare=False)
    """The name of the document that it was cut from, if it is a part of one."""

    @property
    def text(self) -> str:
        """The running text, which is read anew each time."""
        try:
            return self.source.read().text
        except InputError as error:
            raise InputError(error.advice.about(self.source.label)) from None

    def column(self, name: str) -> str | None:
        """Return the value in a metadata column, `author` and `work` included, or None."""
        name = name.lower()
        return self.author if name == "author" else self.work if name == "work" else self.metadata.get(name)


class Place(NamedTuple):
    """Where a file lies: the folder that the user named, and the folders below it that lead to the file."""

    root: str = ""
    """The absolute path of the folder that was given, or of the folder of a file that was given."""
    folders: tuple[str, ...] = ()
    name: str = ""
    """The given folder's name, or nothing if that says nothing of its texts, as the current folder's does."""
    among_others: bool = False
    """Whether it is one of several folders that were given together."""

    def inside(self, *folders: str) -> "Place":
        """Return the place of a folder further down."""
        return self._replace(folders=self.folders + folders)

    def is_within(self, other: "Place") -> bool:
        return self.root == other.root and self.folders[: len(other.folders)] == other.folders


@dataclass(slots=True)
class Entry:
    """A file's text or some of its rows, as found: before each has a unique name, an author and a work."""

    sources: Sequence[Source]
    stem: str
    """The file's name without its extension."""
    suffix: str = ""
    place: Place = field(default_factory=Place)
    rows: Sequence[str] = ()
    """The texts' own names, if they are some of many in their file."""
    fields: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The labels that a table gives the texts, by column."""
    fields_from: str = "the author column"
    header: Mapping[str, str] = field(default_factory=dict)
    """The labels that the file itself states. They count where nothing else gives one."""

    def __len__(self) -> int:
        return len(self.sources)

    def singly(self) -> list["Entry"]:
        """Return an entry for each text."""
        if len(self) == 1:
            return [self]
        return [
            replace(self, sources=[source], rows=[row], fields={k: [v[i]] for k, v in self.fields.items()})
            for i, (source, row) in enumerate(zip(self.sources, self.rows, strict=True))
        ]

"""The rows of the list of texts. A row is one text, or all of one sender's messages."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

from stylome.advice import counted
from stylome.corpus.document import Document, InMemory
from stylome.corpus.formats.table import NAME_COLUMNS
from stylome.corpus.inspection import Profile
from stylome.corpus.labels.generic_words import fold, is_placeholder
from stylome.web.cases.record import Texts

_MANY_ROWS = 100
_MANY_UNNAMED_ROWS = 1_000
_PAGE_OF_A_CHAT = re.compile(r"/messages?_?\d*\.(?:html|json)\Z")


def key_of(label: str) -> str:
    """Return the key that stands for a text or an author in a form, where a name might arrive changed."""
    return sha256(label.encode(errors="replace")).hexdigest()[:16]


def file_key(label: str) -> str:
    """Return a file's key. It differs from a text's, since the two may share a name."""
    return key_of(f"file/{label}")


@dataclass(frozen=True)
class TextRow:
    """One row, with its key in forms and in the case's record."""

    key: str
    name: str
    file: str
    """The label of the file that it came from, or of the folder of an export in several files."""
    files: tuple[str, ...]
    """The labels of all the files that it came from."""
    documents: tuple[Document, ...]
    is_stated: bool
    """Whether a table or a chat states its author."""
    whole: str = ""
    """The key of the text or the sender that it is a part of, whose author it has until it gets its own."""
    is_group: bool = False
    """Whether it stands for all that one person wrote in a chat, a mailbox or a long table."""
    profiles: tuple[Profile, ...] = ()
    corrected: bool = False
    """Whether the user changed its author."""

    @property
    def author(self) -> str | None:
        return self.documents[0].author

    @property
    def folder(self) -> str:
        return self.file.rpartition("/")[0]

    @property
    def place(self) -> str:
        """The folder that it lies in, or the file that it is a part of."""
        return self.folder if self.documents[0].source.label == self.file else self.file

    @property
    def noun(self) -> str:
        return "message" if self.is_group and "sender" in self.documents[0].metadata else "text"

    @property
    def members(self) -> str:
        """How many messages or texts it stands for, or nothing for a single text."""
        return counted(len(self.documents), self.noun) if self.is_group else ""

    @cached_property
    def words(self) -> int:
        return sum(profile.words for profile in self.profiles)

    @cached_property
    def cuts(self) -> list[str]:
        return list(dict.fromkeys(cut for profile in self.profiles for cut in profile.cuts))


def rows_of(
    files: Mapping[str, Sequence[Document]], each_row: Collection[str], stated: Set[str]
) -> list[TextRow]:
    """Make rows of each file's documents. The files in `each_row` get one for every document."""
    rows, seen = [], Counter[str]()
    groups: dict[tuple[str, str], list[tuple[str, Document]]] = defaultdict(list)
    for file, documents in files.items():
        for document, group in zip(documents, _groups(file, documents), strict=True):
            if group and file not in each_row:
                groups[group].append((file, document))
                continue
            seen[identity := _identity(file, document)] += 1
            key = key_of(identity if seen[identity] == 1 else f"{identity} {seen[identity]}")
            whole = _group_key(*group) if group else key_of(file) if document.whole else ""
            is_stated = document.source.label in stated or file in stated
            rows.append(TextRow(key, document.name, file, (file,), (document,), is_stated, whole))
    return rows + _group_rows(groups)


def _groups(file: str, documents: Sequence[Document]) -> Iterator[tuple[str, str] | None]:
    """Yield the export and the sender that each of a file's documents is summed up under, or None."""
    named = sum(document.author is not None for document in documents)
    for document in documents:
        is_many = named > _MANY_ROWS if document.author else len(documents) - named > _MANY_UNNAMED_ROWS
        is_summed = document.is_row and (is_many or "app" in document.metadata)
        yield (_export_of(file, document), fold(_sender(document))) if is_summed else None


def _identity(file: str, document: Document) -> str:
    """Return what marks a text for good. A row's number will not do, since a mended table may move it."""
    if not document.is_row or not isinstance(document.source, InMemory):
        return document.source.label
    own_name = next(filter(None, map(document.metadata.get, NAME_COLUMNS)), None)
    return f"{file}, row {own_name or key_of(document.source.text)}"


def _sender(document: Document) -> str:
    return document.author or document.placeholder or "No author"


def _export_of(file: str, document: Document) -> str:
    """Return the file, or the folder where an app spreads one chat over many files."""
    if document.metadata.get("app") == "slack":
        return file.partition("/")[0]
    return _PAGE_OF_A_CHAT.sub("", file)


def _group_key(export: str, sender: str) -> str:
    return key_of(f"{export}, sender {sender}")


def _group_rows(groups: Mapping[tuple[str, str], Sequence[tuple[str, Document]]]) -> list[TextRow]:
    exports, rows = Counter(sender for _, sender in groups), []
    for (export, sender), members in groups.items():
        files, documents = zip(*members, strict=True)
        name = _sender(documents[0]) + f" in {export}" * (exports[sender] > 1)
        key, distinct = _group_key(export, sender), tuple(dict.fromkeys(files))
        rows.append(TextRow(key, name, export, distinct, documents, is_stated=True, is_group=True))
    return rows


def with_authors(rows: Sequence[TextRow], texts: Texts) -> list[TextRow]:
    """Give the rows the authors that the case holds. As in file names, Austen and austen are one."""
    typed = [texts.typed.get(row.key, texts.typed.get(row.whole)) for row in rows]
    names = [_shown(row, texts) if own is None else own for row, own in zip(rows, typed, strict=True)]
    # What was read decides the spelling, and else what was typed first.
    ranked = sorted(zip(names, typed, strict=True), key=lambda pair: pair[1] is not None)
    spellings = {fold(name): name for name, _ in reversed(ranked) if name and not is_placeholder(name)}
    return [
        _by(row, spellings.get(fold(name)), own is not None)
        for row, name, own in zip(rows, names, typed, strict=True)
    ]


def _shown(row: TextRow, texts: Texts) -> str:
    read = row.author or ""
    return read if row.is_stated else texts.guessed.get(row.whole or row.key, read)


def _by(row: TextRow, author: str | None, corrected: bool) -> TextRow:
    if author == row.author:
        return row
    # A work belongs to one author, so a text that changes its author leaves the rest of its work.
    documents = tuple(replace(own, author=author, work=f"{author}/{own.work}") for own in row.documents)
    return replace(row, documents=documents, corrected=corrected)

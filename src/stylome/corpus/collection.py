"""The `Corpus` class: documents in a fixed order, with what was noticed while listing them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import compress
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from stylome.advice import Advice, Option, Phrase, counted, some
from stylome.corpus.document import Document, InputFile
from stylome.corpus.formats.columns import Wanted
from stylome.corpus.labels.documents import label_entries
from stylome.corpus.sources.memory import entries_in_memory
from stylome.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame


class NoSuchDocument(InputError, IndexError, KeyError):
    """A position or a name that the corpus lacks. It is also the error that a list or a dict would raise."""

    def __str__(self) -> str:
        return str(self.advice)  # KeyError would put it in quotation marks


@dataclass(frozen=True, init=False, repr=False)
class Corpus:
    """Texts with their labels, in a fixed order. To make one from files, use `read_corpus`.

    A position or a name gives one `Document`, which has a `name`, an `author`, a `work`, its other labels in
    `metadata`, and its `text`. A slice, a list of positions or names, or a list of booleans gives a smaller
    corpus. `+` joins two corpora.

    Parameters
    ----------
    texts : iterable of str, mapping of str to str, DataFrame, or iterable of Document
        The texts themselves. A mapping's keys are their names. A DataFrame needs a column "text", and may
        have "id", "author", "work" and any others. Documents of another corpus keep their labels.
    authors : iterable of str or None, optional
        The author of each text, or None where it is unknown. By default, it is the part of the text's name
        before the first underscore.
    works : iterable of str or None, optional
        The work that each text is a part of. Parts of one work are never used to test each other.
    names : iterable of str, optional
        The name of each text. By default they are "text 1", "text 2" and so on.

    Attributes
    ----------
    documents : tuple of Document
        The documents in order.
    authors_from : str
        Where the authors were taken from, such as "the file names".
    warnings : tuple of str
        What was noticed while the files were listed, such as files that were skipped.
    skip_unreadable : bool
        Whether an analysis goes on without the files that it cannot read.
    tables : tuple of InputFile
        The metadata tables that were read.
    collections : tuple of InputFile
        The files of many documents that were read: tables of texts, mailboxes and chats.
    empty_rows : int
        How many of their rows and messages were left out, since they hold no text of their writer's own.
    table_columns : frozenset of str
        The columns of all those tables.
    was_split : bool
        Whether the option `split` cut any of the documents.
    paths : frozenset of Path
        The files and folders that the corpus was read from. No output replaces a file in them.

    Examples
    --------
    >>> corpus = Corpus({"Austen_Emma": "Emma Woodhouse, handsome", "Eliot_Romola": "More than three"})
    >>> corpus[0].author
    'Austen'
    >>> corpus["Eliot_Romola"].text
    'More than three'
    >>> Corpus(["One text.", "Another.", "A third."], authors=["Ann", "Ann", None])[1:]
    <Corpus of 2 documents by 1 known author>
    """

    documents: tuple[Document, ...]
    authors_from: str = "nowhere"
    warnings: tuple[Advice, ...] = ()
    skip_unreadable: bool = False
    tables: tuple[InputFile, ...] = ()
    collections: tuple[InputFile, ...] = ()
    empty_rows: int = 0
    table_columns: frozenset[str] = frozenset()
    was_split: bool = False
    paths: frozenset[Path] = frozenset()

    def __init__(
        self,
        texts: "Iterable[str] | Mapping[str, str] | DataFrame | Iterable[Document]",
        authors: Iterable[str | None] | None = None,
        works: Iterable[str | None] | None = None,
        names: Iterable[str] | None = None,
    ) -> None:
        items = _items(texts)
        if not (isinstance(items, tuple) and items and all(isinstance(item, Document) for item in items)):
            documents, authors_from = label_entries(entries_in_memory(items, authors, works, names, Wanted()))
            vars(self).update(documents=documents, authors_from=authors_from)
        elif any(labels is not None for labels in (authors, works, names)):
            raise InputError(
                "Documents have their labels already.",
                Phrase("To give them other {}, pass each document's text.", Option("authors")),
            )
        elif isinstance(texts, Corpus):
            vars(self).update(vars(texts))
        else:
            paths = frozenset[Path]().union(*{document.corpus_paths for document in items})
            vars(self).update(documents=items, paths=paths)

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __contains__(self, item: object) -> bool:
        return any(item == (document.name if isinstance(item, str) else document) for document in self)

    @overload
    def __getitem__(self, key: int | str) -> Document: ...  # type: ignore[overload-overlap]

    @overload
    def __getitem__(self, key: slice | Iterable[int] | Iterable[str]) -> "Corpus": ...

    def __getitem__(self, key: Any) -> "Document | Corpus":
        key = key.tolist() if hasattr(key, "tolist") else key  # from NumPy or pandas
        if isinstance(key, slice):
            return amended(self, documents=self._sliced(key))
        if isinstance(key, str) or not isinstance(key, Iterable):
            return self._looked_up([key])[0]
        return amended(self, documents=self._looked_up(list(key)))

    def __add__(self, other: "Corpus") -> "Corpus":
        if not isinstance(other, Corpus):
            raise InputError(
                f"A corpus cannot be joined to a value of type {type(other).__name__}.",
                "Make a Corpus of that first.",
            )
        return joined([self, other])

    def __repr__(self) -> str:
        authors = {document.author for document in self} - {None}
        return f"<Corpus of {counted(len(self), 'document')} by {counted(len(authors), 'known author')}>"

    def _sliced(self, key: slice) -> tuple[Document, ...]:
        try:
            return self.documents[key]
        except (TypeError, ValueError):
            raise InputError(f"A corpus cannot be cut by {key}.", "Use positions, as in [2:5].") from None

    def _looked_up(self, keys: list[Any]) -> tuple[Document, ...]:
        if keys and all(isinstance(key, bool) for key in keys):
            if len(keys) != len(self):
                raise InputError(
                    f"The corpus has {counted(len(self), 'document')}, and the mask has {len(keys):,}.",
                    "Give one True or False for each.",
                )
            return tuple(compress(self.documents, keys))
        by_name = {d.name: d for d in self} if any(isinstance(key, str) for key in keys) else {}
        return tuple(self._document(key, by_name) for key in keys)

    def _document(self, key: Any, by_name: Mapping[str, Document]) -> Document:
        if isinstance(key, str):
            if key not in by_name:
                raise NoSuchDocument(f"No document is named '{key}'.", f"Choose from: {some(list(by_name))}.")
            return by_name[key]
        if not isinstance(key, Integral) or not -len(self) <= int(key) < len(self):
            raise NoSuchDocument(
                f"A corpus of {counted(len(self), 'document')} has none at {key!r}.",
                "Give a position, counted from 0, or a document's name.",
            )
        return self.documents[int(key)]


def _items(texts: Any) -> Any:
    """Return a mapping or a DataFrame as it is, and any other collection as a tuple."""
    if isinstance(texts, str | bytes | PathLike) or not isinstance(texts, Iterable):
        raise InputError(
            f"A Corpus is made from a collection of texts, and not from one {type(texts).__name__}.",
            "Write Corpus([text, ...], authors=[...]) for strings, or read_corpus(path) for files.",
        )
    return texts if isinstance(texts, Mapping) or hasattr(texts, "columns") else tuple(texts)


class _Attributes(TypedDict, total=False):
    documents: tuple[Document, ...]
    authors_from: str
    warnings: tuple[Advice, ...]
    skip_unreadable: bool
    tables: tuple[InputFile, ...]
    collections: tuple[InputFile, ...]
    empty_rows: int
    table_columns: frozenset[str]
    was_split: bool
    paths: frozenset[Path]


def amended(corpus: Corpus, **changes: Unpack[_Attributes]) -> Corpus:
    """Return a copy of a corpus with some attributes changed, as `dataclasses.replace` would."""
    changed = copy(corpus)
    vars(changed).update(changes)
    return changed


def joined(corpora: Sequence[Corpus]) -> Corpus:
    """Return one corpus with the documents of all. Results go by name, so no name may occur twice."""
    documents = tuple(document for corpus in corpora for document in corpus)
    if repeated := [name for name, count in Counter(d.name for d in documents).items() if count > 1]:
        raise InputError(
            f"More than one document has the name {some(repeated)}.",
            "Give the texts distinct names, or read all the folders in one call of read_corpus.",
        )
    origins = dict.fromkeys(corpus.authors_from for corpus in corpora if corpus.authors_from != "nowhere")
    return amended(
        corpora[0],
        documents=documents,
        authors_from=" and ".join(origins) or "nowhere",
        warnings=tuple(warning for corpus in corpora for warning in corpus.warnings),
        skip_unreadable=all(corpus.skip_unreadable for corpus in corpora),
        tables=tuple(table for corpus in corpora for table in corpus.tables),
        collections=tuple(file for corpus in corpora for file in corpus.collections),
        empty_rows=sum(corpus.empty_rows for corpus in corpora),
        table_columns=frozenset[str]().union(*(corpus.table_columns for corpus in corpora)),
        paths=frozenset[Path]().union(*(corpus.paths for corpus in corpora)),
    )

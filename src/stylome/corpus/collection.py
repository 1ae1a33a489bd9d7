"""A Corpus: documents in a fixed order."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Any

from stylome.advice import counted
from stylome.corpus.document import Document, InputFile
from stylome.corpus.labels.documents import label_entries
from stylome.corpus.sources.memory import entries_in_memory
from stylome.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, init=False, repr=False)
class Corpus:
    """Texts with their labels. `read_corpus` makes one from files.

    Corpus(["One text.", "Another."], authors=["Ann", None])
    Corpus({"Austen_Emma": "Emma Woodhouse, handsome, clever, and rich"})
    Corpus(frame)  # a column "text", and optionally "id", "author", "work" and any others
    """

    documents: tuple[Document, ...]
    authors_from: str
    """Where the authors were taken from, in words for the user."""
    warnings: tuple[str, ...]
    skip_unreadable: bool
    tables: tuple[InputFile, ...]
    """The metadata files that were read."""

    def __init__(
        self,
        documents: "Iterable[Document] | Iterable[str] | Mapping[str, str] | DataFrame",
        authors_from: str = "nowhere",
        warnings: tuple[str, ...] = (),
        skip_unreadable: bool = False,
        tables: tuple[InputFile, ...] = (),
        *,
        authors: Sequence[str | None] | None = None,
        works: Sequence[str | None] | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        if isinstance(documents, str | bytes | PathLike) or not isinstance(authors_from, str):
            raise InputError(
                "Write Corpus([text, ...], authors=[...]) for strings, or read_corpus(path) for files."
            )
        keyed = isinstance(documents, Mapping) or hasattr(documents, "columns")
        items: Any = documents if keyed else tuple(documents)
        if keyed or not all(isinstance(item, Document) for item in items):
            items, authors_from = label_entries(
                entries_in_memory(items, author=authors, work=works, name=names)
            )
        vars(self).update(
            documents=items,
            authors_from=authors_from,
            warnings=warnings,
            skip_unreadable=skip_unreadable,
            tables=tables,
        )

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

    def __repr__(self) -> str:
        authors = {document.author for document in self} - {None}
        return f"<Corpus of {counted(len(self), 'document')} by {counted(len(authors), 'known author')}>"

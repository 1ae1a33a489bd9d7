"""A Corpus: documents in a fixed order."""

from collections.abc import Iterator
from dataclasses import dataclass

from stylome.corpus.document import Document


@dataclass(frozen=True)
class Corpus:
    documents: tuple[Document, ...]
    authors_from: str = "nowhere"
    """Where the authors were taken from, in words for the user."""
    warnings: tuple[str, ...] = ()
    skip_unreadable: bool = False

    def __len__(self) -> int:
        return len(self.documents)

    def __iter__(self) -> Iterator[Document]:
        return iter(self.documents)

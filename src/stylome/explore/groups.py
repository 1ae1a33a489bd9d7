"""The labels that colour and group a result: authors, or any column of the metadata."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from stylome.corpus.document import Document
from stylome.corpus.formats.sheets import column_name
from stylome.errors import check_choice


@dataclass(frozen=True)
class Grouping:
    column: str
    labels: tuple[str | None, ...]
    """One for each document. None where it has no label."""

    @classmethod
    def of(cls, documents: Sequence[Document], column: str | None = None) -> "Grouping":
        columns = dict.fromkeys(["author", "work", *(key for d in documents for key in d.metadata)])
        name = check_choice("column", column_name(column or "author"), columns)
        return cls(name, tuple(document.column(name) or None for document in documents))

    @property
    def members(self) -> dict[str, list[int]]:
        """The documents under each label."""
        members = defaultdict(list)
        for index, label in enumerate(self.labels):
            if label is not None:
                members[label].append(index)
        return dict(members)

"""Group texts by author or by any column of the metadata, to colour and summarise a result."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from stylome.corpus.document import Document
from stylome.corpus.formats.sheets import column_name
from stylome.errors import check_choice


@dataclass(frozen=True)
class Grouping:
    """The label that each text has in one column."""

    column: str
    """The name of the column: "author", "work" or a column of the metadata."""
    labels: tuple[str | None, ...]
    """The label of each document, or None where it has none."""

    @classmethod
    def of(cls, documents: Sequence[Document], column: str | None = None) -> "Grouping":
        """Read the labels from `column`, which is the author by default. An unknown column is refused."""
        columns = dict.fromkeys(["author", "work", *(key for d in documents for key in d.metadata)])
        name = check_choice("column", column_name(column or "author"), columns)
        return cls(name, tuple(document.column(name) or None for document in documents))

    @property
    def members(self) -> dict[str, list[int]]:
        """The indices of the documents that have each label."""
        members = defaultdict(list)
        for index, label in enumerate(self.labels):
            if label is not None:
                members[label].append(index)
        return dict(members)

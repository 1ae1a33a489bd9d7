"""The options that all the corpora of one analysis are read with."""

from collections.abc import Sequence
from typing import NamedTuple

from stylome.advice import Option, Phrase
from stylome.corpus.collection import Corpus
from stylome.corpus.formats.columns import Wanted
from stylome.corpus.formats.sheets import column_name
from stylome.errors import InputError, check_choice


class ReadOptions(NamedTuple):
    encoding: str | None = None
    split: str | None = None
    join: str | None = None
    spelling: str | None = None
    text_column: str | None = None
    author_column: str | None = None
    skip_unreadable: bool = False

    @property
    def wanted(self) -> Wanted:
        return Wanted(*(name and column_name(name) for name in (self.text_column, self.author_column)))

    def check_columns(self, corpora: Sequence[Corpus]) -> None:
        """Refuse a column that was named, and that none of the corpora has."""
        columns = sorted({name for corpus in corpora for name in corpus.table_columns})
        for option, name in zip(("text_column", "author_column"), self.wanted, strict=True):
            if name and not columns:
                raise InputError(
                    Phrase("{} is for tables, and none was read.", Option(option)), "Leave it out."
                )
            if name:
                check_choice("column", name, columns)
        if self.join:
            labels = {name for corpus in corpora for document in corpus for name in document.metadata}
            check_choice("column", column_name(self.join), ["author", "work", *sorted(labels)])

"""The options that all the corpora of one analysis are read with."""

from collections.abc import Sequence
from typing import NamedTuple

from stylome.advice import Option, Phrase
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Unreadable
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
    by: str | None = None
    colour: str | None = None

    @property
    def grouping(self) -> list[str]:
        """The columns that texts are joined, compared or coloured by."""
        return [column_name(name.partition("=")[0]) for name in (self.join, self.by, self.colour) if name]

    @property
    def wanted(self) -> Wanted:
        return Wanted(*(name and column_name(name) for name in (self.text_column, self.author_column)))

    def check_columns(self, corpora: Sequence[Corpus]) -> None:
        """Refuse a column that was named, and that none of the corpora has."""
        if self.split and not any(corpus.was_split or self._will_be_refused(corpus) for corpus in corpora):
            raise InputError(
                Phrase("No text has {}s for {} to cut it into.", self.split, Option("split")),
                "Give TEI that marks them."
                if self.split == "speaker"
                else "Give TEI that marks them, or EPUB, Word, OpenDocument, Markdown or HTML with headings.",
            )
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

    def _will_be_refused(self, corpus: Corpus) -> bool:
        """Tell whether it has a bad file, which is the likelier cause and is reported with the others."""
        return not self.skip_unreadable and any(isinstance(own.source, Unreadable) for own in corpus)

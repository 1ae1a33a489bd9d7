"""The one way in: whatever a user calls a corpus, to a Corpus."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias, Union

from stylome.advice import counted, some
from stylome.corpus.collection import Corpus
from stylome.corpus.formats.decoding import cannot_open, check_encoding
from stylome.corpus.labels.documents import label_entries
from stylome.corpus.labels.selection import select
from stylome.corpus.scan import scan
from stylome.corpus.sources.listing import Listing
from stylome.errors import InputError, UnreadableFiles

if TYPE_CHECKING:
    from pandas import DataFrame

CorpusLike: TypeAlias = Union[str, PathLike[str], Sequence[str | PathLike[str]], Corpus, "DataFrame"]

_LONGEST_NAME = 255


def read_corpus(
    source: CorpusLike,
    *,
    encoding: str | None = None,
    where: str | Sequence[str] | None = None,
    skip_unreadable: bool = False,
) -> Corpus:
    """List and label the texts in files or folders. Their words are read when an analysis needs them.

    `encoding` overrides detection. `where` keeps the documents that match, as in "author=Hamilton,Madison".
    With `skip_unreadable`, an analysis warns of bad files instead of refusing them.
    """
    check_encoding(encoding)
    if isinstance(source, Corpus):
        corpus = source
    elif isinstance(source, Mapping) or hasattr(source, "columns"):
        texts: Any = source
        corpus = Corpus(texts)
    else:
        corpus, bad_tables = _from_paths(_paths(source), encoding)
        if bad_tables and not skip_unreadable:
            _refuse_all(bad_tables, corpus)
        if bad_tables and where:
            table, reason = next(iter(bad_tables.items()))
            raise InputError(f"{table} cannot be skipped, since --where chooses by its labels. {reason}")
    if not corpus.documents:
        raise InputError("The corpus has no texts. Give at least one.")
    if where:
        corpus = replace(corpus, documents=select(corpus.documents, where))
    return replace(corpus, skip_unreadable=True) if skip_unreadable else corpus


def _paths(source: Any) -> list[Path]:
    items = list(source) if isinstance(source, Iterable) and not isinstance(source, str) else [source]
    if not items or not all(isinstance(item, PathLike) or _may_be_path(item) for item in items):
        raise InputError(
            "Give the name of a file or a folder. For texts in memory, use stylome.Corpus([...])."
        )
    return [Path(item).expanduser() if str(item).startswith(("~/", "~\\")) else Path(item) for item in items]


def _may_be_path(item: object) -> bool:
    if not isinstance(item, str) or not item or "\0" in item:
        return False
    return all(len(part) <= _LONGEST_NAME for part in Path(item).parts)


def _from_paths(paths: list[Path], encoding: str | None) -> tuple[Corpus, dict[str, str]]:
    """The corpus, and what is wrong with each metadata table that it goes without."""
    listing = Listing(encoding)
    try:
        listing.add_given(paths)
    except OSError as error:
        raise InputError(f"{error.filename}: {cannot_open(error)}") from None
    listing.apply_tables()
    notes = [f"Skipped {table}: {reason}" for table, reason in listing.bad_tables.items()]
    if skipped := listing.skipped:
        notes.append(
            f"Skipped {counted(len(skipped), 'file')} that cannot be taken for texts: {some(skipped)}."
        )
    if not listing.entries:
        advice = "Give files such as .txt, .docx or .pdf, or a folder of them."
        raise InputError(
            " ".join([f"There are no texts in {some([str(p) for p in paths])}.", *notes, advice])
        )
    documents, authors_from = label_entries(listing.entries)
    corpus = Corpus(documents, authors_from, (*notes, *listing.warnings), tables=tuple(listing.tables))
    return corpus, listing.bad_tables


def _refuse_all(bad_tables: Mapping[str, str], corpus: Corpus) -> NoReturn:
    """Nothing may go on with the wrong labels, so the texts are read now, to name the bad ones too."""
    problems = list(bad_tables.items())
    try:
        list(scan(corpus, len, "Reading"))
    except UnreadableFiles as error:
        problems += error.problems
    raise UnreadableFiles(problems)

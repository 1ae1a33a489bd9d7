"""Making a `Corpus` of whatever a user gives as one: paths, tables, documents or uploads."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeAlias, Union

from stylome.advice import Advice, Option, Phrase, counted, some
from stylome.corpus.collection import Corpus, amended, joined
from stylome.corpus.document import Document
from stylome.corpus.formats.columns import Wanted
from stylome.corpus.formats.decoding import cannot_open, check_encoding
from stylome.corpus.formats.sections import DIVISIONS
from stylome.corpus.formats.sheets import column_name
from stylome.corpus.joining import joined_by
from stylome.corpus.labels.documents import label_entries
from stylome.corpus.labels.selection import Condition, Where, conditions_of, select
from stylome.corpus.options import ReadOptions
from stylome.corpus.scan import scan, skipping
from stylome.corpus.sources.contents import Contents
from stylome.corpus.sources.listing import Listing
from stylome.corpus.sources.memory import entries_in_memory
from stylome.corpus.spelling import respelt
from stylome.corpus.splitting import SPLITS, part_columns, split_corpus
from stylome.errors import InputError, UnreadableFiles, check_choice
from stylome.runtime.context import protect

if TYPE_CHECKING:
    from pandas import DataFrame

CorpusLike: TypeAlias = Union[
    str,
    PathLike[str],
    Iterable[str | PathLike[str]],
    Corpus,
    Document,
    Iterable[Corpus | Document],
    Mapping[str, str],
    "DataFrame",
]

_LONGEST_NAME, _SKIPS_EXPLAINED = 255, 3
_GIVE_TEXTS = "Give files such as .txt, .docx or .pdf, or a folder of them."


def read_corpus(
    source: CorpusLike,
    *,
    encoding: str | None = None,
    where: Where | None = None,
    split: str | None = None,
    join: str | None = None,
    spelling: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    skip_unreadable: bool = False,
) -> Corpus:
    """List and label the texts in files, folders or ZIP archives.

    A file's words are read when an analysis needs them. Tables, mailboxes and chats are read at once.

    Parameters
    ----------
    source : path, list of paths, Corpus, Document, list of those two, mapping or DataFrame
        Where the texts are. A string is always a path: for texts in memory, use `Corpus`.
    encoding : str, optional
        The encoding of all the texts, such as "cp1251". By default it is detected for each file.
    where : mapping, str or list of str, optional
        Keeps the documents that meet every condition, in any letter case. Write ``{"year": 2026}``,
        ``{"author": ["Hamilton", "Madison"]}`` or ``"author=Hamilton,Madison"``. A column is "author",
        "work", "name", "folder" or one of the metadata. ``{"author": None}`` keeps the unknown authors.
    split : {"act", "scene", "speaker", "chapter"}, optional
        Cuts each document into those parts, before `where` and `join`. The parts keep their work.
    spelling : {"early-english", "latin"}, optional
        Folds the variants that printers of that language used freely, such as u and v.
    join : str, optional
        A column, such as "author". The documents with one value in it become one text, named by that value.
    text_column : str, optional
        The column of a table that holds the texts. By default it is found by its name.
    author_column : str, optional
        The column of a table that holds the authors. By default it is found by its name.
    skip_unreadable : bool, default False
        Whether an analysis warns of files that it cannot read and goes on, instead of refusing them.

    Returns
    -------
    Corpus
        The documents, each with its name, author, work and metadata.

    Raises
    ------
    InputError
        If a path does not exist, there are no texts, or no document has a value in `where`.

    Examples
    --------
    >>> corpus = read_corpus("messages", where={"author": ["Jefferson", "Madison"]})  # doctest: +SKIP
    >>> corpus[0].name  # doctest: +SKIP
    'Jefferson_1801'
    """
    options = ReadOptions(encoding, split, join, spelling, text_column, author_column, skip_unreadable)
    corpus = read_one_of_several(source, options, where)
    options.check_columns([corpus])
    return corpus


def read_one_of_several(source: CorpusLike, options: ReadOptions, where: Where | None) -> Corpus:
    """Read a corpus that may lack the columns that the options name, since another may have them."""
    check_encoding(options.encoding)
    if options.split is not None:
        check_choice(Option("split"), options.split, SPLITS)
    conditions, skip_unreadable = conditions_of(where), options.skip_unreadable
    corpus, bad_tables = _read(source, options)
    protect(corpus.paths)
    if bad_tables and not skip_unreadable:
        _refuse_all(bad_tables, corpus)
    if bad_tables and conditions:
        table, reason = next(iter(bad_tables.items()))
        cause = "{} cannot be skipped, since {} chooses by its labels. {}"
        raise InputError(Phrase(cause, table, Option("where"), reason.cause), reason.remedy)
    if not corpus.documents:
        raise InputError("The corpus has no texts.", "Give at least one.")
    corpus = _arranged(corpus, options, conditions)
    if options.spelling:
        corpus = respelt(corpus, options.spelling)
    return amended(corpus, skip_unreadable=True) if skip_unreadable else corpus


def _arranged(corpus: Corpus, options: ReadOptions, conditions: list[Condition]) -> Corpus:
    """Cut, choose and join. A text is also cut wherever an option names a column that only parts have."""
    offered, join = part_columns(corpus, options.split), options.join and column_name(options.join)
    columns = {options.split or "", *options.grouping}.intersection(offered)
    if join in offered and join in DIVISIONS:  # the first acts of two plays are not one text
        columns, join = set(options.grouping).intersection(offered), None
    inner = [condition for condition in conditions if condition.column in offered]
    if columns or inner:
        # Choosing whole files first spares the reading of the others.
        outer = [own for own in conditions if own not in inner and own.column != "name"]
        chosen = amended(corpus, documents=select(corpus.documents, outer))
        corpus = split_corpus(chosen, options.split, columns, inner)
        conditions = [own for own in conditions if own.column == "name"]
    if conditions:
        corpus = amended(corpus, documents=select(corpus.documents, conditions))
    return joined_by(corpus, join) if join else corpus


class Stored(NamedTuple):
    """What `read_stored` found."""

    corpus: Corpus
    reasons: dict[str, str]
    """For each other file, the `Advice` on why it is not in the corpus."""
    stated: frozenset[str]
    """The labels of the texts whose author a table or a chat states. The others' come from their paths."""


def read_stored(
    files: Mapping[str, Path], options: Mapping[str, ReadOptions] | None = None, ignored: Collection[str] = ()
) -> Stored:
    """Read files that are stored under other names than their own, as uploads are.

    Each key is a file's own name, with "/" between its folders. It gives the format and the labels, and is
    never opened. `options` may give a file an encoding and columns. `ignored` names members of ZIPs.
    """
    listing = Listing(Contents(Wanted()), ignored=ignored)
    listing.add_stored(files, options or {})
    stated = (entry.sources for entry in listing.contents.entries if "author" in entry.fields)
    labels = frozenset(source.label for sources in stated for source in sources)
    return Stored(_labelled(listing), dict(listing.contents.reasons()), labels)


def _read(source: Any, options: ReadOptions) -> tuple[Corpus, dict[str, Advice]]:
    """Return the corpus, and what is wrong with each metadata table that it goes without."""
    if isinstance(source, Corpus):
        return source, {}
    if isinstance(source, Mapping):
        return Corpus(source), {}
    if hasattr(source, "columns"):
        documents, origin = label_entries(entries_in_memory(source, None, None, None, options.wanted))
        columns = frozenset(map(column_name, source.columns))
        return amended(Corpus(documents), authors_from=origin, table_columns=columns), {}
    items = list(source) if isinstance(source, Iterable) and not isinstance(source, str) else [source]
    if items and all(isinstance(item, Corpus | Document) for item in items):
        return joined([item if isinstance(item, Corpus) else Corpus([item]) for item in items]), {}
    return _from_paths(_paths(items), options)


def _paths(items: list[Any]) -> list[Path]:
    if not items or not all(isinstance(item, PathLike) or _may_be_path(item) for item in items):
        raise InputError(
            "The corpus is neither a path nor a list of paths.",
            "Give the name of a file or a folder. For texts in memory, use stylome.Corpus([...]).",
        )
    return [Path(item).expanduser() if str(item).startswith(("~/", "~\\")) else Path(item) for item in items]


def _may_be_path(item: object) -> bool:
    if not isinstance(item, str) or not item or "\0" in item:
        return False
    return all(len(part) <= _LONGEST_NAME for part in Path(item).parts)


def _from_paths(paths: list[Path], options: ReadOptions) -> tuple[Corpus, dict[str, Advice]]:
    contents = Contents(options.wanted)
    listing = Listing(contents, options.encoding)
    try:
        listing.add_given(paths)
    except OSError as error:
        raise InputError(cannot_open(error).about(error.filename)) from None
    notes = [*(skipping(*pair) for pair in contents.bad_tables.items()), *_on_skipped(contents.skipped)]
    if not contents.entries:
        cause = "There are no texts in {}." + " {}" * len(notes)
        remedy = "It holds only notices, pictures or quotations." if contents.empty_rows else _GIVE_TEXTS
        raise InputError(Phrase(cause, some([str(path) for path in paths]), *notes), remedy)
    return _labelled(listing, notes), contents.bad_tables


def _on_skipped(skipped: Mapping[str, Advice | None]) -> list[Advice]:
    """Explain the first few files that may hold texts all the same, and list the rest."""
    explained = dict(islice(((file, why) for file, why in skipped.items() if why), _SKIPS_EXPLAINED))
    notes = [skipping(*pair) for pair in explained.items()]
    if rest := [file for file in skipped if file not in explained]:
        notes.append(
            Advice(f"Skipped {counted(len(rest), 'file')} that cannot be taken for texts: {some(rest)}.")
        )
    return notes


def _labelled(listing: Listing, notes: Sequence[Advice] = ()) -> Corpus:
    contents = listing.contents
    documents, authors_from = label_entries(contents.entries, frozenset(listing.paths))
    return amended(
        Corpus(documents),
        authors_from=authors_from,
        warnings=(*notes, *contents.warnings),
        tables=tuple(contents.tables),
        collections=tuple(contents.collections),
        empty_rows=contents.empty_rows,
        table_columns=frozenset(contents.columns),
    )


def _refuse_all(bad_tables: Mapping[str, Advice], corpus: Corpus) -> NoReturn:
    """Refuse the bad tables. The texts are read now, so that the message names the bad ones too."""
    problems: list[tuple[str, str]] = list(bad_tables.items())
    try:
        list(scan(corpus, len, "Reading"))
    except UnreadableFiles as error:
        problems += error.problems
    raise UnreadableFiles(problems)

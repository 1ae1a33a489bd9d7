"""Read a case's files into rows, and list those that cannot be read."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import stylome
from stylome.advice import Advice, Option, Phrase, counted
from stylome.corpus.checks import Flaw
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.document import Document, Unreadable
from stylome.corpus.labels.metadata import TABLE_NAMES
from stylome.corpus.options import ReadOptions
from stylome.corpus.reader import read_stored
from stylome.errors import InputError, UnreadableFiles
from stylome.web.cases.record import MOST_TEXTS, FileOptions, Texts, upload_name
from stylome.web.encodings import ENCODINGS
from stylome.web.rows import TextRow, file_key, rows_of

MOST_MESSAGES = 1_000_000
SPLIT_THE_CASE = "Divide the texts between two cases."


@dataclass(frozen=True)
class ListedFile:
    """A file that is listed apart from the texts: a table of authors, or one that cannot be read."""

    label: str
    reason: str = ""

    @property
    def key(self) -> str:
        return file_key(self.label)


@dataclass(frozen=True)
class LoadedCorpus:
    """All that was read from the files, before the user's corrections."""

    basis: Texts
    corpus: Corpus
    """The corpus with the labels that the files gave it, and with its tables and warnings."""
    rows: list[TextRow]
    unreadable: list[ListedFile]
    flaws: tuple[Flaw, ...]

    def covers(self, texts: Texts) -> bool:
        """Tell whether reading `texts` would give no more than this, and no other labels."""
        same_files = all(self.basis.files.get(name) == upload for name, upload in texts.files.items())
        tables_stay = all(file_key(table.label) not in texts.removed for table in self.corpus.tables)
        return same_files and tables_stay and self.basis.removed.keys() <= texts.removed.keys()

    def is_of(self, texts: Texts) -> bool:
        """Tell whether it is up to date in every way, its flaws included."""
        return (self.basis.files, self.basis.removed) == (texts.files, texts.removed)

    def tables(self) -> list[ListedFile]:
        """Return the tables of authors, including any that has no texts to label yet."""
        labels = [table.label for table in self.corpus.tables] + list(filter(is_table, self.basis.files))
        unread = {file.label for file in self.unreadable}
        return [ListedFile(label) for label in dict.fromkeys(labels) if label not in unread]


def is_table(label: str) -> bool:
    return label.rpartition("/")[2].lower() in TABLE_NAMES


def upload_of(label: str, uploads: Mapping[str, object]) -> str | None:
    """Return the name of the upload that holds a file, a member of a ZIP, a row or a part."""
    ends = (end for end in range(len(label), 0, -1) if label[end : end + 1] in ("", "/", ","))
    return next((label[:end] for end in ends if label[:end] in uploads), None)


def load_corpus(folder: Path, texts: Texts) -> LoadedCorpus:
    """Read the files in a case's folder, leaving out what the user removed."""
    paths = {name: folder / upload_name(upload) for name, upload in texts.files.items()}
    refused = {name: why for name in paths if (why := _refusal(paths[name], texts.files[name].options))}
    options = {name: _read_options(upload.options) for name, upload in texts.files.items()}
    ignored = {label for key, label in texts.removed.items() if key == file_key(label)}
    while True:
        corpus, reasons, stated = read_stored(
            {n: paths[n] for n in paths if n not in refused}, options, ignored
        )
        reasons |= {d.source.label: d.source.reason for d in corpus if isinstance(d.source, Unreadable)}
        corpus, rows = _listed(corpus, texts, stated)
        if not (excess := _excess(rows, texts)):
            break
        refused |= excess
    rows, flaws = _inspected(corpus, rows, reasons)
    unreadable = [ListedFile(label, reason) for label, reason in (refused | reasons).items()]
    return LoadedCorpus(texts, corpus, rows, unreadable, flaws)


def _refusal(path: Path, options: FileOptions) -> str:
    """Return why a file cannot even be tried. Its folder may have been changed by hand, or imported."""
    if options.encoding and options.encoding not in ENCODINGS:
        return Advice("Its encoding is unknown.", Phrase("Choose another {}.", Option("encoding")))
    return "" if path.is_file() else Advice("Its copy is missing from the case's folder.", "Add it again.")


def _read_options(options: FileOptions) -> ReadOptions:
    return ReadOptions(
        encoding=options.encoding or None,
        text_column=options.text_column or None,
        author_column=options.author_column or None,
    )


def _listed(corpus: Corpus, texts: Texts, stated: frozenset[str]) -> tuple[Corpus, list[TextRow]]:
    """Cut the files that the user wants in parts, and return the rows that were not removed."""
    files: dict[str, Sequence[Document]] = dict(_by_file(corpus))
    options = {file: texts.files[upload_of(file, texts.files) or file].options for file in files}
    warnings = list(corpus.warnings)
    for file, own in options.items():
        if own.split and not files[file][0].is_row:
            try:
                files[file] = stylome.read_corpus(list(files[file]), split=own.split).documents
            except InputError as error:
                warnings.append(
                    Advice(f"{file} has no {own.split}s, and was left whole.", error.advice.remedy)
                )
    rows = rows_of(files, {file for file, own in options.items() if own.each_row}, stated)
    kept = [row for row in rows if row.key not in texts.removed and row.whole not in texts.removed]
    return amended(corpus, warnings=tuple(warnings)), kept


def _by_file(corpus: Corpus) -> dict[str, list[Document]]:
    collections, files = {file.label: file for file in corpus.collections}, defaultdict(list)
    for document in corpus:
        if not isinstance(document.source, Unreadable):
            label = document.source.label
            files[(document.is_row and upload_of(label, collections)) or label].append(document)
    return files


def _excess(rows: Sequence[TextRow], texts: Texts) -> dict[str, str]:
    """If there are too many rows or messages, return the upload that has the most, with the reason."""
    counts = {"text": Counter[str](), "message": Counter[str]()}
    for row in rows:
        name = upload_of(row.files[0], texts.files) or row.file
        counts["text"][name] += 1
        counts["message"][name] += len(row.documents)
    for (noun, own), limit in zip(counts.items(), (MOST_TEXTS, MOST_MESSAGES), strict=True):
        if own.total() > limit:
            ((name, count),) = own.most_common(1)
            cause = f"It holds {counted(count, noun)}, and a case takes {limit:,} in all."
            return {name: Advice(cause, SPLIT_THE_CASE)}
    return {}


def _inspected(
    corpus: Corpus, rows: list[TextRow], reasons: dict[str, str]
) -> tuple[list[TextRow], tuple[Flaw, ...]]:
    """Give the rows their profiles. A text that proves unreadable goes to `reasons`."""
    while documents := tuple(d for row in rows for d in row.documents if d.source.label not in reasons):
        try:
            found = stylome.inspect(amended(corpus, documents=documents))
        except UnreadableFiles as error:
            reasons.update(error.problems)
            continue
        profiles = {d.source.label: own for d, own in zip(found.documents, found.profiles, strict=True)}
        read = [(row, tuple(d for d in row.documents if d.source.label in profiles)) for row in rows]
        return [
            replace(row, documents=own, profiles=tuple(profiles[d.source.label] for d in own))
            for row, own in read
            if own
        ], found.flaws
    return [], ()

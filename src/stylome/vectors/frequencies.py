"""Counting a corpus into a table of relative frequencies."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

import numpy as np

from stylome.advice import Option, Phrase, some
from stylome.arrays import Flags, Floats, Ints, bounds_of
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document, InMemory, Reading
from stylome.corpus.scan import scan
from stylome.errors import InputError
from stylome.runtime.context import running, warn
from stylome.runtime.loading import lazy
from stylome.text.counting import Counts
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.columns import Blocks, Columns, SparseFrequencies
from stylome.vectors.counting import count_batch, with_tags
from stylome.vectors.kinds import Kind, refuse_untagged
from stylome.vectors.list_language import listed_among
from stylome.vectors.masking import with_masks
from stylome.vectors.samples import Sampling
from stylome.vectors.store import CountStore, check_cells

_WHOLE_TEXTS = Sampling()
_MOST_SAMPLES = 500_000
_SPARSE_UNITS = ("punctuation", "sentence-lengths")  # a text of any length may well have none


@dataclass(frozen=True)
class FrequencyTable:
    """The relative frequency of each feature in each document.

    A table from a file has only the first three fields.
    """

    documents: tuple[Document, ...]
    features: tuple[str, ...]
    cells: Floats | SparseFrequencies
    """Gives the `frequencies` of a slice of rows."""
    kind_totals: Ints | None = None
    """How many features of each kind each document has, shape (n_documents, n_kinds)."""
    columns: Columns | None = None
    """What was counted."""
    words: Ints | None = None
    """How many words each document has, unless only its words or its characters were counted."""
    blocks: Blocks | None = None
    """The counts that a bootstrap resamples, if they were asked for."""

    @lazy
    def frequencies(self) -> Floats:
        """Per cent of all of a document's features of that kind, shape (n_documents, n_features)."""
        return self.cells[:]

    @property
    def kinds(self) -> tuple[Kind, ...]:
        return self.columns.kinds if self.columns else ()

    @property
    def totals(self) -> Ints | None:
        """How many features each document has, kept or not. A table from a file does not say."""
        return None if self.kind_totals is None else np.asarray(self.kind_totals.sum(axis=1))

    def counts(self) -> Floats:
        """Return the counts behind the frequencies. The table must have been counted from texts."""
        assert self.columns and self.kind_totals is not None
        return np.asarray(self.frequencies * self.kind_totals[:, self.columns.kind_ids] / 100)

    def frequencies_in(self, texts: Iterable[str | Document]) -> Floats:
        """Count this table's features in other texts, a row each. A text with no features gets zeros."""
        if self.columns is None:
            raise InputError(
                "A saved table does not say how it was counted.", "Give the texts themselves instead."
            )
        texts = list(texts)
        readings, untagged = with_tags(self.kinds, list(map(_reading, texts)))
        if any(untagged):
            refuse_untagged(self.kinds, [text.source.label for text in compress(_documents(texts), untagged)])
        counts = [
            kind.count(Vocabulary.of(Spans.of(self.columns.own_names(kind_id))).find, readings)
            for kind_id, kind in enumerate(self.kinds)
        ]
        return SparseFrequencies(counts, self.columns)[:]


@dataclass(frozen=True)
class WordList:
    """The features of a frequency table, without their frequencies."""

    features: tuple[str, ...]


def frequency_table(
    corpus: Corpus, choice: FeatureChoice, sampling: Sampling = _WHOLE_TEXTS, *, blocks: bool = False
) -> FrequencyTable:
    """Count a corpus, a row for each text or sample. With `blocks` it can be resampled."""
    kinds = with_masks(choice.kinds, corpus)
    with ExitStack() as stack:
        stores, block_stores = ([stack.enter_context(CountStore()) for _ in kinds] for _ in range(2))
        documents, words, block_sizes = _fill(corpus, kinds, sampling, stores, block_stores if blocks else [])
        totals = _totals(stores)
        kept = _rows_to_keep(documents, totals, kinds, choice.name)
        columns = _chosen(stores, kinds, choice)
        cells = SparseFrequencies([own.without_empty(kept) for own in _counts(stores, columns)], columns)
        in_blocks = None
        if blocks:
            counts = columns.dense(_counts(block_stores, columns))
            in_blocks = Blocks(counts, _totals(block_stores), bounds_of(block_sizes), columns).only(kept)
    rows, lengths = tuple(compress(documents, kept)), None if words is None else words[kept]
    return FrequencyTable(rows, columns.names, cells, totals[kept], columns, lengths, in_blocks)


def table_of_strings(texts: Sequence[str | Document], choice: FeatureChoice) -> FrequencyTable:
    """Count strings, such as excerpts of texts, without recording them as inputs of the run.

    A document may stand in place of a string, and brings its tags.
    """
    with running(hashes={}, client=None):
        return frequency_table(Corpus(_documents(texts)), choice)


def _documents(texts: Sequence[str | Document]) -> list[Document]:
    return [
        Document(
            f"piece {i}", None, "", InMemory(text, f"piece {i}") if isinstance(text, str) else text.source
        )
        for i, text in enumerate(texts, 1)
    ]


def _reading(text: str | Document) -> Reading:
    return Reading(text, "") if isinstance(text, str) else text.source.read()


def _fill(
    corpus: Corpus,
    kinds: Sequence[Kind],
    sampling: Sampling,
    stores: list[CountStore],
    block_stores: list[CountStore],
) -> tuple[list[Document], Ints | None, list[int]]:
    """Count into a store for each kind. Return each row's document, length in words and number of blocks."""
    texts: list[Document] = []
    untagged: list[bool] = []
    samples: list[int] = []
    words: list[int] = []
    block_sizes: list[int] = []
    work = partial(count_batch, kinds, sampling, bool(block_stores))
    for batch, (by_kind, lacking) in scan(corpus, work, "Counting"):
        texts += batch
        untagged += lacking
        samples += by_kind[0].samples
        words += by_kind[0].words
        block_sizes += by_kind[0].block_sizes
        for kind_id, counted in enumerate(by_kind):
            stores[kind_id].append(counted.features, counted.rows)
            if counted.blocks is not None:
                block_stores[kind_id].append(counted.features, counted.blocks)
        if sampling.size and stores[0].rows > _MOST_SAMPLES:
            raise InputError(
                f"That gives over {_MOST_SAMPLES:,} samples, the limit.",
                Phrase("Raise {}.", Option("sample")),
            )
    if any(untagged):
        refuse_untagged(kinds, [text.source.label for text in compress(texts, untagged)])
    documents = _named_samples(texts, samples, sampling.size) if sampling.size else texts
    return documents, None if len(kinds) == 1 and kinds[0].is_plain else np.array(words), block_sizes


def _totals(stores: Sequence[CountStore]) -> Ints:
    return np.column_stack([store.totals for store in stores])


def _counts(stores: Sequence[CountStore], columns: Columns) -> list[Counts]:
    check_cells(stores[0].rows, len(columns.names))
    return [store.only(columns.own_names(i)) for i, store in enumerate(stores)]


def _named_samples(texts: list[Document], samples: list[int], size: int) -> list[Document]:
    if short := [text.source.label for text, taken in zip(texts, samples, strict=True) if not taken]:
        raise InputError(
            f"These texts are shorter than one sample of {size:,} words: {some(short)}.",
            Phrase("Lower {}, or leave them out.", Option("sample")),
        )
    return [
        replace(text, name=f"{text.name}_{number}")
        for text, taken in zip(texts, samples, strict=True)
        for number in range(1, taken + 1)
    ]


def _rows_to_keep(documents: list[Document], totals: Ints, kinds: Sequence[Kind], features: str) -> Flags:
    """Refuse a text without features. A message of only an emoji is expected, and is left out."""
    kept: Flags = np.asarray(totals.any(axis=1))
    empty = list(compress(documents, ~kept))
    if all(kind.unit in _SPARSE_UNITS for kind in kinds):
        if not kept.any():
            raise InputError(
                f"These texts hold no {features}.", Phrase("Choose other {}.", Option("features"))
            )
        if empty:
            warn(f"These hold no {features}, and get frequencies of 0: {some([own.name for own in empty])}.")
        return np.ones(len(kept), bool)
    if short := [own.source.label for own in empty if not _is_talk(own) or len(empty) == len(documents)]:
        raise InputError(
            f"These texts are too short to hold any {features}: {some(short)}.",
            "Count shorter n-grams, or leave them out.",
        )
    if empty:
        warn(
            f"Left out, since they hold no {features}: {some([own.name for own in empty])}.",
            Phrase("To count them with their writer's other texts, add {}.", Option("join", "author")),
        )
    return kept


def _is_talk(document: Document) -> bool:
    return document.is_row or "sender" in document.metadata


def _chosen(stores: Sequence[CountStore], kinds: tuple[Kind, ...], choice: FeatureChoice) -> Columns:
    rankings = [_ranking(store, kind, choice) for store, kind in zip(stores, kinds, strict=True)]
    names = choice.from_rankings(rankings, whole=any(kind.listed for kind in kinds))
    kind_of = {name: kind_id for kind_id, ranking in enumerate(rankings) for name in ranking}
    return Columns(kinds, np.array([kind_of[name] for name in names]), tuple(names))


def _ranking(store: CountStore, kind: Kind, choice: FeatureChoice) -> list[str]:
    """Return the names of one kind's culled features in order of rank, as far as they may be needed."""
    # Words in the remainders that sampling drops are in the vocabulary, but in no row.
    present = store.sums > 0
    if choice.culling:
        present &= choice.survives_culling(store.rows_with(), store.rows)
    if kind.listed is None:
        among = np.flatnonzero(present)
        return choice.enough_of(lambda top: [kind.prefix + name for name in store.most_frequent(top, among)])
    found = listed_among(kind.listed, kind.name, store, present)
    return list(compress(kind.listed, found) if choice.culling else kind.listed)

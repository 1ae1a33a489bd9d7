"""Counting a corpus into a table of relative frequencies."""

from collections.abc import Iterable, Sequence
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
from stylome.text.counting import Counts, count, count_by, tally
from stylome.text.ngrams import NGrams
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.samples import FeatureSequence, Sampling, ngrams_by_word
from stylome.vectors.store import CountStore

_WHOLE_TEXTS = Sampling()
_MOST_SAMPLES = 500_000


@dataclass(frozen=True)
class Blocks:
    """The counts of a table's texts, block by block, to resample them without reading them again."""

    counts: Floats
    """The count of each feature in each block, shape (n_blocks, n_features)."""
    totals: Ints
    """The count of all features in each block, shape (n_blocks,)."""
    bounds: Ints
    """The blocks of text `i` are rows `bounds[i]` to `bounds[i + 1]`."""

    def resample(self, random: np.random.Generator, times: int) -> Floats:
        """Return `times` frequency tables, drawing each text from its own blocks with replacement."""
        tables = np.empty((times, len(self.bounds) - 1, self.counts.shape[1]))
        for text, (start, end) in enumerate(zip(self.bounds, self.bounds[1:], strict=False)):
            size = end - start
            drawn = random.integers(size, size=(times, size)) + size * np.arange(times)[:, None]
            weights = np.bincount(drawn.ravel(), minlength=times * size).reshape(times, size).astype(float)
            tables[:, text] = _per_cent(weights @ self.counts[start:end], weights @ self.totals[start:end])
        return tables


@dataclass(frozen=True)
class FrequencyTable:
    """The relative frequency of each feature in each document."""

    documents: tuple[Document, ...]
    features: tuple[str, ...]
    frequencies: Floats
    """Per cent of all of a document's features of that kind, shape (n_documents, n_features)."""
    totals: Ints | None = None
    """How many features of that kind each document has. A table from a file does not say."""
    ngrams: NGrams | None = None
    """What was counted. A table from a file does not say."""
    blocks: Blocks | None = None
    """The counts that a bootstrap resamples, if they were asked for."""

    def frequencies_in(self, texts: Iterable[str]) -> Floats:
        """Count this table's features in other texts, a row each. A text with no features gets zeros."""
        if self.ngrams is None:
            raise InputError(
                "A saved table does not say how it was counted.", "Give the texts themselves instead."
            )
        vocabulary = Vocabulary.of(Spans.of(list(self.features)))
        counts = count_by(vocabulary.find, self.ngrams, texts)
        return _per_cent(counts.dense(len(self.features)), counts.totals)


@dataclass(frozen=True)
class WordList:
    """The features of a frequency table, without their frequencies."""

    features: tuple[str, ...]


def frequency_table(
    corpus: Corpus, choice: FeatureChoice, sampling: Sampling = _WHOLE_TEXTS, *, blocks: bool = False
) -> FrequencyTable:
    """Count a corpus in one pass, a row for each text or sample. With `blocks` it can be resampled."""
    texts: list[Document] = []
    samples: list[int] = []
    block_sizes = [0]
    with CountStore() as store, CountStore() as block_store:
        for batch, counted in scan(corpus, partial(_count, choice.ngrams, sampling, blocks), "Counting"):
            texts += batch
            samples += counted.samples
            store.append(counted.features, counted.rows)
            if sampling.size and store.rows > _MOST_SAMPLES:
                raise InputError(
                    f"That gives over {_MOST_SAMPLES:,} samples, the limit.",
                    Phrase("Raise {}.", Option("sample")),
                )
            if counted.blocks is not None:
                block_store.append(counted.features, counted.blocks)
                block_sizes += counted.block_sizes
        documents = _named_samples(texts, samples, sampling.size) if sampling.size else texts
        _check_featureless(documents, store.totals, choice.name)
        names = _chosen(store, choice)
        frequencies = _per_cent(store.dense(names), store.totals)
        kept = (
            Blocks(block_store.dense(names), block_store.totals, np.cumsum(block_sizes)) if blocks else None
        )
        table = FrequencyTable(tuple(documents), tuple(names), frequencies, store.totals, choice.ngrams, kept)
        return table if store.totals.all() else _only(table, store.totals > 0)


def _only(table: FrequencyTable, rows: Flags) -> FrequencyTable:
    assert table.totals is not None
    if blocks := table.blocks:
        sizes = np.diff(blocks.bounds)
        own = np.repeat(rows, sizes)
        blocks = Blocks(blocks.counts[own], blocks.totals[own], bounds_of(sizes[rows]))
    documents = tuple(compress(table.documents, rows))
    return replace(
        table,
        documents=documents,
        frequencies=table.frequencies[rows],
        totals=table.totals[rows],
        blocks=blocks,
    )


def table_of_strings(texts: Sequence[str], choice: FeatureChoice) -> FrequencyTable:
    """Count strings, such as excerpts of texts, without recording them as inputs of the run."""
    documents = [
        Document(f"piece {i}", None, "", InMemory(text, f"piece {i}")) for i, text in enumerate(texts, 1)
    ]
    with running(hashes={}, client=None):
        return frequency_table(Corpus(documents), choice)


def _per_cent(counts: Floats, totals: Ints | Floats) -> Floats:
    """Turn counts into per cent. Overwrites `counts`, since the table may be most of the memory in use."""
    counts *= 100
    counts /= np.maximum(totals, 1)[:, None]
    return counts


@dataclass(frozen=True)
class _Counted:
    """The counts of one batch of texts."""

    features: Spans
    rows: Counts
    samples: list[int]
    """How many rows each text gave."""
    blocks: Counts | None = None
    block_sizes: tuple[int, ...] = ()
    """How many blocks each row has."""


def _count(ngrams: NGrams, sampling: Sampling, with_blocks: bool, readings: list[Reading]) -> _Counted:
    if not sampling.size and not with_blocks:
        return _Counted(*count(ngrams, (reading.text for reading in readings)), [1] * len(readings))
    vocabulary = Vocabulary(1 << 16)
    ordered = (ngrams_by_word(ngrams, reading.text) for reading in readings)
    samples = [sampling(FeatureSequence(vocabulary.add(spans), bounds)) for spans, bounds in ordered]
    rows = [sample for of_text in samples for sample in of_text]
    counted = _Counted(vocabulary.entries(), tally(row.numbers for row in rows), list(map(len, samples)))
    if not with_blocks:
        return counted
    blocks = [row.blocks() for row in rows]
    counts = tally(block for of_row in blocks for block in of_row)
    return replace(counted, blocks=counts, block_sizes=tuple(map(len, blocks)))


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


def _check_featureless(documents: list[Document], totals: Ints, features: str) -> None:
    """Refuse a text without features. A message of only an emoji is expected, and is left out."""
    empty = [documents[i] for i in np.flatnonzero(totals == 0)]
    files = [own for own in empty if not own.is_row and "sender" not in own.metadata]
    if short := [own.source.label for own in (empty if len(empty) == len(documents) else files)]:
        raise InputError(
            f"These texts are too short to hold any {features}: {some(short)}.",
            "Count shorter n-grams, or leave them out.",
        )
    if empty:
        warn(
            f"Left out, since they hold no {features}: {some([own.name for own in empty])}.",
            Phrase("To count them with their writer's other texts, add {}.", Option("join", "author"))
            if any(own.is_row for own in empty)
            else "",
        )


def _chosen(store: CountStore, choice: FeatureChoice) -> list[str]:
    # Words in the remainders that sampling drops are in the vocabulary, but in no row.
    present = store.sums > 0
    if choice.culling:
        present &= choice.survives_culling(store.rows_with(), store.rows)
    if choice.listed is None:
        return choice.from_ranking(partial(store.most_frequent, among=np.flatnonzero(present)))
    found = np.append(present, False)[store.vocabulary.find(Spans.of(choice.listed))]
    if not found.any():
        raise InputError(
            f"None of the words of {choice.name} is in enough of these texts.",
            Phrase("Use a list in their language, or {}.", Option("features", "words")),
        )
    return choice.among(
        [word for word, kept in zip(choice.listed, found, strict=True) if kept or not choice.culling]
    )

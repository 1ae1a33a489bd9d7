"""Count the words of a contrast's two subcorpora. Each work has the same weight, however long it is."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import compress

import numpy as np

from stylome.advice import Option, Phrase, some
from stylome.arrays import Floats, Ints
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document, Reading
from stylome.corpus.scan import scan
from stylome.errors import InputError
from stylome.measures.scaling import ratio
from stylome.runtime.context import warn
from stylome.text.counting import Counts, tally
from stylome.text.ngrams import NGrams
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.samples import FeatureSequence, ngrams_by_word
from stylome.vectors.store import CountStore

SEGMENT_WORDS = 2_000
LEAST_SHARE = 0.05  # of one side's segments: a rarer word would top the ratios by chance
_FEWEST_SEGMENTS = 10
_MAY_BE_TOO_SHORT = 0.1  # the share of texts that may drop out, so that one scrap does not set the length


@dataclass(frozen=True)
class Subcorpus:
    """The texts on one side of a contrast, with their word statistics."""

    documents: tuple[Document, ...]
    """The texts, including any that were too short to give a segment."""
    lengths: Ints
    """The length of each document in words, shape (n_documents,)."""
    segments: int
    """The number of whole segments in all the documents."""
    shares: Floats
    """The share of a work's segments that hold each word, averaged over the works, shape (n_words,)."""
    rates: Floats
    """Each word's relative frequency in a work, averaged over the works, shape (n_words,)."""
    size: float
    """The effective sample size of `rates` in words. For works of equal length it is their total length."""
    top_documents: Ints
    """For each word, the index of the document that contributes most to its rate."""

    def for_words(self, words: Ints) -> "Subcorpus":
        """Return the same subcorpus with the statistics of these words alone, in this order."""
        return replace(
            self, shares=self.shares[words], rates=self.rates[words], top_documents=self.top_documents[words]
        )


def count_subcorpora(
    corpora: tuple[Corpus, Corpus], choice: FeatureChoice, segment: int | None
) -> tuple[list[str], Subcorpus, Subcorpus, int]:
    """Return the words to compare, the two subcorpora, and the length of their segments.

    Without a `segment` length, texts that prove too short for the default are counted again with a shorter
    one.
    """
    size = segment or SEGMENT_WORDS
    with CountStore() as occurrences, CountStore() as segment_counts:
        counted = [
            _count_corpus(corpus, choice.ngrams, size, occurrences, segment_counts) for corpus in corpora
        ]
        if segment is None and (fitting := min(_fitting_size(lengths) for _, lengths in counted)) < size:
            return count_subcorpora(corpora, choice, fitting)
        a = _subcorpus(*counted[0], 0, size, occurrences, segment_counts)
        b = _subcorpus(*counted[1], len(a.documents), size, occurrences, segment_counts)
        usable = choice.survives_culling(occurrences.rows_with(), occurrences.rows)
        if choice.listed is None:
            among = np.flatnonzero(usable & (np.maximum(a.shares, b.shares) >= LEAST_SHARE))
            words = choice.among(occurrences.most_frequent(len(among), among))
        else:
            found = np.append(usable, False)[occurrences.vocabulary.find(Spans.of(choice.listed))]
            words = choice.among(list(compress(choice.listed, found)))
        numbers = occurrences.vocabulary.find(Spans.of(words))
    return words, a.for_words(numbers), b.for_words(numbers), size


def _count_corpus(
    corpus: Corpus, ngrams: NGrams, size: int, occurrences: CountStore, segment_counts: CountStore
) -> tuple[list[Document], Ints]:
    """Add a row for each text to both stores, and return the texts with their lengths."""
    documents: list[Document] = []
    lengths: list[int] = []
    for batch, (features, counts, held, words) in scan(corpus, partial(_count, ngrams, size), "Counting"):
        documents += batch
        lengths += words
        occurrences.append(features, counts)
        segment_counts.append(features, held)
    return documents, np.array(lengths)


def _count(ngrams: NGrams, size: int, readings: list[Reading]) -> tuple[Spans, Counts, Counts, list[int]]:
    """Return the words, their counts by text, the counts of segments that hold them, and text lengths."""
    vocabulary = Vocabulary(1 << 16)
    ordered = (ngrams_by_word(ngrams, reading.text) for reading in readings)
    texts = [FeatureSequence(vocabulary.add(spans), bounds) for spans, bounds in ordered]
    held = tally(tally(segment.numbers for segment in text.segments(size)).columns for text in texts)
    return vocabulary.entries(), tally(text.numbers for text in texts), held, [text.words for text in texts]


def _fitting_size(lengths: Ints) -> int:
    usual_least = np.quantile(lengths, _MAY_BE_TOO_SHORT, method="lower")
    shortest = int(lengths[lengths >= usual_least / 2].min())
    return max(1, min(shortest, int(lengths.sum()) // _FEWEST_SEGMENTS))


def _subcorpus(
    documents: list[Document],
    lengths: Ints,
    first: int,
    size: int,
    occurrences: CountStore,
    segment_counts: CountStore,
) -> Subcorpus:
    """Summarise the subcorpus whose rows begin at `first` in both stores."""
    segments = lengths // size
    if short := [document.name for document, count in zip(documents, segments, strict=True) if not count]:
        cause = f"shorter than one segment of {size:,} words: {some(short)}."
        if len(short) == len(documents):
            raise InputError(f"All texts of one side are {cause}", Phrase("Lower {}.", Option("segment")))
        warn(f"Left out as {cause}", Phrase("Lower {} to include them.", Option("segment")))
    rows = slice(first, first + len(documents))
    works = np.unique([document.work for document in documents], return_inverse=True)[1]
    by_segments = _work_weights(works, segments)
    totals = occurrences.totals[rows] * (segments > 0)
    by_words = _work_weights(works, totals)
    rates, top_documents = _weighted_sums(occurrences, rows, by_words)
    shares, _ = _weighted_sums(segment_counts, rows, by_segments)
    effective = 1 / (float(by_words**2 @ totals) or 1)
    return Subcorpus(tuple(documents), lengths, int(segments.sum()), shares, rates, effective, top_documents)


def _work_weights(works: Ints, sizes: Ints) -> Floats:
    """Weight each document's segments or words so that all works weigh the same and the total is 1."""
    of_work = np.bincount(works, sizes).astype(float)
    return ratio(1.0 * (sizes > 0), of_work[works] * np.count_nonzero(of_work))


def _weighted_sums(store: CountStore, rows: slice, weights: Floats) -> tuple[Floats, Ints]:
    """Return each feature's weighted sum over some rows, and the row that contributes most to it."""
    of_row = np.zeros(store.rows)
    of_row[rows] = weights
    sums, highest = np.zeros((2, len(store.vocabulary)))
    top_documents, at = np.zeros(len(store.vocabulary), np.int64), 0
    for batch in store.batches():
        row = at + batch.rows
        parts = batch.counts * of_row[row]
        np.add.at(sums, batch.columns, parts)
        np.maximum.at(highest, batch.columns, parts)
        leading = (parts > 0) & (parts == highest[batch.columns])
        top_documents[batch.columns[leading]] = row[leading] - rows.start
        at += len(batch)
    return sums, top_documents

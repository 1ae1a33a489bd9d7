"""Count the words of a contrast's two subcorpora. Each work has the same weight, however long it is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from typing import NamedTuple

import numpy as np

from stylome.advice import Option, Phrase, some
from stylome.arrays import Floats, Ints, numbered
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document, Reading
from stylome.corpus.scan import scan
from stylome.errors import InputError
from stylome.explore.segments import SEGMENT_WORDS, fitting_size, pools
from stylome.measures.scaling import ratio
from stylome.runtime.context import warn
from stylome.text.counting import Counts, tally
from stylome.text.tokeniser import Spans
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.counting import sequences, with_tags
from stylome.vectors.kinds import Kind, refuse_untagged
from stylome.vectors.list_language import listed_among
from stylome.vectors.masking import with_masks
from stylome.vectors.samples import FeatureSequence
from stylome.vectors.store import CountStore

LEAST_SHARE = 0.05  # of one side's segments: a rarer word would top the ratios by chance
_FULL_WORK_SEGMENTS, _FULL_WORK_SHARE = 10, 0.25
_BY_WORD = ("shares", "rates", "sizes", "top_documents")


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
    sizes: Floats
    """The effective sample size of each rate. For works of equal length it is their total length."""
    top_documents: Ints
    """For each word, the index of the document that contributes most to its rate."""

    def for_words(self, words: Ints) -> "Subcorpus":
        """Return the same subcorpus with the statistics of these words alone, in this order."""
        return replace(self, **{name: getattr(self, name)[words] for name in _BY_WORD})

    def followed_by(self, other: "Subcorpus") -> "Subcorpus":
        """Add the statistics of another kind of feature in the same texts."""
        return replace(self, **{name: np.r_[getattr(self, name), getattr(other, name)] for name in _BY_WORD})


class _Side(NamedTuple):
    """One side's texts, as they were counted."""

    documents: list[Document]
    lengths: Ints
    rows: slice
    """Their rows in both stores."""
    short: dict[int, FeatureSequence]
    """The texts that are shorter than a segment, by their index, in the stores' numbers."""


def count_subcorpora(
    corpora: tuple[Corpus, Corpus], choice: FeatureChoice, segment: int | None
) -> tuple[list[str], Subcorpus, Subcorpus, int]:
    """Return the features to compare, the two subcorpora, and the length of their segments."""
    first, *others = with_masks(choice.kinds, *corpora)
    ranking, a, b, segment = _count_kind(corpora, first, choice, segment)
    rankings = [ranking]
    for kind in others:
        ranking, more_a, more_b, _ = _count_kind(corpora, kind, choice, segment)
        rankings.append(ranking)
        a, b = a.followed_by(more_a), b.followed_by(more_b)
    place_of = {name: place for place, name in enumerate(name for own in rankings for name in own)}
    names = choice.from_rankings(rankings, whole=True)
    places = np.array([place_of[name] for name in names])
    return names, a.for_words(places), b.for_words(places), segment


def _count_kind(
    corpora: tuple[Corpus, Corpus], kind: Kind, choice: FeatureChoice, segment: int | None
) -> tuple[list[str], Subcorpus, Subcorpus, int]:
    """Count one kind of feature, and return those that can be compared in order of rank.

    Without a `segment` length, texts that prove too short for the default are counted again with a shorter
    one.
    """
    size = segment or SEGMENT_WORDS
    with CountStore() as occurrences, CountStore() as segment_counts:
        sides = [_count_side(corpus, kind, size, occurrences, segment_counts) for corpus in corpora]
        if segment is None and (fitting := fitting_size([side.lengths for side in sides])) < size:
            return _count_kind(corpora, kind, choice, fitting)
        a, b = (_subcorpus(side, size, occurrences, segment_counts) for side in sides)
        usable = choice.survives_culling(occurrences.rows_with(), occurrences.rows)
        if kind.listed is None:
            among = np.flatnonzero(usable & (np.maximum(a.shares, b.shares) >= LEAST_SHARE))
            names = occurrences.most_frequent(len(among), among)
        else:
            names = list(compress(kind.listed, listed_among(kind.listed, kind.name, occurrences, usable)))
        numbers = occurrences.vocabulary.find(Spans.of(names))
    return [kind.prefix + name for name in names], a.for_words(numbers), b.for_words(numbers), size


class _Batch(NamedTuple):
    features: Spans
    occurrences: Counts
    segment_counts: Counts
    """How many of each text's segments hold each feature."""
    lengths: list[int]
    short: dict[int, FeatureSequence]
    untagged: list[bool]


def _count_side(
    corpus: Corpus, kind: Kind, size: int, occurrences: CountStore, segment_counts: CountStore
) -> _Side:
    """Add a row for each text to both stores."""
    documents: list[Document] = []
    lengths: list[int] = []
    untagged: list[str] = []
    short, first = {}, occurrences.rows
    for texts, batch in scan(corpus, partial(_count, kind, size), "Counting"):
        occurrences.append(batch.features, batch.occurrences)
        segment_counts.append(batch.features, batch.segment_counts)
        numbers = occurrences.vocabulary.find(batch.features)
        for i, text in batch.short.items():
            short[len(documents) + i] = FeatureSequence(numbers[text.numbers], text.bounds)
        documents += texts
        lengths += batch.lengths
        untagged += [text.source.label for text in compress(texts, batch.untagged)]
    if untagged:
        refuse_untagged([kind], untagged)
    return _Side(documents, np.array(lengths), slice(first, occurrences.rows), short)


def _count(kind: Kind, size: int, readings: list[Reading]) -> _Batch:
    readings, untagged = with_tags([kind], readings)
    features, texts = sequences(kind, readings)
    short = {i: text for i, text in enumerate(texts) if text.words < size}
    nothing = np.zeros(0, np.int32)
    held = tally(nothing if i in short else _held(text, size) for i, text in enumerate(texts))
    lengths = [text.words for text in texts]
    return _Batch(features, tally(text.numbers for text in texts), held, lengths, short, untagged)


def _held(text: FeatureSequence, size: int) -> Ints:
    """Return the distinct features of each of a text's segments, one segment after another."""
    return tally(segment.numbers for segment in text.segments(size)).columns


def _subcorpus(side: _Side, size: int, occurrences: CountStore, segment_counts: CountStore) -> Subcorpus:
    """Summarise one side. A pool's segments are credited to its first text."""
    documents, lengths, rows, short = side
    segments, used = lengths // size, lengths >= size
    works = numbered([document.work for document in documents])
    pooled = pools(documents, lengths, size)
    for pool in pooled:
        works[pool], used[pool], segments[pool[0]] = works[pool[0]], True, lengths[pool].sum() // size
    _check_left_out(list(compress(documents, ~used & (lengths > 0))), bool(used.any()), size)
    weights = _work_weights(np.bincount(works, segments).astype(float))
    by_segments = _shared_out(weights, works, segments)
    totals = occurrences.totals[rows] * used
    by_words = _shared_out(weights, works, totals)
    rates, top_documents = _weighted_sums(occurrences, rows, by_words)
    shares, _ = _weighted_sums(segment_counts, rows, by_segments)
    for pool in pooled:
        np.add.at(shares, _held(FeatureSequence.joined([short[i] for i in pool]), size), by_segments[pool[0]])
    sizes = np.full(len(rates), 1 / (float(by_words**2 @ totals) or 1))
    return Subcorpus(tuple(documents), lengths, int(segments.sum()), shares, rates, sizes, top_documents)


def _check_left_out(documents: Sequence[Document], any_left: bool, size: int) -> None:
    names = some([document.name for document in documents])
    cause = f"shorter than one segment of {size:,} words{', even together' * (len(documents) > 1)}: {names}."
    if not any_left and not documents:
        raise InputError("The texts of one side have no words.", "Choose other texts.")
    if not any_left:
        raise InputError(f"All texts of one side are {cause}", Phrase("Lower {}.", Option("segment")))
    if documents:
        warn(f"Left out as {cause}", Phrase("Lower {} to include them.", Option("segment")))


def _work_weights(segments: Floats) -> Floats:
    """Weigh works alike, given their numbers of segments. The weights add up to 1.

    A work of a few segments beside much longer ones weighs less: its shares are 0 or 1 mostly by chance.
    """
    enough = min(_FULL_WORK_SEGMENTS, _FULL_WORK_SHARE * float(np.median(segments[segments > 0])))
    weights = np.minimum(segments / enough, 1)
    return np.asarray(weights / weights.sum())


def _shared_out(weights: Floats, works: Ints, sizes: Ints) -> Floats:
    """Return the weight of one segment or word in each document, given each work's weight."""
    return ratio(weights[works] * (sizes > 0), np.bincount(works, sizes).astype(float)[works])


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

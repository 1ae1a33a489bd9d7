"""Counting a batch of texts in each kind of feature: whole, in samples, and in blocks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from stylome.corpus.document import Reading
from stylome.text.counting import Counts, tally
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary
from stylome.vectors.kinds import Kind
from stylome.vectors.samples import FeatureSequence, Sampling, stretched


@dataclass(frozen=True)
class Counted:
    """The counts of one batch of texts in one kind of feature."""

    features: Spans
    rows: Counts
    samples: list[int]
    """How many rows each text gave."""
    words: list[int]
    """How many words each row has. It is empty if whole texts were counted in one plain kind."""
    blocks: Counts | None = None
    block_sizes: tuple[int, ...] = ()
    """How many blocks each row has."""


def count_batch(
    kinds: Sequence[Kind], sampling: Sampling, with_blocks: bool, readings: list[Reading]
) -> tuple[list[Counted], list[bool]]:
    """Return the counts in each kind, and whether each text lacks tags that are needed."""
    readings, untagged = with_tags(kinds, readings)
    if len(kinds) == 1 and kinds[0].is_plain and not sampling.size and not with_blocks:
        vocabulary = Vocabulary(1 << 16)
        rows = kinds[0].count(vocabulary.add, readings)
        return [Counted(vocabulary.entries(), rows, [1] * len(readings), [])], untagged
    counted, lengths = [], None
    for kind in kinds:
        features, texts = sequences(kind, readings, lengths)
        lengths = [text.words for text in texts]
        counted.append(_count_samples(features, list(map(sampling, texts)), with_blocks))
    return counted, untagged


def with_tags(kinds: Sequence[Kind], readings: list[Reading]) -> tuple[list[Reading], list[bool]]:
    """Return readings that collect their tags only once, and whether each lacks tags that are needed."""
    if not any(kind.needs_tags for kind in kinds):
        return readings, [False] * len(readings)
    readings = [replace(reading, tags=reading.tags and cache(reading.tags)) for reading in readings]
    return readings, [any(kind.is_missing_from(reading) for kind in kinds) for reading in readings]


def sequences(
    kind: Kind, readings: list[Reading], lengths: Sequence[int] | None = None
) -> tuple[Spans, list[FeatureSequence]]:
    """Return the distinct features, and each text as a sequence of their numbers.

    Kinds may differ a little on what a word is. Given the texts' `lengths` in words, the sequences keep to
    those, so that all the kinds of a sum give the same samples.
    """
    vocabulary = Vocabulary(1 << 16)
    texts = [
        FeatureSequence(vocabulary.add(spans), stretched(bounds, lengths[i]) if lengths else bounds)
        for i, (spans, bounds) in enumerate(map(kind.by_word, readings))
    ]
    return vocabulary.entries(), texts


def _count_samples(features: Spans, samples: list[list[FeatureSequence]], with_blocks: bool) -> Counted:
    rows = [sample for of_text in samples for sample in of_text]
    words = [row.words for row in rows]
    counted = Counted(features, tally(row.numbers for row in rows), list(map(len, samples)), words)
    if not with_blocks:
        return counted
    blocks = [row.blocks() for row in rows]
    counts = tally(block for of_row in blocks for block in of_row)
    return replace(counted, blocks=counts, block_sizes=tuple(map(len, blocks)))

"""The base of the views that count features, and how the reference says that counts should be weighed.

A count c becomes √c, corrected so that its expectation does not depend on the piece's length. Features
are scaled halfway to equal variance, and weigh less the more they crowd into a few works, as names do.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import ClassVar, Self

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.runtime.jit import kernel, summing_kernel
from stylome.runtime.loading import lazy
from stylome.style.sparse import Vectors
from stylome.style.views.contract import Arrays, View, require
from stylome.style.views.tokens import TokenBatch
from stylome.text.counting import Counts, spread
from stylome.text.normalised import NormalisedText
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary

Features = tuple[Spans, Ints]
"""The features of some pieces, and the bounds of each piece's among them."""
Finder = Callable[[TokenBatch], tuple[Ints, Ints]]
"""Gives the number of each occurrence of a feature, or -1, and the bounds of each piece's among them."""

_FEWEST_FEATURES = 30
_VARIANCE_FLOOR = 0.001
_CROWDING_POWER = 0.8
_MIXER, _PRIME = 48_271, 2**31 - 1
_DENSE_RATE = 0.25  # from so many occurrences a piece, a column is multiplied sooner dense than sparse
_COMMONEST, _COMMON = 300, 3_000
_LENGTH_POWER = 0.3  # cosines grow about this fast with a piece's length


@dataclass(frozen=True)
class CountedView(View[Counts]):
    """A subclass gives `extract`."""

    most_features: ClassVar[int] = 40_000

    features: Vocabulary
    """The features that it keeps, those in the most pieces first."""
    rates: Floats
    """Each feature's expected count in a piece of the usual size."""
    weights: Floats
    means: Floats
    usual_size: float
    """How many features a reference piece has on average."""
    counts: Counts
    """The counts of the pieces that it was fitted on."""

    @classmethod
    @abstractmethod
    def extract(cls, batch: TokenBatch) -> Features:
        """Return every occurrence of a feature in the batch."""

    @classmethod
    def finder(cls, features: Vocabulary) -> Finder:
        """Return a function that looks up what `extract` gives."""
        return partial(_found, cls.extract, features)

    @classmethod
    def count(cls, batch: TokenBatch, numbering: Callable[[Spans], Ints]) -> Counts:
        """Return a row for each piece. `numbering` is a vocabulary's `add` or `find`."""
        features, bounds = cls.extract(batch)
        return Counts.of(numbering(features), bounds)

    @classmethod
    def fit(cls, pieces: Sequence[NormalisedText], work_ids: Ints, function_words: Vocabulary) -> Self:
        everything = Vocabulary(1 << 16)
        batches = TokenBatch.batches(pieces, function_words)
        parts = [cls.count(batch, everything.add).narrowed() for batch in batches]
        features, in_works = _select_features(parts, everything, work_ids, cls.most_features)
        totals = sum(
            (np.bincount(p.columns, p.counts, len(features)) for p in parts), np.zeros(len(features))
        )
        usual_size = max(sum(int(part.totals.sum()) for part in parts) / len(pieces), 1.0)
        plain = cls(features, totals / len(pieces), np.ones(len(features)), np.zeros(0), usual_size, parts[0])
        means, variances = plain._moments(parts)
        works = len(np.unique(work_ids))
        evenness = (in_works + 1) / (works * -np.expm1(-totals / works) + 1)
        weights = (np.abs(variances) + _VARIANCE_FLOOR) ** -0.25 * np.minimum(evenness, 1) ** _CROWDING_POWER
        return replace(plain, weights=weights, means=means * weights, counts=Counts.stacked(parts))

    def _moments(self, parts: Sequence[Counts]) -> tuple[Floats, Floats]:
        """Return the mean and the variance of each feature's values."""
        sums, pieces = np.zeros((2, len(self.features))), sum(map(len, parts))
        for part in parts:
            values, columns = self._values(part.widened()).astype(float), part.columns.astype(np.intp)
            sums[0] += np.bincount(columns, values, sums.shape[1])
            sums[1] += np.bincount(columns, values * values, sums.shape[1])
        means, squares = sums / pieces
        return means, squares - means**2

    @lazy
    def _find(self) -> Finder:
        return self.finder(self.features)

    def transform(self, batch: TokenBatch) -> Counts:
        return Counts.of(*self._find(batch))

    def stack(self, parts: Sequence[Counts]) -> Counts:
        return Counts.stacked(parts)

    def sizes(self, rows: Counts) -> Floats:
        """Return each piece's size, where the usual one is 1."""
        return np.maximum(rows.totals, 1) / self.usual_size

    def _values(self, rows: Counts) -> Floats:
        values = np.empty(len(rows.counts), np.float32)
        _weigh(rows.row_starts, rows.columns, rows.counts, self.sizes(rows), self.rates, self.weights, values)
        return values

    def vectors(self, rows: Counts) -> Vectors:
        return Vectors.unit(rows, self._values(rows), self.means, int((self.rates > _DENSE_RATE).sum()))

    def reference_rows(self, pieces: slice) -> Counts:
        return self.counts[pieces].widened()

    def __len__(self) -> int:
        return len(self.counts)

    def coverage(self, rows: Counts, nearest: Floats) -> dict[str, Floats]:
        """Add the commonest features present, and the Bhattacharyya affinity, each over its expectation."""
        rates, sizes = self.rates[:_COMMON].astype(np.float32), self.sizes(rows).astype(np.float32)
        present, affinity = np.empty((2, len(rows)))
        _affinity(rows.row_starts, rows.columns, rows.counts, rates, sizes, present, affinity)
        expected = np.maximum(-np.expm1(-sizes[:, None] * rates[:_COMMONEST]).sum(axis=1), 1)
        return {
            "present": present / expected,
            "affinity": affinity,
            "nearest": nearest / sizes**_LENGTH_POWER,
        }

    def arrays(self) -> Arrays:
        counts = self.counts
        # Counts lie in the order of first occurrence, which would give away much of a text's wording.
        order = np.argsort(counts.rows * np.int64(len(self.features)) + counts.columns)
        return {
            **self.features.entries()._asdict(),
            **{name: np.asarray(getattr(self, name)) for name in ("rates", "weights", "means", "usual_size")},
            **vars(counts),
            "counts": counts.counts[order],
            "columns": counts.columns[order].astype(np.uint16),
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        features = vocabulary_from(arrays)
        rates, weights, means = (arrays[name].astype(float) for name in ("rates", "weights", "means"))
        cells, columns = (arrays[name].astype(np.int32) for name in ("counts", "columns"))
        counts = Counts(cells, columns, arrays["row_starts"].astype(np.int64), arrays["totals"])
        require(rates.shape == weights.shape == means.shape == (len(features),) and len(features) < 1 << 16)
        require(counts.row_starts.shape == (len(counts) + 1,) and (np.diff(counts.row_starts) >= 0).all())
        require(counts.row_starts[0] == 0 and cells.shape == columns.shape == (counts.row_starts[-1],))
        require(((columns >= 0) & (columns < len(features))).all() and (cells > 0).all())
        require((rates > 0).all() and (weights > 0).all() and float(arrays["usual_size"]) >= 1)
        return cls(features, rates, weights, means, float(arrays["usual_size"]), counts)


def _found(
    extract: Callable[[TokenBatch], Features], vocabulary: Vocabulary, batch: TokenBatch
) -> tuple[Ints, Ints]:
    features, bounds = extract(batch)
    return vocabulary.find(features), bounds


def vocabulary_from(arrays: Arrays) -> Vocabulary:
    """Return the vocabulary whose entries a model file holds."""
    starts, ends = arrays["starts"].astype(np.int32), arrays["ends"].astype(np.int32)
    require(((starts >= 0) & (starts < ends) & (ends <= len(arrays["codes"]))).all())
    return Vocabulary.of(Spans(arrays["codes"].astype(np.uint32), starts, ends))


def _select_features(
    parts: list[Counts], everything: Vocabulary, work_ids: Ints, most: int
) -> tuple[Vocabulary, Ints]:
    """Return the features in the most pieces, and how many works hold each. Renumbers `parts` to match."""
    in_pieces, in_works = spread(parts, work_ids, len(everything))
    kept = np.argsort(-in_pieces, kind="stable")[: min(most, np.count_nonzero(in_pieces >= 2))]
    if len(kept) < _FEWEST_FEATURES:  # as in unpunctuated text, where such a view would only measure length
        kept = kept[:0]
    # Ties left in order of first occurrence would spell out the texts in a model file.
    kept = kept[np.lexsort((_spelling_keys(everything.entries(kept)), -in_pieces[kept]))]
    new_columns = np.full(len(everything), -1, np.int32)
    new_columns[kept] = np.arange(len(kept))
    for i, part in enumerate(parts):  # one by one, or both versions of all would be in memory
        parts[i] = part.renumbered(new_columns).narrowed()
    return Vocabulary.of(everything.entries(kept)), in_works[kept]


def _spelling_keys(features: Spans) -> Ints:
    """Return a number for each feature that depends on its symbols alone."""
    sums = np.r_[0, np.cumsum((features.codes.astype(np.int64) + 1) ** 2 * _MIXER % _PRIME)]
    return np.asarray(sums[features.ends] - sums[features.starts])


@kernel
def _weigh(
    row_starts: Ints,
    columns: Ints,
    counts: Ints,
    sizes: Floats,
    rates: Floats,
    weights: Floats,
    values: Floats,
) -> None:
    for row, size in enumerate(sizes):
        for i in range(np.uint64(row_starts[row]), np.uint64(row_starts[row + 1])):
            column = np.uint64(columns[i])
            # For a Poisson count with mean m, √c has a mean near m / √(1 + m).
            correction = (1 + rates[column] * size) / ((1 + rates[column]) * size * size)
            values[i] = np.sqrt(counts[i] * correction) * weights[column]


@summing_kernel
def _affinity(
    row_starts: Ints, columns: Ints, counts: Ints, rates: Floats, sizes: Floats, present: Floats, out: Floats
) -> None:
    for row, size in enumerate(sizes):
        commonest, found, expected = 0, np.float32(0), np.float32(0)
        for i in range(np.uint64(row_starts[row]), np.uint64(row_starts[row + 1])):
            rate = rates[np.uint64(min(columns[i], len(rates) - 1))]
            found += np.sqrt(np.float32(counts[i] * (columns[i] < len(rates))) * rate)
            commonest += columns[i] < _COMMONEST
        for k in range(len(rates)):
            expected += size * rates[k] * np.sqrt(rates[k] / (np.float32(1) + size * rates[k]))
        present[row], out[row] = commonest, found / max(expected, np.float32(1))

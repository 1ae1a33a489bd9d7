"""One view's features, and how the reference says that their counts should be weighed.

A count c becomes √c, corrected so that its expectation does not depend on the piece's length. Features
are scaled halfway to equal variance, and weigh less the more they crowd into a few works, as names do.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.runtime.jit import kernel
from stylome.style.sparse import Vectors
from stylome.style.views.tokens import Masked, count_features
from stylome.text.counting import Counts, spread
from stylome.text.normalised import NormalisedText
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary

_MOST_FEATURES = 40_000
_FEWEST_FEATURES = 30
_VARIANCE_FLOOR = 0.001
_CROWDING_POWER = 0.8
_MIXER, _PRIME = 48_271, 2**31 - 1
_DENSE_RATE = 0.25  # from so many occurrences a piece, a column is multiplied sooner dense than sparse


@dataclass(frozen=True)
class Axes:
    features: Vocabulary
    """The most widespread first."""
    rates: Floats
    """The expected count in a piece of the usual size."""
    weights: Floats
    means: Floats
    usual_size: float

    def sizes(self, counts: Counts) -> Floats:
        """Each piece's size, where the usual one is 1."""
        return np.maximum(counts.totals, 1) / self.usual_size

    def values(self, counts: Counts) -> Floats:
        values = np.empty(len(counts.counts), np.float32)
        cells = counts.row_starts, counts.columns, counts.counts
        _weigh(*cells, self.sizes(counts), self.rates, self.weights, values)
        return values

    def vectors(self, counts: Counts) -> Vectors:
        return Vectors.unit(counts, self.values(counts), self.means, int((self.rates > _DENSE_RATE).sum()))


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


def fit_axes(
    pieces: Sequence[NormalisedText], works: Ints, widespread: Vocabulary, view: str
) -> tuple[Axes, Counts]:
    """With the pieces' counts, `narrowed`."""
    features, in_works, parts = _chosen_features(pieces, works, widespread, view)
    totals = sum((np.bincount(p.columns, p.counts, len(features)) for p in parts), np.zeros(len(features)))
    usual_size = max(sum(int(part.totals.sum()) for part in parts) / len(pieces), 1.0)
    unweighted = Axes(features, totals / len(pieces), np.ones(len(features)), np.zeros(0), usual_size)
    means, variances = _moments(unweighted, parts)
    work_count = len(np.unique(works))
    evenness = (in_works + 1) / (work_count * -np.expm1(-totals / work_count) + 1)
    weights = (np.abs(variances) + _VARIANCE_FLOOR) ** -0.25 * np.minimum(evenness, 1) ** _CROWDING_POWER
    return replace(unweighted, weights=weights, means=means * weights), Counts.stacked(parts)


def _chosen_features(
    pieces: Sequence[NormalisedText], works: Ints, widespread: Vocabulary, view: str
) -> tuple[Vocabulary, Ints, list[Counts]]:
    """The features in the most pieces, the number of works that hold each, and the pieces' counts."""
    everything = Vocabulary(1 << 16)
    parts = [
        count_features(text, view, everything.add).narrowed() for text in Masked.batches(pieces, widespread)
    ]
    in_pieces, in_works = spread(parts, works, len(everything))
    kept = np.argsort(-in_pieces, kind="stable")[: min(_MOST_FEATURES, np.count_nonzero(in_pieces >= 2))]
    if len(kept) < _FEWEST_FEATURES:  # as in unpunctuated text, where such a view would only measure length
        kept = kept[:0]
    # Ties left in order of first occurrence would spell out the texts in a model file.
    kept = kept[np.lexsort((_spelling_keys(everything.entries(kept)), -in_pieces[kept]))]
    new_columns = np.full(len(everything), -1, np.int32)
    new_columns[kept] = np.arange(len(kept))
    for i, part in enumerate(parts):  # one by one, or both versions of all would be in memory
        parts[i] = part.renumbered(new_columns).narrowed()
    return Vocabulary.of(everything.entries(kept)), in_works[kept], parts


def _spelling_keys(features: Spans) -> Ints:
    """A number for each feature that depends on its symbols alone."""
    sums = np.r_[0, np.cumsum((features.codes.astype(np.int64) + 1) ** 2 * _MIXER % _PRIME)]
    return np.asarray(sums[features.ends] - sums[features.starts])


def _moments(axes: Axes, parts: Sequence[Counts]) -> tuple[Floats, Floats]:
    """The mean and the variance of each feature's values."""
    sums, pieces = np.zeros((2, len(axes.features))), sum(map(len, parts))
    for part in parts:
        values, columns = axes.values(part.widened()).astype(float), part.columns.astype(np.intp)
        sums[0] += np.bincount(columns, values, sums.shape[1])
        sums[1] += np.bincount(columns, values * values, sums.shape[1])
    means, squares = sums / pieces
    return means, squares - means**2

"""The style space: pieces of text as centred unit vectors, one in each view, fitted on reference pieces.

A count c becomes √c, corrected so that its expectation does not depend on the piece's length. Features
are scaled halfway to equal variance, and weigh less the more they crowd into a few works, as names do.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.runtime.executor import threaded_map
from stylome.runtime.jit import kernel
from stylome.text.counting import Counts, tally
from stylome.text.prose import Prose
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary
from stylome.vectors.sparse import Rows
from stylome.vectors.views import VIEWS, Masked, widespread_tokens

PIECE_WORDS = 330
_MOST_FEATURES = 40_000
_FEWEST_FEATURES = 30
_VARIANCE_FLOOR = 0.001
_CROWDING_POWER = 0.8
_MIXER, _PRIME = 48_271, 2**31 - 1
_NORM_FLOOR = 3.0  # so that a view with next to nothing in it finds nothing alike

BLEND = {"characters": 0.32, "words": 0.36, "grammar": 0.2, "rhythm": 0.09, "punctuation": 0.03}
"""Each view's share where one similarity is needed. They were fitted on attribution in six languages."""


def blended(by_view: Floats) -> Floats:
    """An array whose first axis is the views, summed over them by their shares."""
    return np.tensordot(np.array([BLEND[view] for view in VIEWS], np.float32), by_view, 1)


@dataclass(frozen=True)
class Vectors:
    """Pieces in one view. The sparse columns are centred in the products, or they would fill up."""

    rows: Rows
    offsets: Floats
    """Over those columns: each row times the mean, less half the mean's square."""
    norms: Floats

    def cosines(self, other: "Vectors", products: Floats) -> None:
        """Fills `products`."""
        self.rows.products(other.rows, products)
        products -= self.offsets[:, None]
        products -= other.offsets
        products /= self.norms[:, None]
        products /= other.norms


@dataclass(frozen=True)
class Axes:
    """One view's features, with what the reference says of each."""

    features: Vocabulary
    rates: Floats
    """The expected count in a piece of the usual size."""
    weights: Floats
    means: Floats
    usual_size: float

    def counts(self, view: str, texts: Sequence[Masked]) -> Counts:
        return tally(self.features.find(VIEWS[view](text)) for text in texts)

    def vectors(self, counts: Counts) -> Vectors:
        sizes = np.maximum(counts.totals, 1) / self.usual_size
        values, rows = np.empty(len(counts.counts), np.float32), counts.rows
        by_mean, squares = np.zeros((2, len(counts)))
        _weigh(
            rows,
            counts.columns,
            counts.counts,
            sizes,
            self.rates,
            self.weights,
            self.means,
            values,
            by_mean,
            squares,
        )
        norms = np.sqrt(np.abs(squares - 2 * by_mean + self.means @ self.means) + _NORM_FLOOR)
        matrix = Rows.of(rows, counts.columns, values, (len(counts), len(self.features)))
        # The dense columns are centred here, where their large means cost no precision.
        head, tail = np.split(self.means, [matrix.head.shape[1]])
        offsets = by_mean - matrix.head @ head - tail @ tail / 2
        np.subtract(matrix.head, head, out=matrix.head, casting="same_kind")
        return Vectors(matrix, offsets.astype(np.float32), norms.astype(np.float32))


@kernel
def _weigh(
    rows: Ints,
    columns: Ints,
    counts: Ints,
    sizes: Floats,
    rates: Floats,
    weights: Floats,
    means: Floats,
    values: Floats,
    by_mean: Floats,
    squares: Floats,
) -> None:
    for i in range(len(rows)):
        row, column = rows[i], columns[i]
        # For a Poisson count with mean m, √c has a mean near m / √(1 + m).
        correction = (1 + rates[column] * sizes[row]) / (1 + rates[column])
        value = np.sqrt(counts[i] * correction) / sizes[row] * weights[column]
        values[i] = value
        by_mean[row] += value * means[column]
        squares[row] += value * value


def _spelling_keys(features: Spans) -> Ints:
    """A number for each feature that depends on its symbols alone."""
    sums = np.r_[0, np.cumsum((features.codes.astype(np.int64) + 1) ** 2 * _MIXER % _PRIME)]
    return np.asarray(sums[features.ends] - sums[features.starts])


def _fit_view(texts: Sequence[Masked], works: Ints, view: str) -> tuple[Axes, Counts]:
    everything = Vocabulary(1 << 16)
    counts = tally(everything.add(VIEWS[view](text)) for text in texts)
    in_pieces, in_works = counts.spread(works, len(everything))
    kept = np.argsort(-in_pieces, kind="stable")[: min(_MOST_FEATURES, np.count_nonzero(in_pieces >= 2))]
    if len(kept) < _FEWEST_FEATURES:  # as in unpunctuated text, where such a view would only measure length
        kept = kept[:0]
    # Ties left in order of first occurrence would spell out the texts in a model file.
    kept = kept[np.lexsort((_spelling_keys(everything.entries(kept)), -in_pieces[kept]))]
    counts = counts.of_columns(kept, len(everything))
    usual_size = max(float(counts.totals.mean()), 1.0)
    totals = np.bincount(counts.columns, counts.counts, len(kept))
    rates, ones = totals / len(texts), np.ones(len(kept))

    values, sizes = np.empty(len(counts.counts), np.float32), np.maximum(counts.totals, 1) / usual_size
    _weigh(
        counts.rows,
        counts.columns,
        counts.counts,
        sizes,
        rates,
        ones,
        ones,
        values,
        *np.zeros((2, len(texts))),
    )
    means = np.bincount(counts.columns, values, len(kept)) / len(texts)
    variances = np.bincount(counts.columns, values * values, len(kept)) / len(texts) - means**2
    work_count = len(np.unique(works))
    evenness = (in_works[kept] + 1) / (work_count * -np.expm1(-totals / work_count) + 1)
    weights = (np.abs(variances) + _VARIANCE_FLOOR) ** -0.25 * np.minimum(evenness, 1) ** _CROWDING_POWER
    return Axes(Vocabulary.of(everything.entries(kept)), rates, weights, means * weights, usual_size), counts


@dataclass(frozen=True)
class Placed:
    """Pieces in every view."""

    views: Mapping[str, Vectors]
    counts: Mapping[str, Counts]

    def __len__(self) -> int:
        return len(next(iter(self.views.values())).rows)

    def cosines(self, other: "Placed") -> Floats:
        """Views by these pieces by the other's."""
        cosines = np.empty((len(VIEWS), len(self), len(other)), np.float32)
        threaded_map(
            lambda pair: self.views[pair[0]].cosines(other.views[pair[0]], pair[1]),
            list(zip(VIEWS, cosines, strict=True)),
        )
        return cosines


@dataclass(frozen=True)
class StyleSpace:
    widespread: Vocabulary
    axes: Mapping[str, Axes]
    counts: Mapping[str, Counts]
    """Of the pieces that it was fitted on."""

    @classmethod
    def fit(cls, pieces: Sequence[Prose], works: Ints) -> "StyleSpace":
        """`works` numbers each piece's work, from 0. The pieces of one work are neighbours."""
        widespread = widespread_tokens(pieces, works)
        texts = [Masked.of(piece, widespread) for piece in pieces]
        axes, counts = zip(*threaded_map(partial(_fit_view, texts, works), list(VIEWS)), strict=True)
        return cls(widespread, dict(zip(VIEWS, axes, strict=True)), dict(zip(VIEWS, counts, strict=True)))

    def own_pieces(self) -> Placed:
        vectors = threaded_map(lambda view: self.axes[view].vectors(self.counts[view]), list(VIEWS))
        return Placed(dict(zip(VIEWS, vectors, strict=True)), self.counts)

    def place(self, pieces: Sequence[Prose]) -> Placed:
        texts = [Masked.of(piece, self.widespread) for piece in pieces]
        counts = {view: axes.counts(view, texts) for view, axes in self.axes.items()}
        return Placed({view: axes.vectors(counts[view]) for view, axes in self.axes.items()}, counts)

"""The encoder's forward pass. `training/fit_encoder.py` trains it, and writes its weights.

Weighted roots of the counts go through a sparse linear layer and one residual layer, to a vector of length 1.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylome.arrays import Floats, Ints, bounds_of, unit
from stylome.fitted import fitted_file
from stylome.runtime.jit import kernel, summing_kernel
from stylome.style.encoder.features import FAMILIES, FeatureSet
from stylome.style.views.counted import vocabulary_from
from stylome.style.views.tokens import TokenBatch
from stylome.text.counting import Counts
from stylome.text.normalised import NormalisedText, spread_pieces

PIECE_WORDS = 600
"""A longer text is the mean of its pieces, since the encoder learnt from none much longer."""
SHORTEST_WORDS, USUAL_WORDS = 50, 300
LEVELS = 15
"""The first layer's weights are whole numbers from -7 to 7, times a scale for each feature."""
_MOST_PIECES = 200
_LOW_ZERO, _BYTE_ZERO = np.float32(LEVELS // 2), np.float32(17 * (LEVELS // 2))  # a weight of 0, as packed


@dataclass(frozen=True)
class Encoder:
    features: FeatureSet
    packed: NDArray[np.uint8]
    """The first layer, shape (n_features, n_dimensions / 2). A byte's high half is a weight in the first
    half of the dimensions, and its low half one in the second, each counted from the lowest of the `LEVELS`.
    """
    weights: Mapping[str, Floats]
    """All other parameters, by name."""

    @property
    def dimensions(self) -> int:
        return 2 * int(self.packed.shape[1])

    def embed(self, texts: Sequence[NormalisedText]) -> Floats:
        """Return a vector of length 1 for each text, shape (n_texts, n_dimensions)."""
        if not texts:
            return np.zeros((0, self.dimensions), np.float32)
        cut = [spread_pieces(text, PIECE_WORDS, _MOST_PIECES) for text in texts]
        batches = TokenBatch.batches([piece for own in cut for piece in own], self.features.function_words)
        vectors = np.vstack([self.forward(self.features.counts(batch), batch.words) for batch in batches])
        return unit(np.add.reduceat(vectors, bounds_of(list(map(len, cut)))[:-1]))

    def forward(self, families: Sequence[Counts], words: Ints) -> Floats:
        """Return a vector of length 1 for each piece, from its `FeatureSet.counts` and its length."""
        own = self.weights
        sums, squares = np.zeros((len(words), self.dimensions), np.float32), np.zeros(len(words), np.float32)
        for counts in families:
            cells = counts.row_starts, counts.columns, counts.counts
            _project(*cells, own["idf"], own["scales"], self.packed, sums, squares)
        by_bytes, by_lows = np.hsplit(sums, 2)
        by_bytes[:] = (by_bytes - by_lows) / 16
        hidden = sums / np.sqrt(squares + 1e-9)[:, None] + length_terms(words) @ own["length"]
        centred = hidden - hidden.mean(axis=1, keepdims=True)
        inner = centred / np.sqrt(centred.var(axis=1, keepdims=True) + 1e-5) @ own["up"] + own["up bias"]
        return unit(hidden + _gelu(inner) @ own["down"] + own["down bias"])


def length_terms(words: Ints) -> Floats:
    """Return what the network is told of each piece's length, shape (n_pieces, 3)."""
    size = np.log(np.clip(words, SHORTEST_WORDS, 1.5 * PIECE_WORDS) / USUAL_WORDS)
    return np.column_stack([size, size**2, np.ones(len(size))]).astype(np.float32)


def _gelu(x: Floats) -> Floats:
    return np.asarray(x / 2 * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x * x * x))))


def encoder() -> Encoder:
    """Return the encoder that ships with stylome."""
    return _loaded(fitted_file("encoder.npz"))


@cache
def _loaded(path: Path) -> Encoder:
    with np.load(path) as file:
        arrays: dict[str, Any] = dict(file)
    words, *families = (
        vocabulary_from({part: arrays.pop(f"{name} {part}") for part in ("codes", "starts", "ends")})
        for name in ("function words", *FAMILIES)
    )
    packed = arrays.pop("table")
    weights = {name: array.astype(np.float32) for name, array in arrays.items()}
    return Encoder(FeatureSet(words, dict(zip(FAMILIES, families, strict=True))), packed, weights)


@summing_kernel
def _project(
    row_starts: Ints,
    columns: Ints,
    counts: Ints,
    idf: Floats,
    scales: Floats,
    packed: NDArray[np.uint8],
    sums: Floats,
    squares: Floats,
) -> None:
    """Sum whole bytes in the first half of `sums`, which saves a step, and their low halves in the rest."""
    half = np.uint64(packed.shape[1])
    for row in range(len(sums)):
        last = row_starts[row + 1] - 1
        # Four features in one pass, since the sums take as long to fetch and store as a row does.
        for i in range(row_starts[row], last + 1, 4):
            a, s = _feature(columns, counts, idf, i, last)
            b, t = _feature(columns, counts, idf, i + 1, last)
            c, u = _feature(columns, counts, idf, i + 2, last)
            d, v = _feature(columns, counts, idf, i + 3, last)
            squares[row] += s * s + t * t + u * u + v * v
            s, t, u, v = s * scales[a], t * scales[b], u * scales[c], v * scales[d]
            low_zero, zero = _LOW_ZERO * (s + t + u + v), _BYTE_ZERO * (s + t + u + v)
            for k in range(half):
                w, x, y, z = packed[a, k], packed[b, k], packed[c, k], packed[d, k]
                sums[row, k] += s * w + t * x + u * y + v * z - zero
                sums[row, half + k] += s * _low(w) + t * _low(x) + u * _low(y) + v * _low(z) - low_zero


@kernel
def _feature(columns: Ints, counts: Ints, idf: Floats, i: int, last: int) -> tuple[np.uint64, np.float32]:
    """Return a cell's column and weighted root, which past the row's `last` cell is 0."""
    cell = np.uint64(min(i, last))
    column = np.uint64(columns[cell])
    return column, np.sqrt(np.float32(counts[cell] * (i <= last))) * idf[column]


@kernel
def _low(byte: np.uint8) -> np.float32:
    return np.float32(np.int32(byte & 15))

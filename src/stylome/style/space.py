"""The style space: pieces of text as centred unit vectors, one in each view, fitted on reference pieces."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.runtime.executor import threaded_map
from stylome.runtime.loading import lazy
from stylome.style.sparse import Index, Vectors
from stylome.style.views.counted import Axes, fit_axes
from stylome.style.views.tokens import VIEWS, Masked, count_features, widespread_tokens
from stylome.text.counting import Counts
from stylome.text.normalised import NormalisedText
from stylome.text.vocabulary import Vocabulary

R = TypeVar("R")

PIECE_WORDS = 330
_BLOCK_PIECES = 128

BLEND = {"characters": 0.32, "words": 0.36, "grammar": 0.2, "rhythm": 0.09, "punctuation": 0.03}
"""Each view's share where one similarity is needed. They were fitted on attribution in six languages."""


def blended(by_view: Floats) -> Floats:
    """An array whose first axis is the views, summed over them by their shares."""
    return np.tensordot(np.array([BLEND[view] for view in VIEWS], np.float32), by_view, 1)


def products(vectors: Sequence[Vectors], indexes: Sequence[Index]) -> Floats:
    """Views by these vectors by the indexed ones. Of unit vectors, these are the cosines."""
    out = np.empty((len(vectors), len(vectors[0]), len(indexes[0])), np.float32)
    threaded_map(lambda view: indexes[view].products(vectors[view], out[view]), range(len(out)))
    return out


@dataclass(frozen=True)
class Placed:
    """Pieces in each of the views."""

    counts: Sequence[Counts]
    vectors: Sequence[Vectors]


@dataclass(frozen=True)
class StyleSpace:
    widespread: Vocabulary
    axes: Mapping[str, Axes]
    counts: Mapping[str, Counts]
    """Of the pieces that it was fitted on."""

    @classmethod
    def fit(cls, pieces: Sequence[NormalisedText], works: Ints) -> "StyleSpace":
        """`works` numbers each piece's work, from 0. The pieces of one work are neighbours."""
        widespread = widespread_tokens(pieces, works)
        axes, counts = zip(
            *threaded_map(partial(fit_axes, pieces, works, widespread), list(VIEWS)), strict=True
        )
        return cls(widespread, dict(zip(VIEWS, axes, strict=True)), dict(zip(VIEWS, counts, strict=True)))

    def __len__(self) -> int:
        return len(self.counts["words"])

    def count(self, pieces: Sequence[NormalisedText], views: Sequence[str]) -> list[Counts]:
        """The pieces' features in each of these views."""
        batches = [
            [count_features(text, view, self.axes[view].features.find) for view in views]
            for text in Masked.batches(pieces, self.widespread)
        ]
        return [Counts.stacked(parts) for parts in zip(*batches, strict=True)]

    def place(self, pieces: Sequence[NormalisedText]) -> Placed:
        return self._placed(self.count(pieces, list(VIEWS)))

    def _placed(self, counts: Sequence[Counts]) -> Placed:
        return Placed(
            counts, [axes.vectors(own) for axes, own in zip(self.axes.values(), counts, strict=True)]
        )

    @lazy
    def indexes(self) -> list[Index]:
        """Of its own pieces, in each view."""
        return threaded_map(self._index, list(VIEWS))

    def _index(self, view: str) -> Index:
        return Index(
            (self.axes[view].vectors(self.counts[view][rows].widened()) for rows in self._blocks()), len(self)
        )

    def _blocks(self) -> list[slice]:
        return [slice(first, first + _BLOCK_PIECES) for first in range(0, len(self), _BLOCK_PIECES)]

    def survey(self, visit: Callable[[slice, Placed, Floats], R]) -> list[R]:
        """Visit its own pieces, with their cosines to each other, a block at a time to save memory."""
        indexes = self.indexes

        def visited(rows: slice) -> R:
            placed = self._placed([counts[rows].widened() for counts in self.counts.values()])
            return visit(rows, placed, products(placed.vectors, indexes))

        return threaded_map(visited, self._blocks())

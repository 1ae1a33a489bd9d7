"""The style space: pieces of text as centred unit vectors, one in each view, fitted on reference pieces."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.fitted import fitted
from stylome.runtime.executor import threaded_map
from stylome.runtime.loading import lazy
from stylome.style.sparse import Index, Vectors
from stylome.style.views import VIEWS, view_named
from stylome.style.views.contract import View
from stylome.style.views.counted import CountedView
from stylome.style.views.given import Embedder, view_of
from stylome.style.views.tokens import TokenBatch, find_function_words
from stylome.text.normalised import NormalisedText
from stylome.text.vocabulary import Vocabulary

R = TypeVar("R")

PIECE_WORDS = 330
_BLOCK_PIECES = 128


def blended_views() -> list[str]:
    """Return the names of the views that have a share in `StyleSpace.blend`."""
    return list(fitted("blend")["weights"])


def products(vectors: Sequence[Vectors], indexes: Sequence[Index]) -> Floats:
    """Multiply vectors by indexed ones in each view, shape (n_views, n_vectors, n_indexed)."""
    out = np.empty((len(vectors), len(vectors[0]), len(indexes[0])), np.float32)
    threaded_map(lambda view: indexes[view].products(vectors[view], out[view]), range(len(out)))
    return out


@dataclass(frozen=True)
class Transformed:
    """Some pieces in each view of a space."""

    rows: Mapping[str, Any]
    """What each view's `transform` gave, by the view's name."""
    vectors: Sequence[Vectors]


@dataclass(frozen=True)
class StyleSpace:
    function_words: Vocabulary
    views: Mapping[str, View[Any]]

    @classmethod
    def fit(
        cls,
        pieces: Sequence[NormalisedText],
        work_ids: Ints,
        names: Sequence[str] = (),
        embedder: Embedder | None = None,
    ) -> "StyleSpace":
        """Fit those of the named views, or of all, that suit the pieces, and one for a user's `embedder`.

        `work_ids` numbers each piece's work from 0, and never decreases.
        """
        kinds = {name: view_named(name) for name in names or VIEWS if view_named(name).suits(pieces)}
        if embedder:
            kinds["given"] = view_of(embedder)
        function_words = find_function_words(pieces, work_ids)
        views = threaded_map(lambda kind: kind.fit(pieces, work_ids, function_words), list(kinds.values()))
        return cls(function_words, dict(zip(kinds, views, strict=True)))

    def __len__(self) -> int:
        """Return the number of pieces that it was fitted on."""
        return len(self.views["words"])

    def counted_view(self, name: str) -> CountedView:
        view = self.views[name]
        assert isinstance(view, CountedView)
        return view

    def blend(self, by_view: Floats) -> Floats:
        """Sum an array over its first axis, the views, by their fitted shares.

        A user's embedding has none, and gets the encoder's.
        """
        weights = fitted("blend")["weights"]
        shares = np.array(
            [weights.get(name, weights["encoder"]) * view.strength for name, view in self.views.items()],
            np.float32,
        )
        return np.tensordot(shares / shares.sum(), by_view, 1)

    def rows(self, pieces: Sequence[NormalisedText], views: Sequence[str]) -> dict[str, Any]:
        """Return the pieces' rows in each of these views."""
        batches = [
            [self.views[name].transform(batch) for name in views]
            for batch in TokenBatch.batches(pieces, self.function_words)
        ]
        by_view = zip(views, zip(*batches, strict=True), strict=True)
        return {name: self.views[name].stack(parts) for name, parts in by_view}

    def transform(self, pieces: Sequence[NormalisedText]) -> Transformed:
        return self._with_vectors(self.rows(pieces, list(self.views)))

    def _with_vectors(self, rows: Mapping[str, Any]) -> Transformed:
        return Transformed(rows, [view.vectors(rows[name]) for name, view in self.views.items()])

    @lazy
    def indexes(self) -> list[Index]:
        """Its own pieces in each view, ready to be multiplied."""
        return threaded_map(self._index, list(self.views.values()))

    def _index(self, view: View[Any]) -> Index:
        return Index((view.vectors(view.reference_rows(block)) for block in self._blocks()), len(self))

    def _blocks(self) -> list[slice]:
        return [slice(first, first + _BLOCK_PIECES) for first in range(0, len(self), _BLOCK_PIECES)]

    def map_blocks(self, visit: Callable[[slice, Transformed, Floats], R]) -> list[R]:
        """Call `visit` on each block of its own pieces, with their cosines to all. Blocks save memory."""
        indexes = self.indexes

        def visited(block: slice) -> R:
            own = self._with_vectors({name: view.reference_rows(block) for name, view in self.views.items()})
            return visit(block, own, products(own.vectors, indexes))

        return threaded_map(visited, self._blocks())

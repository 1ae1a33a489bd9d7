"""The style space: pieces of text as centred unit vectors, one in each view, fitted on reference pieces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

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
from stylome.style.views.tokens import TokenBatch, find_function_words, in_batches
from stylome.text.normalised import NormalisedText
from stylome.text.vocabulary import Vocabulary

PIECE_WORDS = 330
_BLOCK_PIECES = 128


def products(vectors: Sequence[Vectors], indexes: Sequence[Index], most: int | None = None) -> Floats:
    """Multiply vectors by the indexed ones, or the first `most`, shape (n_views, n_vectors, n_indexed)."""
    out = np.empty((len(vectors), len(vectors[0]), most or len(indexes[0])), np.float32)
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
        # The last are the slowest, and would leave the other cores idle if they began last.
        views = threaded_map(lambda kind: kind.fit(pieces, work_ids, function_words), [*kinds.values()][::-1])
        return cls(function_words, dict(zip(kinds, reversed(views), strict=True)))

    @classmethod
    def for_blend(
        cls, pieces: Sequence[NormalisedText], work_ids: Ints, embedder: Embedder | None = None
    ) -> "StyleSpace":
        """Fit the views that have a share in `blend`, and keep those that have any strength here."""
        kinds = {name: view_named(name) for name in fitted("blend")["weights"]}
        names = [name for name, kind in kinds.items() if not kind.surely_lacks_strength(pieces)]
        space = cls.fit(pieces, work_ids, names, embedder)
        return cls(space.function_words, {name: view for name, view in space.views.items() if view.strength})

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

        def transformed(own: list[NormalisedText]) -> list[Any]:
            batch = TokenBatch(own, self.function_words)
            return [self.views[name].transform(batch) for name in views]

        batches = threaded_map(transformed, in_batches(pieces))
        by_view = zip(views, zip(*batches, strict=True), strict=True)
        return {name: self.views[name].stack(parts) for name, parts in by_view}

    def transform(self, pieces: Sequence[NormalisedText]) -> Transformed:
        rows = self.rows(pieces, list(self.views))
        return Transformed(rows, [view.vectors(rows[name]) for name, view in self.views.items()])

    @lazy
    def indexes(self) -> list[Index]:
        """Its own pieces in each view, ready to be multiplied."""
        return threaded_map(self._index, list(self.views.values()))

    def _index(self, view: View[Any]) -> Index:
        return Index((view.vectors(view.reference_rows(block)) for block in self.blocks()), len(self))

    def blocks(self) -> list[slice]:
        """Cut its own pieces into blocks, to save memory."""
        return [slice(i, min(i + _BLOCK_PIECES, len(self))) for i in range(0, len(self), _BLOCK_PIECES)]

    def gram(self, blended: bool = False) -> Floats:
        """Return the cosines between its own pieces, shape (n_views, n_pieces, n_pieces), or their blend."""
        views = () if blended else (len(self.views),)
        gram, indexes = np.empty((*views, len(self), len(self)), np.float32), self.indexes

        def fill(block: slice) -> None:
            vectors = [view.vectors(view.reference_rows(block)) for view in self.views.values()]
            cosines = products(vectors, indexes, block.stop)
            cosines = self.blend(cosines) if blended else cosines
            gram[..., : block.stop, block] = cosines.swapaxes(-1, -2)
            gram[..., block, : block.stop] = cosines

        threaded_map(fill, self.blocks()[::-1])  # the widest first
        return gram

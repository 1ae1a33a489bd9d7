"""The base of the views that give each piece a fixed number of figures, as an embedding does."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Self

import numpy as np

from stylome.arrays import Floats, Ints, unit
from stylome.style.sparse import Vectors
from stylome.style.views.contract import Arrays, View, require
from stylome.style.views.tokens import TokenBatch
from stylome.text.normalised import NormalisedText
from stylome.text.vocabulary import Vocabulary


class DenseView(View[Floats]):
    """A subclass gives `embed`."""

    def __init__(self, reference: Floats) -> None:
        self._reference = np.asarray(reference, np.float32)
        self._mean = self._reference.mean(axis=0)

    @staticmethod
    @abstractmethod
    def embed(batch: TokenBatch) -> Floats:
        """Return the embedding of each piece, shape (n_pieces, n_dimensions)."""

    @classmethod
    def fit(cls, pieces: Sequence[NormalisedText], work_ids: Ints, function_words: Vocabulary) -> Self:
        return cls(np.vstack([cls.embed(batch) for batch in TokenBatch.batches(pieces, function_words)]))

    def transform(self, batch: TokenBatch) -> Floats:
        return self.embed(batch)

    def stack(self, parts: Sequence[Floats]) -> Floats:
        return np.vstack(parts)

    def vectors(self, rows: Floats) -> Vectors:
        return Vectors.dense(unit(rows - self._mean))

    def reference_rows(self, pieces: slice) -> Floats:
        return self._reference[pieces]

    def __len__(self) -> int:
        return len(self._reference)

    def coverage(self, rows: Floats, nearest: Floats) -> dict[str, Floats]:
        return {"nearest": nearest}

    def arrays(self) -> Arrays:
        return {"reference": self._reference}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        probe = cls.embed(TokenBatch([NormalisedText.of("a")], Vocabulary()))
        require(arrays["reference"].shape[1:] == probe.shape[1:])
        return cls(arrays["reference"])

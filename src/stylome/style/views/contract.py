"""What every view provides. Whitening, calibration, model files and reports exist once, around it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from stylome.arrays import Floats, Ints
from stylome.style.sparse import Vectors
from stylome.style.views.tokens import TokenBatch
from stylome.text.normalised import NormalisedText
from stylome.text.vocabulary import Vocabulary

Arrays = Mapping[str, NDArray[Any]]
Rows = TypeVar("Rows")
"""A row for each piece of text, in the view's own form: sparse counts, or a dense matrix."""


class View(ABC, Generic[Rows]):
    """A way to turn pieces of text into vectors, fitted on reference pieces, whose rows it keeps."""

    @staticmethod
    def suits(pieces: Sequence[NormalisedText]) -> bool:
        """Tell whether it is of any use on such texts. If not, a space goes without it."""
        return True

    @classmethod
    @abstractmethod
    def fit(cls, pieces: Sequence[NormalisedText], work_ids: Ints, function_words: Vocabulary) -> Self:
        """Fit on the reference's pieces. `work_ids` numbers each piece's work, and never decreases."""

    @property
    def strength(self) -> float:
        """How much of its share in a blend it deserves on the texts that it was fitted on, from 0 to 1."""
        return 1.0

    @classmethod
    def surely_lacks_strength(cls, pieces: Sequence[NormalisedText]) -> bool:
        """Tell whether its `strength` would be 0, where that can be told in far less time than a fit's."""
        return False

    @abstractmethod
    def transform(self, batch: TokenBatch) -> Rows:
        """Return a row for each piece of the batch. No row depends on the others."""

    @abstractmethod
    def stack(self, parts: Sequence[Rows]) -> Rows:
        """Join the rows of several batches."""

    @abstractmethod
    def vectors(self, rows: Rows) -> Vectors:
        """Return the rows centred on the reference, each with a length of about 1."""

    @abstractmethod
    def reference_rows(self, pieces: slice) -> Rows:
        """Return the rows of some of the pieces that it was fitted on."""

    @abstractmethod
    def __len__(self) -> int:
        """Return the number of pieces that it was fitted on."""

    @abstractmethod
    def coverage(self, rows: Rows, nearest: Floats) -> dict[str, Floats]:
        """Return measures of how typical of the reference each row is, by name.

        `nearest` is each row's mean cosine with its nearest reference pieces.
        """

    @abstractmethod
    def arrays(self) -> Arrays:
        """Return all that a model file needs to keep of it."""

    @classmethod
    @abstractmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        """Undo `arrays`. Missing or ill-fitting ones raise a LookupError, a TypeError or a ValueError."""


def require(sound: bool | np.bool_) -> None:
    """Refuse a file's arrays unless they are `sound`. Kernels do not check their indices themselves."""
    if not sound:
        raise ValueError("The model's arrays do not fit together.")

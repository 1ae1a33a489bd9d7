"""Gathering a corpus's counts batch by batch, so that memory grows with the vocabulary alone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from tempfile import SpooledTemporaryFile
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylome.advice import Option, Phrase
from stylome.arrays import Ints
from stylome.errors import InputError
from stylome.text.counting import Counts
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary

_MEMORY_BYTES = 16 << 20  # further counts wait in an unnamed temporary file
MOST_FEATURES = 100_000_000
MOST_CELLS = 400_000_000


class CountStore:
    """Rows of counts over one growing vocabulary."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary()
        self.rows = 0
        self._totals: list[Ints] = [np.zeros(0, np.int64)]
        self._sums = np.zeros(0, np.int64)
        self._batches = 0
        self._file = SpooledTemporaryFile(_MEMORY_BYTES)  # noqa: SIM115 (closed by __exit__)

    def __enter__(self) -> "CountStore":
        return self

    def __exit__(self, *_: object) -> None:
        with suppress(OSError):  # on a full disk, closing tries the failed write again
            self._file.close()

    def append(self, features: Spans, counts: Counts) -> None:
        """Add a batch's rows, whose columns are `features`."""
        numbers = self.vocabulary.add(features)
        if len(self.vocabulary) > MOST_FEATURES:
            raise InputError(
                f"The corpus has over {MOST_FEATURES:,} distinct features.", "Use shorter n-grams."
            )
        if len(self.vocabulary) > len(self._sums):
            self._sums = np.pad(self._sums, (0, len(self.vocabulary)))
        self._sums[numbers] += np.bincount(counts.columns, counts.counts, features.size).astype(np.int64)
        with _refusing_a_full_disk():
            for array in vars(replace(counts, columns=numbers[counts.columns]).narrowed()).values():
                np.save(self._file, array, allow_pickle=False)
            self._file.flush()
        self._batches += 1
        self.rows += len(counts)
        self._totals.append(counts.totals)

    def batches(self) -> Iterator[Counts]:
        """Yield the rows as they were added, with the store's own column numbers."""
        self._file.seek(0)
        for _ in range(self._batches):
            yield Counts(*(np.load(self._file, allow_pickle=False) for _ in range(4))).widened()

    @property
    def sums(self) -> Ints:
        """Each feature's count in all the rows."""
        return self._sums[: len(self.vocabulary)]

    @property
    def totals(self) -> Ints:
        """Each row's count of all features."""
        return np.concatenate(self._totals)

    def rows_with(self) -> Ints:
        """Return the document frequencies: how many rows hold each feature."""
        rows = np.zeros(len(self.vocabulary), np.int64)
        for batch in self.batches():
            np.add.at(rows, batch.columns, 1)
        return rows

    def of_features(self, values: NDArray[Any], features: Sequence[str]) -> NDArray[Any]:
        """Look features up in an array with a value for each of the store's. One never met gets 0."""
        return np.pad(values, (0, 1))[self.vocabulary.find(Spans.of(list(features)))]

    def most_frequent(self, top: int, among: Ints, weights: Ints | None = None) -> list[str]:
        """Return the `top` most frequent of the features numbered `among`, ties in alphabetical order.

        With `weights`, those rank the features in place of their counts.
        """
        weights = self.sums if weights is None else weights
        if top < len(among):
            own = weights[among]
            among = among[own >= np.partition(own, -top)[-top]]
        names = self.vocabulary.entries(among).strings()
        return [name for _, name in sorted(zip((-weights[among]).tolist(), names, strict=True))[:top]]

    def only(self, features: list[str]) -> Counts:
        """Return the counts of the given features, whose places in that list are the columns."""
        # The spare place at the end takes the features that were never met, whose number is -1.
        column_of = np.full(len(self.vocabulary) + 1, -1, np.int32)
        column_of[self.vocabulary.find(Spans.of(features))] = np.arange(len(features))
        return Counts.stacked([batch.renumbered(column_of).narrowed() for batch in self.batches()])


def check_cells(rows: int, features: int) -> None:
    """Refuse a table that would be too large for memory."""
    if rows * features > MOST_CELLS:
        raise InputError(
            f"A table of {rows:,} rows by {features:,} features is past the limit of {MOST_CELLS:,} cells.",
            Phrase("Lower {}.", Option("top")),
        )


@contextmanager
def _refusing_a_full_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot keep the counts in a temporary file: {error.strerror or error}.",
            "Free some space in the temporary folder, or set TMPDIR to a folder with more room.",
        ) from None

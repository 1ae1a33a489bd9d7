"""The counts of a whole corpus, gathered batch by batch, in memory that follows the vocabulary."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.errors import InputError
from stylome.text.counting import Counts
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary

_MEMORY_BYTES = 128 << 20  # further counts wait in an unnamed temporary file
MOST_FEATURES = 100_000_000
MOST_CELLS = 400_000_000


class CountStore:
    """Rows of counts over one growing vocabulary."""

    def __init__(self) -> None:
        self.vocabulary = Vocabulary(1 << 16)
        self.rows = 0
        self._sums = np.zeros(0, np.int64)
        self._batches = 0
        self._file = SpooledTemporaryFile(_MEMORY_BYTES)  # noqa: SIM115 (closed by __exit__)

    def __enter__(self) -> "CountStore":
        return self

    def __exit__(self, *_: object) -> None:
        self._file.close()

    def append(self, features: Spans, counts: Counts) -> None:
        """Add a batch's rows, whose columns are `features`."""
        numbers = self.vocabulary.add(features)
        if len(self.vocabulary) > MOST_FEATURES:
            raise InputError(f"The corpus has over {MOST_FEATURES:,} distinct features. Use shorter n-grams.")
        if len(self.vocabulary) > len(self._sums):
            self._sums = np.pad(self._sums, (0, len(self.vocabulary)))
        self._sums[numbers] += np.bincount(counts.columns, counts.counts, features.size).astype(np.int64)
        for array in (counts.counts, numbers[counts.columns], counts.row_starts, counts.totals):
            np.save(self._file, array, allow_pickle=False)
        self._batches += 1
        self.rows += len(counts)

    def batches(self) -> Iterator[Counts]:
        """The rows as they were added, with the store's own column numbers."""
        self._file.seek(0)
        for _ in range(self._batches):
            yield Counts(*(np.load(self._file, allow_pickle=False) for _ in range(4)))

    @property
    def sums(self) -> Ints:
        """Each feature's count in all the rows."""
        return self._sums[: len(self.vocabulary)]

    def most_frequent(self, top: int, among: Ints | None = None) -> Ints:
        """The numbers of the `top` most frequent features. Ties fall in alphabetical order, as in stylo."""
        numbers = np.arange(len(self.vocabulary)) if among is None else among
        if top < len(numbers):
            sums = self.sums[numbers]
            numbers = numbers[sums >= np.partition(sums, -top)[-top]]
        keys = zip((-self.sums[numbers]).tolist(), self.names(numbers), numbers.tolist(), strict=True)
        return np.array([number for _, _, number in sorted(keys)[:top]], np.int64)

    def names(self, numbers: Ints) -> list[str]:
        return self.vocabulary.entries(numbers).strings()

    def dense(self, numbers: Ints) -> tuple[Floats, Ints]:
        """Each row's counts of the given features (zeros for the number -1), and its total of all features."""
        if self.rows * len(numbers) > MOST_CELLS:
            raise InputError(
                f"A table of {self.rows:,} texts by {len(numbers):,} features is past the limit of "
                f"{MOST_CELLS:,} cells. Lower --top."
            )
        column_of = np.full(len(self.vocabulary) + 1, -1, np.int32)
        column_of[numbers] = np.arange(len(numbers))
        table, totals, at = np.zeros((self.rows, len(numbers))), np.zeros(self.rows, np.int64), 0
        for batch in self.batches():
            columns = column_of[batch.columns]
            kept = np.flatnonzero(columns >= 0)
            rows = np.searchsorted(batch.row_starts, kept, "right") - 1
            table[at + rows, columns[kept]] = batch.counts[kept]
            totals[at : at + len(batch)] = batch.totals
            at += len(batch)
        return table, totals

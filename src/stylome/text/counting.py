"""Exact sparse counts of what a Vocabulary has numbered."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from stylome.arrays import Flags, Floats, Ints, bounds_of, narrowed
from stylome.runtime.executor import batched
from stylome.runtime.jit import kernel
from stylome.text.ngrams import NGrams
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary

_AT_ONCE = 200_000  # characters or numbers
_SHORT_TEXT = 20_000


@dataclass(frozen=True)
class Counts:
    """A sparse matrix of counts in SciPy's CSR layout, with each row's columns in order of occurrence."""

    counts: Ints
    columns: Ints
    row_starts: Ints
    totals: Ints
    """How many items each row had, those without a column included."""

    @classmethod
    def of(cls, numbers: Ints, bounds: Ints) -> "Counts":
        """Count `numbers[bounds[i]:bounds[i + 1]]` for row i. A negative number adds to the total alone."""
        width, totals = int(numbers.max(initial=0)) + 1, np.diff(bounds)
        counts, columns = np.empty((2, np.minimum(totals, width).sum() + 1), np.int32)
        row_starts = np.zeros(len(bounds), np.int64)
        size = _tally(numbers, bounds, np.zeros(width, np.int32), counts, columns, row_starts)
        return cls(counts[:size].copy(), columns[:size].copy(), row_starts, totals)

    @classmethod
    def stacked(cls, parts: Sequence["Counts"]) -> "Counts":
        """Return the rows of all the parts, one part after another."""
        parts = parts or [cls.of(np.zeros(0, np.int32), np.zeros(1, np.int64))]
        return cls(
            np.concatenate([part.counts for part in parts]),
            np.concatenate([part.columns for part in parts]),
            bounds_of(np.concatenate([np.diff(part.row_starts) for part in parts])),
            np.concatenate([part.totals for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.totals)

    def __getitem__(self, rows: slice) -> "Counts":
        """Return a slice of consecutive rows."""
        first, last, _ = rows.indices(len(self))
        starts = self.row_starts[first : last + 1]
        cells = slice(starts[0], starts[-1])
        return Counts(self.counts[cells], self.columns[cells], starts - starts[0], self.totals[rows])

    def narrowed(self) -> "Counts":
        """Return the same counts in the smallest integer types, which halves their memory or better."""
        return Counts(narrowed(self.counts), narrowed(self.columns), self.row_starts, self.totals)

    def widened(self) -> "Counts":
        """Return the same counts as 32-bit integers, which kernels take."""
        return Counts(
            self.counts.astype(np.int32), self.columns.astype(np.int32), self.row_starts, self.totals
        )

    @property
    def rows(self) -> Ints:
        """The row index of each entry of `counts`."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.row_starts))

    def dense(self, width: int) -> Floats:
        """Return the counts as an array of shape (n_rows, width)."""
        table = np.zeros((len(self), width))
        table[self.rows, self.columns] = self.counts
        return table

    def without_empty(self, kept: Flags) -> "Counts":
        """Drop the rows that are not `kept`, which must have no entries."""
        return Counts(self.counts, self.columns, self.row_starts[np.r_[kept, True]], self.totals[kept])

    def renumbered(self, new_columns: Ints) -> "Counts":
        """Move column i to `new_columns[i]`, or drop it if that is negative."""
        columns = new_columns.take(self.columns)
        cells = np.flatnonzero(columns >= 0)
        return Counts(
            self.counts.take(cells), columns.take(cells), np.searchsorted(cells, self.row_starts), self.totals
        )


def tally(rows: Iterable[Ints]) -> Counts:
    """Count the numbers in each row, as `Counts.of` does, for rows that come one by one."""
    groups = batched(rows, len, _AT_ONCE)
    return Counts.stacked([Counts.of(_joined(own), bounds_of(list(map(len, own)))) for own in groups])


def _joined(arrays: list[Ints]) -> Ints:
    return arrays[0] if len(arrays) == 1 else np.concatenate(arrays)


def count(ngrams: NGrams, texts: Iterable[str]) -> tuple[Spans, Counts]:
    """Return the distinct n-grams of all the texts, and how often each text holds each."""
    vocabulary = Vocabulary(1 << 16)
    counts = count_by(vocabulary.add, ngrams, texts)
    return vocabulary.entries(), counts


def count_by(numbering: Callable[[Spans], Ints], ngrams: NGrams, texts: Iterable[str]) -> Counts:
    """Count n-grams, with a row for each text. `numbering` is a vocabulary's `add` or `find`."""
    counts = []
    for are_short, run in groupby(texts, lambda text: len(text) < _SHORT_TEXT):
        if are_short:  # together, since a step for each would cost more than its work
            for group in batched(run, len, _AT_ONCE):
                spans, bounds = ngrams.of_each(group)
                counts.append(Counts.of(numbering(spans), bounds))
        else:
            counts.append(tally(_joined([*map(numbering, ngrams.in_parts(text))]) for text in run))
    return Counts.stacked(counts)


def spread(parts: Sequence[Counts], groups: Ints, width: int) -> tuple[Ints, Ints]:
    """Return each column's document frequency: in how many of the parts' rows, and groups, it occurs.

    `groups` gives the group of each row. The rows of a group must be consecutive.
    """
    in_rows, in_groups = np.zeros((2, width), np.int64)
    last_group = np.full(width, -1)
    for part, own in zip(parts, np.split(groups, np.cumsum(list(map(len, parts)))), strict=False):
        _spread(part.columns.astype(np.int32), part.row_starts, own, last_group, in_rows, in_groups)
    return in_rows, in_groups


@kernel
def _tally(numbers: Ints, bounds: Ints, scratch: Ints, counts: Ints, columns: Ints, row_starts: Ints) -> int:
    """Fill `counts`, `columns` and `row_starts`, and return the number of entries.

    `scratch` is all zeros, before and after each row.
    """
    size = np.uint64(0)
    for row in range(len(bounds) - 1):
        first = size
        for i in range(np.uint64(bounds[row]), np.uint64(bounds[row + 1])):
            number = numbers[i]
            if number >= 0:
                columns[size] = number
                size += np.uint64(scratch[np.uint64(number)] == 0)
                scratch[np.uint64(number)] += 1
        for i in range(first, size):
            counts[i] = scratch[np.uint64(columns[i])]
            scratch[np.uint64(columns[i])] = 0
        row_starts[row + 1] = size
    return int(size)


@kernel
def _spread(
    columns: Ints, row_starts: Ints, groups: Ints, last: Ints, in_rows: Ints, in_groups: Ints
) -> None:
    for row in range(len(groups)):
        for i in range(row_starts[row], row_starts[row + 1]):
            in_rows[columns[i]] += 1
            in_groups[columns[i]] += last[columns[i]] != groups[row]
            last[columns[i]] = groups[row]

"""Exact sparse counts of what a Vocabulary has numbered."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Ints
from stylome.runtime.jit import kernel
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary


@dataclass(frozen=True)
class Counts:
    """Rows of counts in SciPy's CSR layout, each row's columns in the order of first occurrence."""

    counts: Ints
    columns: Ints
    row_starts: Ints
    totals: Ints
    """How many items each row had, those without a column included."""

    def __len__(self) -> int:
        return len(self.totals)

    @property
    def rows(self) -> Ints:
        """The row of each count."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.row_starts))

    def spread(self, groups: Ints, width: int) -> tuple[Ints, Ints]:
        """How many rows hold each column, and how many groups of rows. A group's rows are neighbours."""
        in_rows, in_groups = np.zeros((2, width), np.int64)
        _spread(self.columns, self.row_starts, groups, np.full(width, -1), in_rows, in_groups)
        return in_rows, in_groups

    def of_columns(self, kept: Ints, width: int) -> "Counts":
        """The counts of some of the `width` columns, numbered anew in the order given."""
        renumbered = np.full(width, -1, np.int32)
        renumbered[kept] = np.arange(len(kept))
        columns = renumbered.take(self.columns)
        cells = np.flatnonzero(columns >= 0)
        return Counts(
            self.counts[cells], columns[cells], np.searchsorted(cells, self.row_starts), self.totals
        )


def tally(rows: Iterable[Ints]) -> Counts:
    """Count the numbers of each row. A negative number adds to the total alone."""
    scratch = np.zeros(1, np.int32)
    counts, columns, totals = [np.empty(0, np.int32)], [np.empty(0, np.int32)], []
    for numbers in rows:
        if (highest := int(numbers.max(initial=0)) + 1) >= len(scratch):
            scratch = np.zeros(2 * highest, np.int32)
        found = np.empty((2, min(len(numbers), highest) + 1), np.int32)
        size = _tally(numbers, scratch, found[0], found[1])
        columns.append(found[0, :size].copy())
        counts.append(found[1, :size].copy())
        totals.append(len(numbers))
    row_starts = np.cumsum([len(row) for row in counts])
    return Counts(np.concatenate(counts), np.concatenate(columns), row_starts, np.array(totals, np.int64))


def count(rows: Iterable[Spans]) -> tuple[Spans, Counts]:
    """The distinct spans of all the rows, and how often each row holds each."""
    vocabulary = Vocabulary(1 << 16)
    counts = tally(vocabulary.add(spans) for spans in rows)
    return vocabulary.entries(), counts


@kernel
def _tally(numbers: Ints, scratch: Ints, columns: Ints, counts: Ints) -> int:
    """`scratch` is all zeros, before and after."""
    size = np.uint64(0)
    for number in numbers:
        if number >= 0:
            columns[size] = number
            size += np.uint64(scratch[np.uint64(number)] == 0)
            scratch[np.uint64(number)] += 1
    for i in range(size):
        counts[i] = scratch[columns[i]]
        scratch[columns[i]] = 0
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

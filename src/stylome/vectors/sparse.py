"""Products of rows whose first columns are nearly full and whose others are nearly empty, as n-grams are."""

from dataclasses import dataclass

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.runtime.jit import kernel
from stylome.runtime.lazy import lazy

_DENSE_COLUMNS = 2_000  # BLAS is quicker on these, and an inverted index on the rest


@dataclass(frozen=True)
class Rows:
    head: Floats
    tail_rows: Ints
    tail_columns: Ints
    tail_values: Floats
    width: int

    @classmethod
    def of(cls, rows: Ints, columns: Ints, values: Floats, shape: tuple[int, int]) -> "Rows":
        """From each cell's row, column and value. The rows rise, and there are at most 65,536 columns."""
        head = np.zeros((shape[0], min(shape[1], _DENSE_COLUMNS)), np.float32)
        tail_rows, tail_columns = np.empty(len(rows), np.int32), np.empty(len(rows), np.uint16)
        tail_values = np.empty(len(rows), np.float32)
        size = _part(rows, columns, values, head, tail_rows, tail_columns, tail_values)
        return cls(
            head, tail_rows[:size].copy(), tail_columns[:size].copy(), tail_values[:size].copy(), shape[1]
        )

    def __len__(self) -> int:
        return len(self.head)

    @lazy
    def _inverted(self) -> tuple[Ints, Ints, Floats]:
        order = np.argsort(self.tail_columns, kind="stable")
        starts = np.r_[0, np.cumsum(np.bincount(self.tail_columns, minlength=self.width))]
        return starts, self.tail_rows[order], self.tail_values[order]

    def products(self, other: "Rows", out: Floats) -> None:
        """Each of these rows times each of the other's. The other keeps an index, so pass the reused one."""
        np.matmul(self.head, other.head.T, out=out)
        _add_tails(self.tail_rows, self.tail_columns, self.tail_values, *other._inverted, out)


@kernel
def _part(
    rows: Ints,
    columns: Ints,
    values: Floats,
    head: Floats,
    tail_rows: Ints,
    tail_columns: Ints,
    tail_values: Floats,
) -> int:
    size = 0
    for i in range(len(rows)):
        if columns[i] < head.shape[1]:
            head[rows[i], columns[i]] = values[i]
        else:
            tail_rows[size], tail_columns[size], tail_values[size] = rows[i], columns[i], values[i]
            size += 1
    return size


@kernel
def _add_tails(
    rows: Ints,
    columns: Ints,
    values: Floats,
    starts: Ints,
    other_rows: Ints,
    other_values: Floats,
    out: Floats,
) -> None:
    for i in range(len(rows)):
        row, value = rows[i], values[i]
        for k in range(np.uint64(starts[columns[i]]), np.uint64(starts[columns[i] + 1])):
            out[np.uint64(row), np.uint64(other_rows[k])] += value * other_values[k]

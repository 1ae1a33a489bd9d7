"""Centred vectors whose first columns are nearly full and whose others are nearly empty, as n-grams' are.

BLAS multiplies the first columns, the head, and an inverted index the others, the tail. Centring would fill
the tail, so it waits for the product. A vector's tail stands for t − s·m, where m is the mean's tail and s
the vector's `scale`. With its `offset` o = t·m − s·m²/2, two tails multiply to t·t′ − o·s′ − s·o′.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from stylome.arrays import Floats, Ints, bounds_of, run_means
from stylome.runtime.jit import kernel
from stylome.text.counting import Counts

_NORM_FLOOR = 3.0  # so that a vector with next to nothing in it finds nothing alike


@dataclass(frozen=True)
class Vectors:
    head: Floats
    starts: Ints
    """Of each row's tail among `columns` and `values`."""
    columns: Ints
    values: Floats
    scales: Floats
    offsets: Floats
    width: int

    @classmethod
    def unit(cls, cells: Counts, values: Floats, mean: Floats, head_width: int) -> "Vectors":
        """Return the rows that hold `values` in these cells, less the mean, at length 1.

        Columns are 16-bit.
        """
        head, starts = np.empty((len(cells), head_width), np.float32), np.zeros(len(cells) + 1, np.int64)
        columns, tail = np.empty(len(values) + 1, np.uint16), np.empty(len(values) + 1, np.float32)
        scales, offsets = np.empty((2, len(cells)), np.float32)
        squares = float(mean @ mean) + _NORM_FLOOR, float(mean[head_width:] @ mean[head_width:])
        source = cells.row_starts, cells.columns, values, mean, *squares, np.zeros(len(mean), np.float32)
        size = _part(*source, head, starts, columns, tail, scales, offsets)
        return cls(head, starts, columns[:size].copy(), tail[:size].copy(), scales, offsets, len(mean))

    @classmethod
    def dense(cls, rows: Floats) -> "Vectors":
        """Return these rows as they are, all in the head."""
        none, tail = np.zeros(len(rows), np.float32), (np.zeros(0, np.uint16), np.zeros(0, np.float32))
        starts = np.zeros(len(rows) + 1, np.int64)
        return cls(np.ascontiguousarray(rows, np.float32), starts, *tail, none, none, rows.shape[1])

    def __len__(self) -> int:
        return len(self.head)

    def means(self, bounds: Ints) -> "Vectors":
        """Return the mean of each run of rows."""
        if len(bounds) > len(self):
            return self
        head, scales, offsets = (run_means(part, bounds) for part in (self.head, self.scales, self.offsets))
        starts, columns, values = self.starts[bounds], self.columns.copy(), np.empty_like(self.values)
        size = _merge(starts, columns, self.values, np.zeros(self.width, np.float32), values)
        shares = np.repeat(1 / np.diff(bounds), np.diff(starts)).astype(np.float32)
        return Vectors(
            head, starts, columns[:size].copy(), values[:size] * shares, scales, offsets, self.width
        )

    def squares(self) -> Floats:
        """Return each row's product with itself."""
        tails = [self.values[a:b] @ self.values[a:b] for a, b in pairwise(self.starts.tolist())]
        return np.asarray(
            np.vecdot(self.head, self.head) + tails - 2 * self.offsets * self.scales, np.float32
        )


class Index:
    """Vectors, arranged for others to be multiplied by them."""

    def __init__(self, parts: Iterable[Vectors], size: int) -> None:
        """The parts have `size` rows in all."""
        self._scales, self._offsets = np.empty((2, size), np.float32)
        tails, first = [], 0
        for part in parts:
            if first == 0:
                self._head = np.empty((size, part.head.shape[1]), np.float32)
                column_sizes = np.zeros(part.width, np.int64)
            rows = slice(first, first + len(part))
            self._head[rows], self._scales[rows], self._offsets[rows] = part.head, part.scales, part.offsets
            column_sizes += np.bincount(part.columns, minlength=part.width)
            tails.append((part.starts, part.columns, part.values, first))
            first = rows.stop
        self._starts = bounds_of(column_sizes)
        self._rows = np.empty(self._starts[-1], np.uint16 if size <= 1 << 16 else np.uint32)
        self._values, free = np.empty(self._starts[-1], np.float32), self._starts.copy()
        for tail in tails:
            _invert(*tail, free, self._rows, self._values)

    def __len__(self) -> int:
        return len(self._head)

    def products(self, vectors: Vectors, out: Floats) -> None:
        """Fills `out` with each of `vectors` times as many of the index's first ones as it has columns."""
        np.matmul(vectors.head, self._head[: out.shape[1]].T, out=out)
        theirs = vectors.starts, vectors.columns, vectors.values, vectors.scales, vectors.offsets
        _add_tails(*theirs, self._starts, self._rows, self._values, self._scales, self._offsets, out)

    def sums(self, weights: Floats) -> "Sums":
        """Return the sums of its vectors under each column of `weights`."""
        tail = np.zeros((len(self._starts) - 1, weights.shape[1]), np.float32)
        _add_product(self._starts, self._rows, self._values, weights, tail)
        return Sums(self._head.T @ weights, tail, self._scales @ weights, self._offsets @ weights)


@dataclass(frozen=True)
class Sums:
    """A few weighted sums of an index's vectors, with a column for each. Their tails are nearly full."""

    head: Floats
    tail: Floats
    scales: Floats
    offsets: Floats

    def products(self, vectors: Vectors) -> Floats:
        """Return each of `vectors` times each sum."""
        out = vectors.head @ self.head
        out -= np.outer(vectors.offsets, self.scales) + np.outer(vectors.scales, self.offsets)
        _add_product(vectors.starts, vectors.columns, vectors.values, self.tail, out)
        return out


@kernel
def _add_product(starts: Ints, columns: Ints, values: Floats, dense: Floats, out: Floats) -> None:
    """Add a sparse matrix times a dense one to `out`."""
    for row in range(len(out)):
        for i in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            column, value = np.uint64(columns[i]), values[i]
            for k in range(np.uint64(out.shape[1])):
                out[row, k] += value * dense[column, k]


@kernel
def _part(
    row_starts: Ints,
    row_columns: Ints,
    row_values: Floats,
    mean: Floats,
    mean_square: float,
    mean_tail_square: float,
    scratch: Floats,
    head: Floats,
    starts: Ints,
    columns: Ints,
    values: Floats,
    scales: Floats,
    offsets: Floats,
) -> int:
    size, head_width = np.uint64(0), np.uint64(head.shape[1])
    for row in range(len(head)):
        square, by_mean, tail_by_mean = 0.0, 0.0, 0.0
        # Each value goes to both parts and is kept in one, since a branch would be mispredicted.
        for i in range(np.uint64(row_starts[row]), np.uint64(row_starts[row + 1])):
            column, value = np.uint64(row_columns[i]), row_values[i]
            scratch[column] = values[size] = value
            columns[size] = column
            size += np.uint64(column >= head_width)
            square += value * value
            by_mean += value * mean[column]
            tail_by_mean += value * mean[column] * (column >= head_width)
        scale = 1 / np.sqrt(abs(square - 2 * by_mean + mean_square))
        for k in range(head_width):
            head[row, k] = (scratch[k] - mean[k]) * scale
            scratch[k] = 0
        for i in range(np.uint64(starts[row]), size):
            values[i] *= scale
        starts[row + 1], scales[row] = size, scale
        offsets[row] = (tail_by_mean - mean_tail_square / 2) * scale
    return int(size)


@kernel
def _merge(starts: Ints, columns: Ints, values: Floats, scratch: Floats, sums: Floats) -> int:
    """Sum the values, all positive, that a row has in one column. `starts` and `columns` are rewritten."""
    size = first = np.uint64(0)
    for row in range(len(starts) - 1):
        for i in range(first, np.uint64(starts[row + 1])):
            column = columns[size] = columns[i]
            size += np.uint64(scratch[column] == 0)
            scratch[column] += values[i]
        for i in range(np.uint64(starts[row]), size):
            sums[i] = scratch[columns[i]]
            scratch[columns[i]] = 0
        first, starts[row + 1] = np.uint64(starts[row + 1]), size
    return int(size)


@kernel
def _invert(
    starts: Ints, columns: Ints, values: Floats, first_row: int, free: Ints, rows: Ints, by_column: Floats
) -> None:
    for row in range(len(starts) - 1):
        for i in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            place = np.uint64(free[columns[i]])
            rows[place], by_column[place] = first_row + row, values[i]
            free[columns[i]] += 1


@kernel
def _add_tails(
    starts: Ints,
    columns: Ints,
    values: Floats,
    scales: Floats,
    offsets: Floats,
    index_starts: Ints,
    index_rows: Ints,
    index_values: Floats,
    index_scales: Floats,
    index_offsets: Floats,
    out: Floats,
) -> None:
    for row in range(len(out)):
        products, scale, offset = out[row], scales[row], offsets[row]
        for k in range(len(products)):
            products[k] -= offset * index_scales[k] + scale * index_offsets[k]
        for i in range(np.uint64(starts[row]), np.uint64(starts[row + 1])):
            column, value = np.int64(columns[i]), values[i]
            for k in range(np.uint64(index_starts[column]), np.uint64(index_starts[column + 1])):
                if index_rows[k] >= len(products):
                    break
                products[index_rows[k]] += value * index_values[k]

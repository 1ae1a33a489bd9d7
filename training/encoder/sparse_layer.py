"""The encoder's first layer, whose passes PyTorch would take several times as long over."""

import numba
import numpy as np
from scipy.sparse import csr_array

kernel = numba.njit(nogil=True, fastmath=True, cache=True, error_model="numpy")


def inputs(numbers, spans, weights, dropout, seed):
    """Return a row of length 1 for each excerpt. `spans` gives its slices of `numbers`, shape (n, k, 2)."""
    size = int((spans[..., 1] - spans[..., 0]).sum()) + 1
    values, columns = np.empty(size, np.float32), np.empty(size, np.int32)
    starts = np.zeros(len(spans) + 1, np.int32)
    _inputs(numbers, spans, weights, np.uint64(dropout * 2**32), np.uint64(seed), values, columns, starts)
    return csr_array(
        (values[: starts[-1]], columns[: starts[-1]], starts), (len(spans), len(weights))
    ).tocsc()


@kernel
def _inputs(numbers, spans, weights, threshold, seed, values, columns, starts):
    counts, size, state = np.zeros(len(weights), np.uint16), np.uint64(0), seed
    for row in range(len(spans)):
        first = end = size
        for start, stop in spans[row]:
            for i in range(np.uint64(start), np.uint64(stop)):
                number = columns[end] = numbers[i]
                end += np.uint64(counts[number] == 0)
                counts[number] += 1
        square = np.float32(1e-9)
        for i in range(first, end):
            number = np.uint64(columns[i])
            state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            kept = state >> np.uint64(32) >= threshold
            value = np.sqrt(np.float32(counts[number])) * weights[number]
            columns[size], values[size], counts[number] = number, value, 0
            square += value * value
            size += np.uint64(kept)
        values[first:size] *= np.float32(1 / np.sqrt(square) / (1 - threshold / 2**32))
        starts[row + 1] = size


class SparseLayer:
    """A linear layer with one RMSprop step size for each feature's row."""

    def __init__(self, features, width, random, pool):
        """`pool` has two threads, of which one takes the even features and one the odd."""
        self._pool = pool
        self.table = (0.1 * random.standard_normal((features, width))).astype(np.float32)
        self._squares = np.zeros(features, np.float32)

    def forward(self, x):
        outs = np.zeros((2, x.shape[0], self.table.shape[1]), np.float32)
        list(self._pool.map(lambda i: _forward(i, x.indptr, x.indices, x.data, self.table, outs[i]), (0, 1)))
        return outs.sum(axis=0)

    def step(self, x, gradient, rate, decay, count):
        """Take step number `count`, from 1, given the loss's gradient for `forward`'s output."""
        settings = np.float32([rate, 1 - rate * decay, max(0.01, 1 / count)])
        arguments = x.indptr, x.indices, x.data, gradient, self.table, self._squares, *settings
        list(self._pool.map(lambda i: _step(i, *arguments), (0, 1)))


@numba.njit(fastmath=True, inline="always")
def _add_rows(first, last, rows, values, matrix, total):
    """Add some rows of a matrix, each times its value, to `total`. Four at once spare its stores."""
    fours = first + (last - first) // 4 * 4
    for i in range(first, fours, 4):
        a, b, c, d = (
            np.uint64(rows[i]),
            np.uint64(rows[i + 1]),
            np.uint64(rows[i + 2]),
            np.uint64(rows[i + 3]),
        )
        p, q, r, s = values[i], values[i + 1], values[i + 2], values[i + 3]
        for k in range(np.uint64(len(total))):
            total[k] += p * matrix[a, k] + q * matrix[b, k] + r * matrix[c, k] + s * matrix[d, k]
    for i in range(fours, last):
        a, p = np.uint64(rows[i]), values[i]
        for k in range(np.uint64(len(total))):
            total[k] += p * matrix[a, k]


@kernel
def _forward(first, starts, rows, values, table, out):
    # Feature by feature, since the table is far larger than the cache and the output is not.
    for feature in range(first, len(table), 2):
        for i in range(np.uint64(starts[feature]), np.uint64(starts[feature + 1])):
            row, value = np.uint64(rows[i]), values[i]
            for k in range(np.uint64(table.shape[1])):
                out[row, k] += value * table[feature, k]


@kernel
def _step(first, starts, rows, values, gradient, table, squares, rate, shrink, forgetting):
    total = np.zeros(table.shape[1], np.float32)
    for feature in range(first, len(table), 2):
        total[:] = 0
        _add_rows(starts[feature], starts[feature + 1], rows, values, gradient, total)
        square, own = np.float32(0), table[feature]
        for k in range(len(total)):
            square += total[k] * total[k]
        squares[feature] += forgetting * (square / len(total) - squares[feature])
        size = rate / np.sqrt(squares[feature] + np.float32(1e-20))
        for k in range(len(total)):
            own[k] = shrink * own[k] - size * total[k]

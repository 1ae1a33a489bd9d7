"""A measure over many vectors: all pairs, across two sets, or the nearest alone.

The work is cut into blocks whose size depends on the vectors alone, so any number of jobs gives one result.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.measures.scaling import Prepare
from stylome.measures.table import Measure, measure_named
from stylome.runtime.executor import parallel_map
from stylome.runtime.jit import kernel

_LABEL = "Measuring distances"
_MANY_FEATURES = 2_000  # past this a block has fewer rows, so that even a hundred texts fill all cores


@dataclass(frozen=True)
class FittedMeasure:
    """A measure with its scaling learnt from one set of texts, to be used on any."""

    measure: Measure
    scale: Prepare

    @classmethod
    def of(cls, measure: str, vectors: Floats) -> "FittedMeasure":
        found = measure_named(measure)
        return cls(found, found.scaling(_rows(vectors)))

    def prepare(self, vectors: Floats) -> Floats:
        return _rows(self.measure.each_row(self.scale(_rows(vectors))))

    def between(self, rows: Floats, columns: Floats) -> Floats:
        """The distance from each of `rows` to each of `columns`."""
        blocks = _blocks(self.prepare(rows))
        strips = parallel_map(partial(_against, self.measure, self.prepare(columns)), blocks, _LABEL)
        return np.vstack([np.empty((0, len(columns))), *strips])


def all_pairs(vectors: Floats, measure: str) -> Floats:
    """The square table of distances, with 0 on its diagonal."""
    square = np.empty((len(vectors), len(vectors)))
    for first, strip in _upper_strips(vectors, measure):
        end = first + len(strip)
        corner = np.triu(strip[:, : len(strip)], 1)
        square[first:end, first:end] = corner + corner.T
        square[first:end, end:] = strip[:, len(strip) :]
        square[end:, first:end] = strip[:, len(strip) :].T
    return square


def condensed_pairs(vectors: Floats, measure: str) -> Floats:
    """The distances above the diagonal, in the order of SciPy's `pdist`."""
    pairs, done = np.empty(len(vectors) * (len(vectors) - 1) // 2), 0
    for _, strip in _upper_strips(vectors, measure):
        above = strip[np.arange(strip.shape[1]) > np.arange(len(strip))[:, None]]
        pairs[done : done + len(above)] = above
        done += len(above)
    return pairs


def nearest(vectors: Floats, measure: str, count: int) -> tuple[Ints, Floats]:
    """Each row's `count` nearest other rows and their distances, nearest first; on a tie, the earlier row."""
    fitted = FittedMeasure.of(measure, vectors)
    prepared = fitted.prepare(vectors)
    work = partial(_nearest_of_block, fitted.measure, prepared, count)
    found = list(parallel_map(work, _starts(prepared), _LABEL))
    return np.vstack([rows for rows, _ in found]), np.vstack([distances for _, distances in found])


def _rows(vectors: Floats) -> Floats:
    """The one layout that the kernels are compiled for."""
    return np.require(vectors, np.float64, ["C_CONTIGUOUS", "WRITEABLE"])


def _starts(prepared: Floats) -> range:
    return range(0, len(prepared), 256 if prepared.shape[1] <= _MANY_FEATURES else 32)


def _blocks(prepared: Floats) -> list[Floats]:
    starts = _starts(prepared)
    return [_rows(prepared[first : first + starts.step]) for first in starts]


def _against(measure: Measure, columns: Floats, block: Floats) -> Floats:
    return np.hstack([measure.compare(_rows(block), other) for other in _blocks(columns)])


def _upper_strips(vectors: Floats, measure: str) -> Iterator[tuple[int, Floats]]:
    """Each block's first row, and the block's distances to the rows from that one on."""
    fitted = FittedMeasure.of(measure, vectors)
    prepared = fitted.prepare(vectors)
    starts = _starts(prepared)
    return zip(starts, parallel_map(partial(_strip, fitted.measure, prepared), starts, _LABEL), strict=True)


def _strip(measure: Measure, prepared: Floats, first: int) -> Floats:
    blocks = _blocks(prepared[first:])
    return np.hstack([measure.compare(blocks[0], other) for other in blocks])


def _nearest_of_block(measure: Measure, prepared: Floats, count: int, first: int) -> tuple[Ints, Floats]:
    starts, blocks = _starts(prepared), _blocks(prepared)
    block = blocks[starts.index(first)]
    rows, distances = np.zeros((len(block), count), np.int64), np.full((len(block), count), np.inf)
    for start, other in zip(starts, blocks, strict=True):
        _keep_nearest(measure.compare(block, other), first, start, rows, distances)
    return rows, distances


@kernel
def _keep_nearest(block: Floats, first_row: int, first_column: int, rows: Ints, distances: Floats) -> None:
    """Insert a block's distances into each row's sorted list of the nearest so far."""
    last = rows.shape[1] - 1
    for i in range(len(block)):
        worst = distances[i, last]
        for j in range(block.shape[1]):
            if block[i, j] < worst and first_row + i != first_column + j:
                at = last
                while at > 0 and distances[i, at - 1] > block[i, j]:
                    rows[i, at], distances[i, at] = rows[i, at - 1], distances[i, at - 1]
                    at -= 1
                rows[i, at], distances[i, at] = first_column + j, block[i, j]
                worst = distances[i, last]

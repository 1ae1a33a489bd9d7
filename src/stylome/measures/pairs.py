"""Computing distance matrices, within one set of vectors or between two.

The work is cut into blocks whose size depends on the vectors alone, so any number of jobs gives one result.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from stylome.arrays import Floats
from stylome.measures.scaling import Prepare
from stylome.measures.table import Measure, measure_named
from stylome.runtime.executor import parallel_map

LABEL = "Measuring distances"
_MANY_FEATURES = 2_000  # past this a block has fewer rows, so that even a hundred texts fill all cores


@dataclass(frozen=True)
class FittedMeasure:
    """A measure with its scaling learnt from one set of texts, to be used on any."""

    measure: Measure
    scale: Prepare

    @classmethod
    def of(cls, measure: str, vectors: Floats) -> "FittedMeasure":
        """Fit the named measure's scaling on `vectors`."""
        found = measure_named(measure)
        return cls(found, found.scaling(_contiguous(vectors)))

    def prepare(self, vectors: Floats) -> Floats:
        """Scale and transform vectors into the rows that the measure compares."""
        return _contiguous(self.measure.each_row(self.scale(_contiguous(vectors))))

    def between(self, rows: Floats, columns: Floats) -> Floats:
        """Return the distance from each of `rows` to each of `columns`."""
        blocks = blocks_in(self.prepare(rows))
        strips = parallel_map(partial(_against, self.measure, self.prepare(columns)), blocks, LABEL)
        return np.vstack([np.empty((0, len(columns))), *strips])


def all_pairs(vectors: Floats, measure: str) -> Floats:
    """Return the square distance matrix, with 0 on its diagonal."""
    square = np.empty((len(vectors), len(vectors)))
    for first, strip in _upper_strips(vectors, measure):
        end = first + len(strip)
        corner = np.triu(strip[:, : len(strip)], 1)
        square[first:end, first:end] = corner + corner.T
        square[first:end, end:] = strip[:, len(strip) :]
        square[end:, first:end] = strip[:, len(strip) :].T
    return square


def condensed_pairs(vectors: Floats, measure: str) -> Floats:
    """Return the distances above the diagonal, in the order of SciPy's `pdist`."""
    pairs, done = np.empty(len(vectors) * (len(vectors) - 1) // 2), 0
    for _, strip in _upper_strips(vectors, measure):
        above = strip[np.arange(strip.shape[1]) > np.arange(len(strip))[:, None]]
        pairs[done : done + len(above)] = above
        done += len(above)
    return pairs


def _contiguous(vectors: Floats) -> Floats:
    """Return the array in the one layout that the kernels are compiled for."""
    return np.require(vectors, np.float64, ["C_CONTIGUOUS", "WRITEABLE"])


def block_starts(prepared: Floats) -> range:
    """Return the first row of each block of work."""
    return range(0, len(prepared), 256 if prepared.shape[1] <= _MANY_FEATURES else 32)


def blocks_in(prepared: Floats) -> list[Floats]:
    """Cut the rows into blocks of work."""
    starts = block_starts(prepared)
    return [_contiguous(prepared[first : first + starts.step]) for first in starts]


def _against(measure: Measure, columns: Floats, block: Floats) -> Floats:
    return np.hstack([measure.compare(_contiguous(block), other) for other in blocks_in(columns)])


def _upper_strips(vectors: Floats, measure: str) -> Iterator[tuple[int, Floats]]:
    """Yield each block's first row, and the block's distances to the rows from that one on."""
    fitted = FittedMeasure.of(measure, vectors)
    prepared = fitted.prepare(vectors)
    starts = block_starts(prepared)
    return zip(starts, parallel_map(partial(_strip, fitted.measure, prepared), starts, LABEL), strict=True)


def _strip(measure: Measure, prepared: Floats, first: int) -> Floats:
    blocks = blocks_in(prepared[first:])
    return np.hstack([measure.compare(blocks[0], other) for other in blocks])

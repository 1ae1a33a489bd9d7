"""Finding each vector's exact nearest neighbours without holding the whole distance matrix.

The matrix is computed in tiles. It is symmetric, so a tile can serve its columns as well as its rows.
"""

from functools import partial
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.measures.pairs import LABEL, FittedMeasure, block_starts, blocks_in
from stylome.measures.table import Measure
from stylome.runtime.executor import parallel_map
from stylome.runtime.jit import kernel

_TILES_A_SIDE, _MOST_BLOCKS_A_SIDE = 8, 16  # work for many cores, in steps short enough to interrupt
_MOST_MIRRORED = 20  # each tile fills its lists anew, which for longer ones costs more than mirroring saves


class Nearest(NamedTuple):
    """Each row's neighbours and their distances. The nearest comes first, and on a tie the earlier row."""

    rows: Ints
    distances: Floats

    @classmethod
    def empty(cls, rows: int, count: int) -> "Nearest":
        return cls(np.zeros((rows, count), np.int64), np.full((rows, count), np.inf))

    def merge(self, first: int, later: "Nearest") -> None:
        """Merge in what was found for the rows from `first` on, among later rows than any so far."""
        own = slice(first, first + len(later.rows))
        rows, distances = (np.hstack([mine[own], theirs]) for mine, theirs in zip(self, later, strict=True))
        best = np.argsort(distances, axis=1, kind="stable")[:, : self.rows.shape[1]]
        self.rows[own] = np.take_along_axis(rows, best, axis=1)
        self.distances[own] = np.take_along_axis(distances, best, axis=1)


class _Tile(NamedTuple):
    rows: slice
    columns: slice
    mirrored: bool
    """Whether it stands for the tile across the diagonal too."""


def nearest_rows(vectors: Floats, measure: str, count: int) -> Nearest:
    """Return the `count` nearest neighbours of each row among the other rows."""
    fitted = FittedMeasure.of(measure, vectors)
    prepared = fitted.prepare(vectors)
    tiles = _tiles(block_starts(prepared), count)
    results = parallel_map(partial(_within, fitted.measure, prepared, count), tiles, LABEL)
    found = Nearest.empty(len(prepared), count)
    for tile, (of_rows, of_columns) in zip(tiles, results, strict=True):
        found.merge(tile.rows.start, of_rows)
        found.merge(tile.columns.start, of_columns)
    return found


def _tiles(blocks: range, count: int) -> list[_Tile]:
    """List the tiles in an order that brings each row its columns from left to right."""
    if count > _MOST_MIRRORED:
        return [_Tile(slice(top, top + blocks.step), slice(0, blocks.stop), False) for top in blocks]
    side = blocks.step * min(-(-len(blocks) // _TILES_A_SIDE), _MOST_BLOCKS_A_SIDE)
    bands = [slice(first, first + side) for first in range(0, blocks.stop, side)]
    return [
        _Tile(rows, columns, rows != columns) for rows, columns in combinations_with_replacement(bands, 2)
    ]


def _within(measure: Measure, prepared: Floats, count: int, tile: _Tile) -> tuple[Nearest, Nearest]:
    """Find the nearest neighbours within a tile for its rows, and for its columns if it is mirrored."""
    rows, columns = prepared[tile.rows], prepared[tile.columns]
    of_rows, of_columns = Nearest.empty(len(rows), count), Nearest.empty(len(columns) * tile.mirrored, count)
    others = list(zip(block_starts(columns), blocks_in(columns), strict=True))
    for i, block in zip(block_starts(rows), blocks_in(rows), strict=True):
        for j, other in others:
            distances, top, left = measure.compare(block, other), tile.rows.start + i, tile.columns.start + j
            _keep_nearest(distances, top, left, of_rows.rows[i:], of_rows.distances[i:])
            if tile.mirrored:
                _keep_nearest(distances.T.copy(), left, top, of_columns.rows[j:], of_columns.distances[j:])
    return of_rows, of_columns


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

"""Finding each vector's exact nearest neighbours without holding the whole distance matrix.

The matrix is computed in tiles. It is symmetric, so a tile can serve its columns as well as its rows.
Cosines are first compared in single precision, which takes half the time, and the few best then exactly.
"""

from collections.abc import Callable
from functools import partial
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.measures import geometric
from stylome.measures.pairs import LABEL, FittedMeasure, block_starts
from stylome.runtime.executor import parallel_map
from stylome.runtime.jit import kernel

_TILES_A_SIDE, _MOST_BLOCKS_A_SIDE = 8, 32  # work for many cores, in steps short enough to interrupt
_MOST_MIRRORED = 20  # each tile fills its lists anew, which for longer ones costs more than mirroring saves
_SPARE = 2  # further rows on a shortlist, so that rounding can seldom have kept a neighbour off it
_FEWEST_SHORTLISTED = 2_000  # rows

_Compare = Callable[[Floats, Floats], Floats]


class Nearest(NamedTuple):
    """Each row's neighbours and their distances. The nearest comes first, and on a tie the earlier row."""

    rows: Ints
    distances: Floats

    @classmethod
    def empty(cls, rows: int, count: int) -> "Nearest":
        return cls(np.zeros((rows, count), np.int64), np.full((rows, count), np.inf))

    def since(self, first: int) -> "Nearest":
        """Return a view of the lists from this one on."""
        return Nearest(self.rows[first:], self.distances[first:])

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
    if fitted.measure.compare is geometric.cosine and len(prepared) >= max(_FEWEST_SHORTLISTED, 100 * count):
        return _by_shortlists(prepared, count)
    return _by_tiles(fitted.measure.compare, prepared, count)


def _by_shortlists(directions: Floats, count: int) -> Nearest:
    rough = _by_tiles(_negated_products, directions.astype(np.float32), count + _SPARE)
    # This is the most by which a product of unit vectors can be off, whatever the order of its sum.
    error = (directions.shape[1] + 2) * np.finfo(np.float32).eps / 2
    starts, found = block_starts(directions), Nearest.empty(len(directions), count)
    for first in starts:
        own = slice(first, first + starts.step)
        rows = np.sort(rough.rows[own], axis=1)
        found.merge(first, Nearest(rows, geometric.cosine_of_each(directions[own], directions[rows])))
    unsure = np.flatnonzero(found.distances[:, -1] >= 1 + rough.distances[:, -1] - error)
    blocks = np.split(unsure, range(starts.step, len(unsure), starts.step)) if len(unsure) else []
    results = parallel_map(partial(_among_all, directions, count), blocks, LABEL)
    for rows, exact in zip(blocks, results, strict=True):
        found.rows[rows], found.distances[rows] = exact
    return found


def _negated_products(a: Floats, b: Floats) -> Floats:
    return -a @ b.T


def _among_all(directions: Floats, count: int, rows: Ints) -> Nearest:
    """Find the nearest neighbours of a few rows by their exact cosine distances."""
    found, block, starts = Nearest.empty(len(rows), count), directions[rows], block_starts(directions)
    for left in starts:
        distances = geometric.cosine(block, directions[left : left + starts.step])
        _keep(distances, rows, left, found, Nearest.empty(0, count))
    return found


def _by_tiles(compare: _Compare, prepared: Floats, count: int) -> Nearest:
    tiles = _tiles(block_starts(prepared), count)
    results = parallel_map(partial(_within, compare, prepared, count), tiles, LABEL)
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


def _within(compare: _Compare, prepared: Floats, count: int, tile: _Tile) -> tuple[Nearest, Nearest]:
    """Find the nearest neighbours within a tile for its rows, and for its columns if it is mirrored."""
    rows, columns = prepared[tile.rows], prepared[tile.columns]
    of_rows, of_columns = Nearest.empty(len(rows), count), Nearest.empty(len(columns) * tile.mirrored, count)
    step, numbers = block_starts(prepared).step, np.arange(len(rows)) + tile.rows.start
    for i, j in product(range(0, len(rows), step), range(0, len(columns), step)):
        distances = compare(_writeable(rows[i : i + step]), _writeable(columns[j : j + step]))
        _keep(distances, numbers[i:], tile.columns.start + j, of_rows.since(i), of_columns.since(j))
    return of_rows, of_columns


def _writeable(block: Floats) -> Floats:
    """A worker's arrays may be read-only, and kernels would be compiled anew for those."""
    return block if block.flags.writeable else block.copy()


def _keep(block: Floats, numbers: Ints, first_column: int, of_rows: Nearest, of_columns: Nearest) -> None:
    """Insert a block's distances into each row's list of the nearest so far, and any column's that has one.

    `numbers` says which rows these are, so that none becomes its own neighbour.
    """
    width = block.shape[1]
    worst = of_columns.distances[:width, -1] if len(of_columns.rows) else np.full(width, -np.inf)
    _keep_nearest(block, numbers, first_column, *of_rows, *of_columns, worst.astype(block.dtype))


@kernel
def _keep_nearest(
    block: Floats,
    numbers: Ints,
    first_column: int,
    rows: Ints,
    distances: Floats,
    columns_rows: Ints,
    columns_distances: Floats,
    columns_worst: Floats,
) -> None:
    for i in range(len(block)):
        worst = distances[i, -1]
        for j in range(np.uint64(block.shape[1])):
            distance, column = block[i, j], first_column + int(np.int64(j))
            if distance < worst and numbers[i] != column:
                worst = _insert(rows, distances, i, column, distance)
            if distance < columns_worst[j]:
                columns_worst[j] = _insert(
                    columns_rows, columns_distances, column - first_column, numbers[i], distance
                )


@kernel
def _insert(rows: Ints, distances: Floats, i: int, row: int, distance: float) -> float:
    """Put a row into list i, after any that are as near, and return the list's greatest distance."""
    at = rows.shape[1] - 1
    while at > 0 and distances[i, at - 1] > distance:
        rows[i, at], distances[i, at] = rows[i, at - 1], distances[i, at - 1]
        at -= 1
    rows[i, at], distances[i, at] = row, distance
    return float(distances[i, -1])

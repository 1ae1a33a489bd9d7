"""How well the reference covers a piece of text: the sign of a reference from the wrong genre."""

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.fitted import builtin_weights
from stylome.runtime.jit import summing_kernel
from stylome.scoring.calibration import sigmoid
from stylome.style.space import Placed, StyleSpace
from stylome.style.views.counted import Axes
from stylome.text.counting import Counts

_COMMONEST, _COMMON = 300, 3_000
_NEAR_SHARE, _FEWEST_NEAR = 30, 3
_LENGTH_POWER = 0.3  # cosines grow about this fast with a piece's length


def coverage(space: StyleSpace, placed: Placed, cosines: Floats) -> Floats:
    """Three measures in each view for each piece, none of which depends much on its length.

    `cosines` are views by pieces by reference pieces.
    """
    near = min(max(_FEWEST_NEAR, cosines.shape[2] // _NEAR_SHARE), cosines.shape[2])
    nearest = [np.partition(view, -near, axis=1)[:, -near:].mean(axis=1) for view in cosines]
    columns = []
    for axes, counts, likeness in zip(space.axes.values(), placed.counts, nearest, strict=True):
        sizes = axes.sizes(counts)
        columns += [*_against_expected(counts, axes, sizes), likeness / sizes**_LENGTH_POWER]
    return np.column_stack(columns)


def _against_expected(counts: Counts, axes: Axes, sizes: Floats) -> tuple[Floats, Floats]:
    """The commonest features present, and the Bhattacharyya affinity, each over its expectation."""
    rates, sizes = axes.rates[:_COMMON].astype(np.float32), sizes.astype(np.float32)
    present, affinity = np.empty((2, len(counts)))
    _affinity(counts.row_starts, counts.columns, counts.counts, rates, sizes, present, affinity)
    return present / np.maximum(-np.expm1(-sizes[:, None] * rates[:_COMMONEST]).sum(axis=1), 1), affinity


@summing_kernel
def _affinity(
    row_starts: Ints, columns: Ints, counts: Ints, rates: Floats, sizes: Floats, present: Floats, out: Floats
) -> None:
    for row, size in enumerate(sizes):
        commonest, found, expected = 0, np.float32(0), np.float32(0)
        for i in range(np.uint64(row_starts[row]), np.uint64(row_starts[row + 1])):
            rate = rates[np.uint64(min(columns[i], len(rates) - 1))]
            found += np.sqrt(np.float32(counts[i] * (columns[i] < len(rates))) * rate)
            commonest += columns[i] < _COMMONEST
        for k in range(len(rates)):
            expected += size * rates[k] * np.sqrt(rates[k] / (np.float32(1) + size * rates[k]))
        present[row], out[row] = commonest, found / max(expected, np.float32(1))


class Typicality:
    """Sets a text's `coverage` among that of the reference's own pieces by other authors."""

    def __init__(self, own_coverage: Floats) -> None:
        self._centre = np.median(own_coverage, axis=0)
        self._spread = own_coverage.std(axis=0) + 1e-3

    def __call__(self, mean_coverage: Floats) -> Floats:
        """Near 0 for a typical text, and below it for a foreign one."""
        return np.asarray(np.arcsinh((mean_coverage - self._centre) / self._spread))


# The fit is shrunk, and sees as many wrong references as right ones. These were set on the Cllr of both.
_SHARPNESS, _THRESHOLD = 3.0, 0.3


def foreign_odds(typicality: Floats) -> Floats:
    weights = builtin_weights("typicality")
    return np.asarray(typicality @ weights[:-1] + weights[-1])


def foreignness(typicality: Floats, tolerance: float = 0.0) -> Floats:
    """The chance that a text of this `Typicality` is of another kind than the reference."""
    return sigmoid(_SHARPNESS * (foreign_odds(typicality) - _THRESHOLD - tolerance))

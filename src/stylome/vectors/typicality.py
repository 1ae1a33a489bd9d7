"""How well the reference covers a piece of text: the sign of a reference from the wrong genre."""

import numpy as np

from stylome.arrays import Floats
from stylome.text.counting import Counts
from stylome.vectors.space import Axes, Placed, StyleSpace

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
    for (view, axes), likeness in zip(space.axes.items(), nearest, strict=True):
        counts = placed.counts[view]
        sizes = np.maximum(counts.totals, 1) / axes.usual_size
        columns += [*_against_expected(counts, axes, sizes), likeness / sizes**_LENGTH_POWER]
    return np.column_stack(columns)


def _against_expected(counts: Counts, axes: Axes, sizes: Floats) -> tuple[Floats, Floats]:
    """The commonest features present, and the Bhattacharyya affinity, each over its expectation."""
    common = np.flatnonzero(counts.columns < _COMMON)
    rows, columns = counts.rows[common], counts.columns[common]
    rates = axes.rates[:_COMMON].astype(np.float32)
    expected = sizes[:, None].astype(np.float32) * rates
    present = np.bincount(rows[columns < _COMMONEST], minlength=len(counts))
    affinity = np.bincount(rows, np.sqrt(counts.counts[common] * rates[columns]), len(counts))
    return (
        present / np.maximum(-np.expm1(-expected[:, :_COMMONEST]).sum(axis=1), 1),
        affinity / np.maximum((expected / np.sqrt(1 + expected) * np.sqrt(rates)).sum(axis=1), 1),
    )


class Typicality:
    """Sets a text's `coverage` among that of the reference's own pieces by other authors."""

    def __init__(self, own_coverage: Floats) -> None:
        self._centre = np.median(own_coverage, axis=0)
        self._spread = own_coverage.std(axis=0) + 1e-3

    def __call__(self, mean_coverage: Floats) -> Floats:
        """Near 0 for a typical text, and below it for a foreign one."""
        return np.asarray(np.arcsinh((mean_coverage - self._centre) / self._spread))

"""How far texts differ as editions do: by trigrams that one side has and the other all but lacks."""

import numpy as np

from stylome.arrays import Flags, Floats, Ints, run_bounds
from stylome.runtime.jit import summing_kernel

_RATIO, _LEAST_COUNT = (
    8.0,
    4.0,
)  # a trigram is lacking at an eighth of its expected count, if that is 4 or more
_STEADY_SHARE = 0.4
_SMALLEST_GAP = 0.001


def root_rates(counts: Floats) -> tuple[Floats, Floats]:
    """Return the square roots of each row's rates, and each row's total."""
    totals = np.maximum(counts.sum(axis=1), 1)
    return np.sqrt(counts / totals[:, None]), totals


def steady_columns(counts: Floats, unit_ids: Ints, authors: Ints) -> Flags:
    """Flag the trigrams that are in many pieces of every unit of some author, as a name or a term is not."""
    bounds = run_bounds(unit_ids)
    shares = np.add.reduceat(counts > 0, bounds[:-1], dtype=np.float32) / np.diff(bounds)[:, None]
    return np.asarray(np.minimum.reduceat(shares, run_bounds(authors)[:-1]).max(axis=0) >= _STEADY_SHARE)


def log_gaps(counts: Floats, others: Floats, columns: Flags) -> Floats:
    """Return the log of the Hellinger distance that lacking trigrams make, shape (n_rows, n_other_rows)."""
    (roots, totals), (other_roots, other_totals) = root_rates(counts), root_rates(others)
    floors, other_floors = np.sqrt(_LEAST_COUNT / totals), np.sqrt(_LEAST_COUNT / other_totals)
    gaps = np.empty((len(counts), len(others)))
    _gaps(roots.compress(columns, 1), floors, other_roots.compress(columns, 1), other_floors, gaps)
    return np.log(gaps + _SMALLEST_GAP)


@summing_kernel
def _gaps(roots: Floats, floors: Floats, others: Floats, other_floors: Floats, out: Floats) -> None:
    ratio = np.float32(np.sqrt(_RATIO))
    for text in range(len(roots)):
        for other in range(len(others)):
            total, floor = np.float32(0), max(floors[text], other_floors[other])
            for k in range(roots.shape[1]):
                high, low = max(roots[text, k], others[other, k]), min(roots[text, k], others[other, k])
                total += (high - low) ** 2 * np.float32((high > ratio * low) & (high > floor))
            out[text, other] = total

"""Chooses the noises of the cohort's three whitenings, by how well they tell authors apart together."""

from dataclasses import replace
from itertools import product

import numpy as np
from cases import settings_of
from store import write

from stylome.scoring.calibration import LN10, balanced, fit_logistic
from stylome.scoring.metrics import cllr
from stylome.style.comparison import Comparison
from stylome.style.reference import ReferenceSet, arranged
from stylome.style.sides import Sides

CORPORA = ["russian-novels", "latin", "presidents", "fanfiction-fr", "fanfiction-pl", "fanfiction-en"]
"""None is one that the benchmarks judge."""
GRIDS = {
    "plain": [(300.0, 0.0)],  # so much noise that nothing is whitened
    "total": [(noise, 0.0) for noise in (0.25, 0.5, 1.0, 2.0)],
    "within": list(product((0.15, 0.3, 0.6), (1.0, 3.0, 9.0))),
}
GRID = [pair for own in GRIDS.values() for pair in own]
SETTINGS = 4


def as_entry(pairs):
    return {name: {"noise": noise, "author_noise": shared} for name, (noise, shared) in pairs.items()}


def trials(name, random):
    """Return the measures of every language's views, shape (n_trials, n_views, n_whitenings), and truth."""
    reference, casts = settings_of(name, random)
    works, cast = arranged(reference), casts[1][0]
    fitted = replace(ReferenceSet.of(works), whitenings=as_entry({str(pair): pair for pair in GRID}))
    known, questioned = (Sides(fitted, [[text] for text in side]) for side in cast[:2])
    measures = Comparison(known, questioned, np.zeros(len(works), bool)).similarities
    by_view = measures.reshape(cast.same.size, len(fitted.space.views), len(GRID), -1).mean(axis=3)
    return by_view[:, [name != "encoder" for name in fitted.space.views]], cast.same.ravel()


def main():
    random = np.random.default_rng(0)
    measures, same = map(
        np.concatenate, zip(*(trials(name, random) for name in CORPORA * SETTINGS), strict=True)
    )

    def cost(pairs):
        design = np.c_[
            measures[:, :, list(map(GRID.index, pairs))].reshape(len(same), -1), np.ones(len(same))
        ]
        weights = fit_logistic(design, same, balanced(same, 1_000), np.zeros(design.shape[1]), 2.0)
        return cllr(design @ weights / LN10, same)

    costs = {pairs: cost(pairs) for pairs in product(*GRIDS.values())}
    print(f"Cllr by whitenings: from {min(costs.values()):.3f} to {max(costs.values()):.3f}")
    write("whitenings", lambda _: as_entry(dict(zip(GRIDS, min(costs, key=costs.get), strict=True))), ())

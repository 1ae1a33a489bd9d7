"""Cluster texts hierarchically. A tree is a list of merges in the format of SciPy's linkage matrix."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np
from scipy.cluster import hierarchy

from stylome.advice import Option
from stylome.arrays import Floats, Ints
from stylome.errors import check_choice, check_range
from stylome.measures.pairs import condensed_pairs
from stylome.runtime.executor import parallel_map
from stylome.vectors.columns import Blocks

LINKAGES = ("complete", "average", "single", "ward", "ward-d")
MOST_TEXTS = 20_000  # their distances take 1.6 GB, and SciPy works on a copy

_RESAMPLES_AT_ONCE = 20
_CELLS_AT_ONCE = 20_000_000


def link(distances: Floats, linkage: str) -> Floats:
    """Return the linkage matrix for a condensed distance matrix, which lists the upper triangle."""
    merges: Floats
    if check_choice(Option("linkage"), linkage, LINKAGES) == "ward-d":
        # R's ward.D takes the distances for squared ones.
        merges = hierarchy.linkage(np.sqrt(distances), "ward")
        merges[:, 2] **= 2
    else:
        merges = hierarchy.linkage(distances, linkage)
    return merges


def link_vectors(vectors: Floats, measure: str, linkage: str, features: int | None = None) -> Floats:
    """Return the linkage matrix for the rows of `vectors`, using only the first `features` columns."""
    return link(condensed_pairs(vectors[:, :features], measure), linkage)


def link_resamples(
    blocks: Blocks, counts: Sequence[int], measure: str, linkage: str, times: int, seed: int
) -> Iterator[Floats]:
    """Yield the linkage matrices of `times` bootstrap resamples, which cycle through the feature `counts`."""
    cells = (len(blocks.bounds) - 1) * blocks.counts.shape[1]
    at_once = max(1, min(_RESAMPLES_AT_ONCE, _CELLS_AT_ONCE // cells))
    work = partial(_link_batch, blocks, counts, measure, linkage, seed)
    for batch in parallel_map(work, _batches(times, at_once), "Resampling"):
        yield from batch


def _link_batch(
    blocks: Blocks, counts: Sequence[int], measure: str, linkage: str, seed: int, resamples: range
) -> list[Floats]:
    tables = blocks.resample(np.random.default_rng([seed, resamples.start]), len(resamples))
    return [
        link_vectors(table, measure, linkage, counts[resample % len(counts)])
        for resample, table in zip(resamples, tables, strict=True)
    ]


def link_draws(
    draw: Callable[[np.random.Generator], Floats], linkage: str, times: int, seed: int
) -> Iterator[Floats]:
    """Yield the linkage matrices of `times` condensed distance matrices, each of which `draw` resamples."""
    work = partial(_link_drawn, draw, linkage, seed)
    for batch in parallel_map(work, _batches(times, _RESAMPLES_AT_ONCE), "Resampling"):
        yield from batch


def _link_drawn(
    draw: Callable[[np.random.Generator], Floats], linkage: str, seed: int, resamples: range
) -> list[Floats]:
    return [link(draw(np.random.default_rng([seed, resample])), linkage) for resample in resamples]


def _batches(times: int, at_once: int) -> list[range]:
    return [range(first, min(first + at_once, times)) for first in range(0, times, at_once)]


def cut_tree(merges: Floats, clusters: int) -> Ints:
    """Cut a tree into exactly so many clusters, and return each text's, numbered from 1 in leaf order."""
    check_range("clusters", clusters, 1, len(merges) + 1)
    untied = merges.copy()
    untied[:, 2] = np.arange(1, len(merges) + 1)
    labels = hierarchy.fcluster(untied, len(merges) + 1 - clusters, "distance")
    _, first_seen = np.unique(labels[hierarchy.leaves_list(merges)], return_index=True)
    renumbered: Ints = np.argsort(np.argsort(first_seen))[labels - 1] + 1
    return renumbered

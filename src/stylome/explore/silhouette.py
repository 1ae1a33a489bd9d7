"""Choose the number of clusters in a tree by the best mean silhouette (Rousseeuw 1987)."""

import numpy as np
from scipy.cluster.hierarchy import leaves_list

from stylome.arrays import Floats, Ints, bounds_of
from stylome.explore.linkage import cut_tree

_MOST_SAMPLED = 1_000  # texts whose silhouettes are averaged
_MOST_CUTS = 150
_LARGEST_SHARE = 0.6  # of the texts. Past it, most clusters would be single texts.


def best_count(distances: Floats, merges: Floats) -> int:
    """Return the number of clusters with the best mean silhouette, given a condensed distance matrix.

    The silhouette is undefined for one cluster, so the answer is 1 only if all texts are identical.
    """
    if not distances.any():
        return 1
    texts = len(merges) + 1
    most = max(2, int(_LARGEST_SHARE * texts))
    counts = (
        np.arange(2, most + 1)
        if most <= _MOST_CUTS
        else np.unique(np.geomspace(2, most, _MOST_CUTS).round().astype(int))
    )
    return int(counts[np.argmax(silhouettes(distances, merges, counts))])


def silhouettes(distances: Floats, merges: Floats, counts: Ints) -> Floats:
    """Return the mean silhouette for each number of clusters in `counts`. Large trees are sampled."""
    order = leaves_list(merges).astype(np.int64)
    places = np.unique(np.linspace(0, len(order) - 1, _MOST_SAMPLED).round().astype(int))
    # In the order of the leaves every cluster is a run, so its distances' sum is a difference of these.
    running = np.zeros((len(places), len(order) + 1))
    for row, text in zip(running, order[places], strict=True):
        np.cumsum(_distances_from(text, order, distances), out=row[1:])
    cuts = (cut_tree(merges, int(count))[order] - 1 for count in counts)
    return np.array([_mean_silhouette(running, places, clusters) for clusters in cuts])


def _distances_from(text: int, order: Ints, distances: Floats) -> Floats:
    """Return one row of the square distance matrix, which is never built since it takes twice the memory."""
    low, high = np.minimum(text, order), np.maximum(text, order)
    places = len(order) * low - low * (low + 3) // 2 + high - 1
    return np.where(low < high, distances.take(places, mode="clip"), 0)


def _mean_silhouette(running: Floats, places: Ints, clusters: Ints) -> float:
    sizes, own, sampled = np.bincount(clusters), clusters[places], np.arange(len(places))
    sums = np.diff(running[:, bounds_of(sizes)], axis=1)
    within = sums[sampled, own] / np.maximum(sizes[own] - 1, 1)
    sums[sampled, own] = np.inf
    nearest = (sums / sizes).min(axis=1)
    each = (nearest - within) / np.maximum(np.maximum(nearest, within), 1e-300)
    return float(np.mean((sizes[own] > 1) * each))

"""Project texts onto a plane by PCA, multidimensional scaling, t-SNE or LSA."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh
from scipy.sparse.linalg import eigsh

from stylome.arrays import Floats, Ints
from stylome.explore.neighbours import Compared
from stylome.measures.scaling import directions, ratio, z_scores
from stylome.vectors.lsa import GLOBAL_WEIGHTS, local_weights

_MOST_FOR_DENSE = 1_000
_PERPLEXITY = 30
_MOST_FOR_EXACT_TSNE = 200
_MOST_FOR_FIDELITY = 1_000


@dataclass(frozen=True, kw_only=True)
class Plane:
    """A projection of texts onto two axes."""

    coordinates: Floats
    """The position of each text, shape (n_texts, 2)."""
    axis: str
    """The word for an axis in figures, such as "component"."""
    explained: Floats | None = None
    """The share of the variance on each axis, shape (2,). It is None for MDS and t-SNE."""
    loadings: Floats | None = None
    """Each axis as a unit vector over the features, shape (n_features, 2). It is None for MDS and t-SNE."""
    fidelity: float | None = None
    """For MDS and t-SNE, the correlation between the distances on the plane and the measured ones."""


@dataclass(frozen=True)
class Map(Plane, Compared):
    """A projection of texts onto two axes, with the texts and the features that it was made from."""

    features: tuple[str, ...]
    """The features that were counted, in the order of the rows of `loadings`."""


def principal_components(vectors: Floats, axis: str = "component") -> Plane:
    """Project the rows of `vectors` onto the first two principal components of their covariance."""
    offsets = vectors - vectors[0]
    offsets -= offsets.mean(0)
    if len(offsets) <= offsets.shape[1]:
        scores = _from_products(offsets @ offsets.T)
        loadings = offsets.T @ scores * ratio(1.0, (scores**2).sum(0))
    else:
        loadings = _from_products(offsets.T @ offsets)
        loadings *= ratio(1.0, np.linalg.norm(loadings, axis=0))
    loadings *= _signs(loadings)
    scores = offsets @ loadings
    explained = (scores**2).sum(0) / ((offsets**2).sum() or 1)
    return Plane(coordinates=scores, axis=axis, explained=explained, loadings=loadings)


def standardised_components(frequencies: Floats) -> Plane:
    """Run PCA on the correlation matrix, so that every feature has the same weight."""
    return principal_components(z_scores(frequencies)(frequencies))


def latent_space(counts: Floats, totals: Ints) -> Plane:
    """Run LSA: weight log counts by entropy, scale each text to length 1, and take two components."""
    weighted = local_weights("log", counts, totals.astype(float)) * GLOBAL_WEIGHTS["entropy"](counts)
    return principal_components(directions(weighted)[:, :-1], "LSA dimension")


def classical_scaling(distances: Floats, _seed: int = 0) -> Plane:
    """Run Torgerson's multidimensional scaling on a square distance matrix, as R's `cmdscale` does."""
    products = distances**2 / -2
    products -= products.mean(0)
    products -= products.mean(1, keepdims=True)
    coordinates = _from_products(products)
    coordinates *= _signs(coordinates)
    return Plane(coordinates=coordinates, axis="dimension", fidelity=_fidelity(coordinates, distances))


def tsne(distances: Floats, seed: int) -> Plane:
    """Run t-SNE on a square distance matrix."""
    from sklearn.manifold import TSNE

    start = classical_scaling(distances).coordinates
    # A start from MDS keeps the broad layout, and the noise separates texts that start together.
    start = start / (start[:, 0].std() or 1) + np.random.default_rng(seed).normal(0, 1e-3, start.shape)
    model = TSNE(
        metric="precomputed",
        init=1e-4 * start,
        perplexity=min(_PERPLEXITY, max(1, (len(distances) - 1) / 5)),
        method="exact" if len(distances) <= _MOST_FOR_EXACT_TSNE else "barnes_hut",
        random_state=seed,
    )
    coordinates = model.fit_transform(distances).astype(float)
    return Plane(coordinates=coordinates, axis="t-SNE dimension", fidelity=_fidelity(coordinates, distances))


FROM_DISTANCES: dict[str, Callable[[Floats, int], Plane]] = {"mds": classical_scaling, "tsne": tsne}
TITLES = {
    "mds": "classical multidimensional scaling",
    "pca": "principal components of the correlations",
    "pca-cov": "principal components of the covariances",
    "tsne": "t-SNE",
    "lsa": "latent semantic analysis",
}


def _from_products(products: Floats) -> Floats:
    """Return the two leading eigenvectors, each times the root of its eigenvalue, or zeros if it has none."""
    size = len(products)
    if size <= _MOST_FOR_DENSE or not products.any():
        values, vectors = eigh(products, subset_by_index=[max(size - 2, 0), size - 1])
    else:
        values, vectors = eigsh(products, 2, which="LA", v0=np.random.default_rng(0).random(size))
    values[values < 1e-12 * abs(values.max())] = 0
    return np.pad((vectors * np.sqrt(values))[:, ::-1], [(0, 0), (0, 2 - len(values))])


def _signs(axes: Floats) -> Floats:
    """Return the sign that makes each axis's largest entry positive, since an axis may point either way."""
    return np.where(axes[abs(axes).argmax(0), [0, 1]] < 0, -1.0, 1.0)


def _fidelity(coordinates: Floats, distances: Floats) -> float | None:
    some = np.arange(0, len(distances), -(-len(distances) // _MOST_FOR_FIDELITY))
    a, b = (some[side] for side in np.triu_indices(len(some), 1))
    drawn, measured = np.linalg.norm(coordinates[a] - coordinates[b], axis=1), distances[a, b]
    return float(np.corrcoef(drawn, measured)[0, 1]) if np.ptp(drawn) and np.ptp(measured) else None

"""The term weights and the truncated SVD of latent semantic analysis. Counts have a row for each text."""

from collections.abc import Callable

import numpy as np

from stylome.arrays import Floats

_NEGLIGIBLE = 1e-10

LOCAL_WEIGHTS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "tf": lambda counts, _: counts,
    "log": lambda counts, _: np.log1p(counts),
    "binary": lambda counts, _: np.sign(counts),
    # These two leave no trace of a text's length in its row, which centring needs.
    "root": lambda counts, _: np.sqrt(counts),
    "relative": lambda counts, lengths: counts / np.sqrt(lengths),
}


def local_weights(name: str, counts: Floats, totals: Floats) -> Floats:
    """Apply a local weight, and divide each row by the square root of its text's number of n-grams."""
    lengths = np.maximum(totals, 1)[:, None]
    weighted: Floats = LOCAL_WEIGHTS[name](counts, lengths) / np.sqrt(lengths)
    return weighted


def _entropy(counts: Floats) -> Floats:
    """Return 1 + Σ p log p / log N, with p the share of an n-gram's count in each of N texts."""
    shares = counts / np.maximum(counts.sum(0), 1)
    weights: Floats = 1 + (shares * np.log(shares + (shares == 0))).sum(0) / np.log(max(len(counts), 2))
    return weights


GLOBAL_WEIGHTS: dict[str, Callable[[Floats], Floats]] = {
    "entropy": _entropy,
    "idf": lambda counts: np.log2(len(counts) / np.maximum(np.count_nonzero(counts, 0), 1)) + 1,
    "none": lambda counts: np.ones(counts.shape[1]),
}


def truncated_gram(products: Floats, rank: int) -> Floats:
    """Return the Gram matrix of some rows after a truncated SVD, given their Gram matrix before it.

    The SVD keeps `rank` singular values, or all if that is 0. `products` may also be a stack of matrices.
    """
    if not 0 < rank < products.shape[-1]:
        return products
    squares, vectors = np.linalg.eigh(products)
    kept = vectors[..., -rank:]
    truncated: Floats = (kept * squares[..., None, -rank:]) @ kept.swapaxes(-1, -2)
    return truncated


def right_vectors(rows: Floats, rank: int) -> Floats:
    """Return up to `rank` leading right singular vectors, as rows. Projecting on them folds a text in."""
    squares, vectors = np.linalg.eigh(rows @ rows.T)
    kept = np.flatnonzero(squares > _NEGLIGIBLE * squares[-1])[::-1][:rank]
    basis: Floats = (vectors[:, kept] / np.sqrt(squares[kept])).T @ rows
    return basis

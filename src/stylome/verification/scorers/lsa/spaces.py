"""From texts to dissimilarities, in a problem's own matrix or in one of training texts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from stylome.arrays import Floats
from stylome.measures import geometric
from stylome.text.counting import count, count_by
from stylome.text.ngrams import NGrams
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary
from stylome.vectors.lsa import GLOBAL_WEIGHTS, local_weights, right_vectors, truncated_gram

MATRICES = ("problem", "training")
SCALINGS = ("none", "centred", "z-scores")
_BY_DIFFERENCES = {"manhattan": geometric.mean_manhattan, "canberra": geometric.canberra}
PRODUCT_MEASURES = ("cosine", "extended-jaccard", "euclidean")
MEASURES = (*PRODUCT_MEASURES, *_BY_DIFFERENCES)

_TINY = 1e-12


class Settings(NamedTuple):
    n: int
    matrix: str
    local_weight: str
    global_weight: str
    scaling: str = "none"
    top: int = 0
    """How many of the most frequent n-grams a training matrix has. A problem's own has all."""
    rank: int = 0
    """How many singular values are kept, or 0 for no cut."""
    measure: str = "cosine"
    rule: str = "published"

    @property
    def weighting(self) -> "Settings":
        """What is left without the choices that need no new matrix."""
        return Settings(*self[:6])


def _from_products(products: Floats, measure: str) -> Floats:
    squares = np.diagonal(products, axis1=-2, axis2=-1)
    a, b = squares[..., :, None], squares[..., None, :]
    if measure == "euclidean":
        return np.sqrt(np.maximum(a + b - 2 * products, 0))
    whole = np.sqrt(np.abs(a * b)) if measure == "cosine" else a + b - products
    return np.maximum(1 - products / np.maximum(whole, _TINY), 0)


def own_deltas(texts: Sequence[str], choices: Sequence[Settings]) -> Floats:
    """Return the dissimilarities in a matrix of these texts alone, for each of settings with one n."""
    grams, counts = count(NGrams("chars", choices[0].n, choices[0].n), texts)
    table = counts.dense(grams.size)
    # Most n-grams are in one text only. They share one global weight and add to the diagonal alone.
    is_shared = np.bincount(counts.columns, minlength=grams.size) > 1
    shared, lone, totals = table.compress(is_shared, 1), table.compress(~is_shared, 1), counts.totals * 1.0
    local = {
        name: (local_weights(name, shared, totals), np.diag((local_weights(name, lone, totals) ** 2).sum(1)))
        for name in {s.local_weight for s in choices}
    }
    with_lone = np.hstack([shared, np.eye(len(texts), 1)])
    squared = {name: GLOBAL_WEIGHTS[name](with_lone) ** 2 for name in {s.global_weight for s in choices}}
    pairs = list(dict.fromkeys((s.local_weight, s.global_weight) for s in choices))
    products = np.array(
        [(local[a][0] * squared[b][:-1]) @ local[a][0].T + local[a][1] * squared[b][-1] for a, b in pairs]
    )
    cut = {rank: truncated_gram(products, rank) for rank in {s.rank for s in choices}}
    deltas = {key: _from_products(cut[key[0]], key[1]) for key in {(s.rank, s.measure) for s in choices}}
    return np.array([deltas[s.rank, s.measure][pairs.index(s[2:4])] for s in choices])


def common_grams(texts: Sequence[str], n: int, top: int) -> list[str]:
    """Return the most frequent n-grams of those in more than one text."""
    grams, counts = count(NGrams("chars", n, n), texts)
    sums = np.bincount(counts.columns, counts.counts, grams.size)
    shared = np.flatnonzero(np.bincount(counts.columns, minlength=grams.size) > 1)
    chosen = shared[np.argsort(-sums[shared], kind="stable")[:top]]
    return grams.taken(chosen).strings()


def gram_counts(texts: Sequence[str], grams: list[str], n: int) -> tuple[Floats, Floats]:
    """Return each text's count of each n-gram, and of all its n-grams."""
    counts = count_by(Vocabulary.of(Spans.of(grams)).find, NGrams("chars", n, n), texts)
    return counts.dense(len(grams)), counts.totals * 1.0


@dataclass(frozen=True)
class Space:
    """What a matrix of training texts has taught: each n-gram's centre and weight, and singular vectors."""

    centre: Floats
    weights: Floats
    basis: Floats

    @classmethod
    def of(cls, counts: Floats, totals: Floats, settings: Settings) -> "Space":
        rows = local_weights(settings.local_weight, counts, totals)
        centre = rows.mean(0) * (settings.scaling != "none")
        weights = GLOBAL_WEIGHTS[settings.global_weight](counts)
        if settings.scaling == "z-scores":
            spread = rows.std(0)
            weights = np.divide(weights, spread, out=np.zeros_like(spread), where=spread > _TINY)
        basis = right_vectors((rows - centre) * weights, settings.rank) if settings.rank else rows[:0]
        return cls(centre, weights, basis)

    def deltas(self, counts: Floats, totals: Floats, choices: Sequence[Settings]) -> Floats:
        """Return the dissimilarities of texts folded in, for each of settings with one weighting."""
        rows = (local_weights(choices[0].local_weight, counts, totals) - self.centre) * self.weights
        rows, folded = np.ascontiguousarray(rows), rows @ self.basis.T
        deltas = {}
        for rank, measure in {(s.rank, s.measure) for s in choices}:
            if measure in _BY_DIFFERENCES:
                rebuilt = folded[:, :rank] @ self.basis[:rank] if rank else rows
                deltas[rank, measure] = _BY_DIFFERENCES[measure](rebuilt, rebuilt)
            else:
                places = folded[:, :rank] if rank else rows
                deltas[rank, measure] = _from_products(places @ places.T, measure)
        return np.array([deltas[s.rank, s.measure] for s in choices])

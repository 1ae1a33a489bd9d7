"""Built-in populations of English writers, which stand in for a reference: their vectors and word rates."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from stylome.arrays import Floats, run_means, unit
from stylome.fitted import fitted_file
from stylome.runtime.loading import lazy
from stylome.style.confounds import edition_signs, higher_and_lower, subject_signs
from stylome.style.encoder.features import FAMILIES
from stylome.style.encoder.network import PIECE_WORDS, encoder
from stylome.style.sides import CutSides, Side
from stylome.style.views.tokens import TokenBatch
from stylome.text.counting import Counts

_NEAR_SHARE, _FEWEST_NEAR = 30, 5
_COMMON_FEATURES = 2_000
_NOISE = 1.0  # in whitening, as a multiple of the mean variance


class EncodedSides(CutSides):
    """Several sides as the encoder sees them."""

    def __init__(self, sides: Sequence[Side]) -> None:
        super().__init__(sides, PIECE_WORDS)
        network = encoder()
        batches = TokenBatch.batches(self.pieces, network.features.function_words)
        families = list(map(Counts.stacked, zip(*map(network.features.counts, batches), strict=True)))
        self.piece_vectors = network.forward(families, np.array(list(map(len, self.pieces))))
        self.vectors = unit(run_means(self.piece_vectors, self.bounds))
        edges = network.features.bounds
        summed = [self.summed(counts, edges[-1]) for counts in families]
        self.counts = {
            name: (cells[:, edges[i] : edges[i + 1]].copy(), totals)
            for i, (name, (cells, totals)) in enumerate(zip(FAMILIES, summed, strict=True))
        }
        """For each family of features, each side's counts and their total."""
        self.piece_counts_of = {
            name: (_common(counts, first), counts.totals.clip(1))
            for name, counts, first in zip(FAMILIES, families, edges.tolist(), strict=False)
        }
        """The same for each piece, of the common features alone."""


def _common(counts: Counts, first: int) -> Floats:
    table = np.zeros((len(counts), _COMMON_FEATURES + 1), np.float32)
    table[counts.rows, np.minimum(counts.columns - first, _COMMON_FEATURES)] = counts.counts
    return table[:, :-1]


def _expected_roots(expected: Floats) -> Floats:
    """Return about the mean of √c for Poisson counts c with these means."""
    return np.asarray(expected / np.sqrt(1 + expected))


@dataclass(frozen=True)
class Population:
    name: str
    vectors: Floats
    """Excerpts by its writers, shape (n_excerpts, n_dimensions)."""
    counts: Mapping[str, Floats]
    """For each family, each feature's count in all the excerpts, and last, that of all other features."""
    usual_coverage: Floats
    """The mean and the standard deviation of its own writers' `coverage`, shape (2, n_measures)."""

    def nearness(self, vectors: Floats) -> Floats:
        """Return each vector's mean cosine with the excerpts that are nearest to it."""
        return _nearness(vectors @ self.vectors.T)

    def without_group(self, group: int, groups: int) -> "Population":
        """Return it less one of so many consecutive parts. A writer's excerpts are neighbours."""
        staying = np.arange(len(self.vectors)) * groups // len(self.vectors) != group
        return replace(self, vectors=self.vectors[staying])

    def _rates(self, family: str) -> Floats:
        return np.asarray(self.counts[family][:_COMMON_FEATURES] / self.counts[family].sum())

    def coverage(self, sides: EncodedSides) -> Floats:
        """Return each side's nearness and its Bhattacharyya affinity in each family, as means over pieces."""
        measures = [self.nearness(sides.piece_vectors)]
        for family, (counts, totals) in sides.piece_counts_of.items():
            rates = self._rates(family)
            expected = _expected_roots(totals[:, None] * rates) @ np.sqrt(rates)
            measures.append(np.sqrt(counts) @ np.sqrt(rates) / expected)
        return run_means(np.column_stack(measures), sides.bounds)

    @lazy
    def covariance(self) -> Floats:
        return np.cov(self.vectors.T)

    @lazy
    def _whitening(self) -> Floats:
        return np.linalg.inv(np.linalg.cholesky(_noisy(self.covariance))).T.astype(np.float32)

    def similarities(self, known: EncodedSides, questioned: EncodedSides) -> dict[str, Floats]:
        """Return each pair's likeness in several senses, and what a stranger's would be, by name."""
        one, other, mean = known.vectors, questioned.vectors, self.vectors.mean(axis=0)
        cosines, theirs, others = one @ other.T, one @ self.vectors.T, other @ self.vectors.T
        by_known, by_questioned = _standing(cosines, theirs, others), _standing(cosines.T, others, theirs)
        return {
            "cosine": cosines,
            "centred": unit(one - mean) @ unit(other - mean).T,
            "whitened": unit((one - mean) @ self._whitening) @ unit((other - mean) @ self._whitening).T,
            **{name: (own + by_questioned[name].T) / 2 for name, own in by_known.items()},
            **{name: self._residuals(known, name) @ self._residuals(questioned, name).T for name in FAMILIES},
            "strangers": cosines * 0 + mean @ mean,
        }

    def _residuals(self, sides: EncodedSides, family: str) -> Floats:
        """Return how the roots of the common features' counts depart from the population's, at length 1."""
        counts, totals = sides.counts[family]
        expected = _expected_roots(totals[:, None] * self._rates(family))
        return unit(np.sqrt(counts[:, :_COMMON_FEATURES]) - expected)

    def signs(self, known: EncodedSides, questioned: EncodedSides) -> dict[str, Floats]:
        """Return the signs of a subject, an edition or another kind of text, as `confounds` does."""
        features, words = encoder().features, self.counts["words"]
        shares = words[:-1] / words.sum()
        signs = subject_signs(
            known, questioned, features.vocabularies["words"], shares, features.function_words
        )
        for family in ("words", "punctuation"):
            signs |= edition_signs(
                family, known.counts[family], questioned.counts[family], self.counts[family]
            )
        centre, spread = self.usual_coverage
        typical = (np.arcsinh((self.coverage(sides) - centre) / spread).T for sides in (known, questioned))
        for name, one, other in zip(("encoder", *FAMILIES), *typical, strict=True):
            signs |= higher_and_lower(f"typical {name}", one, other)
        return signs | higher_and_lower(
            "nearness", self.nearness(known.vectors), self.nearness(questioned.vectors)
        )


def _near_count(excerpts: int) -> int:
    return max(_FEWEST_NEAR, excerpts // _NEAR_SHARE)


def _nearness(cosines: Floats) -> Floats:
    """Return the mean of each row's highest cosines."""
    return np.asarray(np.sort(cosines, axis=1)[:, -_near_count(cosines.shape[1]) :].mean(axis=1))


def _standing(cosines: Floats, own: Floats, others: Floats) -> dict[str, Floats]:
    """Set each row's cosines among its `own` with the population. `others` are the columns' with it."""
    order = np.argsort(own, axis=1)
    nearest = order[:, -_near_count(own.shape[1]) :]
    ahead = (own[:, None] > cosines[..., None]).mean(axis=2)
    return {
        "z": np.arcsinh((cosines - own.mean(axis=1, keepdims=True)) / own.std(axis=1, keepdims=True) / 2),
        "rank": -np.log(ahead + 0.01) / 4,
        "over the nearest": cosines - _nearness(own)[:, None],
        "of neighbours": others[:, nearest].mean(axis=2).T,
    }


class Populations:
    """Some populations, and a linear discriminant between them."""

    def __init__(self, members: Sequence[Population]) -> None:
        self.members, means = members, np.array([own.vectors.mean(axis=0) for own in members])
        self._axes = np.linalg.solve(_noisy(np.mean([own.covariance for own in members], axis=0)), means.T)
        self._offsets = np.vecdot(means, self._axes.T) / 2

    def nearest(self, known: Floats, questioned: Floats) -> Population:
        """Return the population that two sides' vectors are most like."""
        return self.members[int(np.argmax((known + questioned) / 2 @ self._axes - self._offsets))]


def _noisy(covariance: Floats) -> Floats:
    return np.asarray(covariance + _NOISE * np.trace(covariance) / len(covariance) * np.eye(len(covariance)))


def populations() -> Populations:
    """Return the populations that ship with stylome."""
    return _loaded(fitted_file("populations.npz"))


@cache
def _loaded(path: Path) -> Populations:
    with np.load(path) as arrays:
        members = [
            Population(
                name,
                unit(arrays[f"{name} vectors"].astype(np.float32)),
                {family: arrays[f"{name} {family}"].astype(float) for family in FAMILIES},
                arrays[f"{name} coverage"],
            )
            for name in arrays["names"].tolist()
        ]
    return Populations(members)

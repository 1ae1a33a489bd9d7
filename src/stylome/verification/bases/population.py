"""Evidence against a built-in population of English writers, where there is no reference to speak of."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from stylome.advice import Advice
from stylome.arrays import Floats
from stylome.fitted import fitted
from stylome.scoring.calibration import LN10, bounded, sigmoid
from stylome.scoring.verdicts import finite
from stylome.style.encoder.network import encoder
from stylome.style.markers import Marker, markers_against
from stylome.style.populations import EncodedSides, Population, populations
from stylome.text.normalised import NormalisedText
from stylome.verification.bases.contract import Basis, Evidence
from stylome.verification.bases.intrinsic import ADD_A_REFERENCE, FEATURE_NAMES, intrinsic_design
from stylome.verification.calibration import builtin_trials
from stylome.verification.guards.conditions import Conditions
from stylome.verification.intervals import GROUPS, without_group

DESCRIPTION = (
    "A small neural network, trained to tell thousands of English writers apart, turns each side into a "
    "vector. Their likeness is set among their likenesses to the nearest built-in population of writers, "
    "and a logistic regression, fitted on writers whom the network never saw, turns that into a ratio."
)
INTRINSIC_NAMES = [f"intrinsic {name}" for name in FEATURE_NAMES]
_NO_POPULATION = Advice(
    "The texts are unlike those of every built-in population, such as blogs, forums, essays, news or novels, "
    "and in a narrow kind of text any two writers look alike.",
    ADD_A_REFERENCE,
)


def pair_features(population: Population, known: EncodedSides, questioned: EncodedSides) -> dict[str, Floats]:
    """Return all that shows why sides are alike or unlike, but for the slow `INTRINSIC_NAMES`, by name."""
    similarities = population.similarities(known, questioned)
    first, second = (np.log(sides.words.clip(50, 4_000) / 500) for sides in (known, questioned))
    sizes = {"shorter": np.minimum(first[:, None], second), "longer": np.maximum(first[:, None], second)}
    products = {
        f"{name} by {size}": similarities[name] * sizes[size]
        for name, size in product(("cosine", "whitened", "over the nearest"), sizes)
    }
    constant = {"intercept": np.ones_like(similarities["cosine"])}
    return population.signs(known, questioned) | similarities | sizes | products | constant


def _weighed(weights: Mapping[str, float], features: Mapping[str, Floats]) -> Floats:
    return np.asarray(sum(weight * features[name][0] for name, weight in weights.items()))


class AgainstPopulation(Basis):
    name = "population"

    def __init__(self, known: EncodedSides, questioned: NormalisedText) -> None:
        self._known, self._questioned = known, questioned
        encoded = EncodedSides([[questioned]])
        self._population = populations().nearest(known.vectors[0], encoded.vectors[0])
        self._features = _features(self._population, known, encoded)
        self._own, self._none = (fitted("populations")[name] for name in (self._population.name, "none"))
        self._mismatch = float(sigmoid(_weighed(self._own["mismatch"], self._features))[0])
        self.fits = self._mismatch < 0.5
        """Whether the texts seem to be of the population's kind. If not, no verdict may rest on it."""
        self._fit: dict[str, Any] = self._own if self.fits else self._none
        self._bound = float(self._fit["bound"])

    def _ratios(self, features: Mapping[str, Floats]) -> Floats:
        """Blend the population's calibration with that for texts of no population, by the chance of those."""
        own, none = (_weighed(fit["weights"], features) for fit in (self._own, self._none))
        return bounded((own + self._mismatch * (none - own)) / LN10, self._bound)

    def evidence(self) -> Evidence:
        ratio = finite(float(self._ratios(self._features)[0]))
        conditions, under = _conditions(self._features), partial(builtin_trials, fitted("populations")["all"])
        if not self.fits:
            held, trials = conditions.shrink(ratio), builtin_trials(self._fit)
            return Evidence(held, _NO_POPULATION, trials, bound=self._bound, conditions=conditions)
        whom = f"writers like those of the built-in population of {self._population.name}"
        plain = Evidence(ratio, None, builtin_trials(self._fit, source="population"), whom, self._bound)
        found = plain.guarded(conditions, under)
        return replace(found, reason=_too_mixed(self._population)) if found.out_of_reach else found

    def replicate(self, group: int) -> float:
        texts = self._known.texts[0][0], self._questioned
        known, questioned = (EncodedSides([[without_group(text, group)]]) for text in texts)
        features = _features(self._population.without_group(group, GROUPS), known, questioned)
        return _conditions(features).shrink(float(self._ratios(features)[0]))

    def passage_ratios(self, passages: Sequence[NormalisedText]) -> Floats:
        sides = EncodedSides([[passage] for passage in passages])
        return self._ratios(_features(self._population, self._known, sides))

    def markers(self) -> list[Marker]:
        features, counts = encoder().features, self._population.counts["words"]
        columns = features.vocabularies["words"].find(features.function_words.entries())
        usual = (counts[columns] + 1) / counts.sum()
        return markers_against(features.function_words, usual, self._known.texts[0], self._questioned)


def _too_mixed(population: Population) -> Advice:
    return Advice(
        f"The nearest built-in population is that of {population.name}. Texts of narrower kinds pass for "
        "those, and in a narrow kind any two writers look alike.",
        ADD_A_REFERENCE,
    )


def _conditions(features: Mapping[str, Floats]) -> Conditions:
    return Conditions.of(features, "population-conditions")


def _features(population: Population, known: EncodedSides, questioned: EncodedSides) -> dict[str, Floats]:
    """Return every feature, for one known side."""
    intrinsic = np.array([intrinsic_design(known.texts[0], side) for side in questioned.texts])
    slow = dict(zip(INTRINSIC_NAMES, intrinsic.T[:, None], strict=True))
    return slow | pair_features(population, known, questioned)

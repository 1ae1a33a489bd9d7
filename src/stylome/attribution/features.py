"""The inputs of the calibration: a text's measures, set against the rivals' and the trials'."""

from dataclasses import dataclass
from itertools import product

import numpy as np

from stylome.arrays import Flags, Floats, Ints
from stylome.attribution.profiles import MEASURES, Profiles
from stylome.attribution.trials import HeldOut

NAMES = ("likeness", *MEASURES)
_LIKENESSES = NAMES[:2]
_PRIOR_UNITS = 1.5  # a candidate's own trials are drawn toward everyone's, as if by so many units more
_MOST_CANDIDATES = 30  # the built-in weights saw no more


@dataclass(frozen=True)
class Baseline:
    """What the trials of one length showed, for each of the measures in `NAMES`."""

    own: Floats
    """The usual value for a text by the candidate, shape (n_measures, n_candidates)."""
    others: Floats
    """The usual value for a text by another candidate, in the same shape."""
    spread: Floats
    """The standard deviation for texts by other candidates, shape (n_measures,)."""
    own_spread: Floats
    """The standard deviation around `own`, shape (n_measures, n_candidates)."""
    words: int
    """The length of the trials."""
    known_words: Floats
    """The length of each candidate's texts."""
    units: Ints
    """The number of each candidate's units."""
    recut: Floats
    """1 for a candidate whose trials may be from the same work as their other units, and else 0."""
    widest_gaps: Floats
    """The log of each candidate's widest spelling gap to another."""
    tried: bool

    @classmethod
    def of(cls, profiles: Profiles, held: HeldOut | None, words: int) -> "Baseline":
        """Summarise the trials. Without any, the measures stay as they are."""
        candidates = profiles.candidates
        known = np.bincount(candidates.authors, list(map(len, candidates.units))).astype(float)
        units = np.bincount(candidates.authors)
        case = (known, units, candidates.recut.astype(float), profiles.widest_gaps)
        if held is None:
            zeros = np.zeros((len(NAMES), len(candidates)))
            return cls(zeros, zeros, np.ones(len(NAMES)), zeros + 1, words, *case, False)
        is_own, trust = held.authors[:, None] == np.arange(len(candidates)), units / (units + _PRIOR_UNITS)
        own, others = (_means(held.measures, flags, trust) for flags in (is_own, ~is_own))
        spread = held.measures[:, ~is_own].std(axis=1) + 1e-3
        own_spread = np.sqrt(_means((held.measures - own[:, None]) ** 2, is_own, trust**2))
        return cls(own, others, spread, own_spread, held.typical_words, *case, True)


def _means(measures: Floats, chosen: Flags, trust: Floats) -> Floats:
    """Return each candidate's mean over the chosen trials, drawn toward the mean of all candidates."""
    trials = chosen.sum(axis=0)
    means = (measures * chosen).sum(axis=1) / np.maximum(trials, 1)
    usual = means[:, trials > 0].mean(axis=1, keepdims=True)
    return np.asarray(usual + trust * (trials > 0) * (means - usual))


def features_of(measures: Floats, words: Floats, baseline: Baseline) -> dict[str, Floats]:
    """Return the features by name, each of which broadcasts to the shape (n_texts, n_candidates).

    `measures` has the shape (n_measures, n_texts, n_candidates), and `words` is each text's length.
    """
    conditions = _conditions(words[:, None], measures.shape[2], baseline)
    conditions["own subject"] = own_subject(measures)
    features = dict(conditions)
    for i, (name, values) in enumerate(zip(NAMES, measures, strict=True)):
        own, spread = baseline.own[i], baseline.spread[i]
        if name in _LIKENESSES:
            found, main = _of_likeness(values / spread, own / spread), ["score", "share", "shortfall"]
            least_spread = spread / 2
        else:
            found, main = _of_confound(values, own, baseline.others[i], name == "subject"), ["over own"]
            least_spread = 0.07
        found["deviation"] = np.arcsinh((values - own) / np.hypot(baseline.own_spread[i], least_spread))
        for kind, condition in product(main, ("few", "length", "recut", "units", "own subject")):
            found[f"{kind} by {condition}"] = found[kind] * conditions[condition]
        features |= {f"{name}: {kind}": feature for kind, feature in found.items()}
    return features


def own_subject(measures: Floats) -> Floats:
    """Return how far, from 0 to 1, each text is on a subject that one candidate alone has.

    An author's vocabulary alone puts their texts about a fifth nearer in the rarer words. A shared subject
    puts them half as near again, or more.
    """
    subject = measures[NAMES.index("subject")]
    others = (subject.sum(axis=1, keepdims=True) - subject) / (subject.shape[1] - 1)
    return np.asarray(np.clip((subject - others - 0.2) / 0.25, 0, 1))


def _conditions(words: Floats, candidates: int, baseline: Baseline) -> dict[str, Floats]:
    trial_lengths = words / baseline.words
    known = np.log(np.clip(baseline.known_words, 100, 40_000) / 4_000) / 2
    excerpts = np.maximum(1, trial_lengths.round())
    return {
        "intercept": np.ones(1),
        "few": np.array([2 / candidates - 0.4]),
        "candidates": np.log([min(candidates, _MOST_CANDIDATES) / 5]),
        "length": np.log(np.clip(words, 50, 5_000) / 700) / 2,
        "excerpts": np.log(np.minimum(excerpts, 8)),
        "excerpt length": np.log(np.clip(trial_lengths / excerpts, 0.5, 2)),
        "known words": known,
        "known words of all": known.mean(keepdims=True),
        "known words over the fewest": known - known.min(),
        "units": np.log(np.minimum(baseline.units, 12) / 3),
        "recut": baseline.recut - 0.5,
        "widest gap": np.tanh((baseline.widest_gaps + 5) / 3),
        "widest gap of all": np.tanh((baseline.widest_gaps.max(keepdims=True) + 5) / 3),
    }


def _of_likeness(scores: Floats, own: Floats) -> dict[str, Floats]:
    """Describe standard scores, given those that the candidates' own texts reach."""
    lower = np.sort(scores, axis=1)[:, :-1]
    rest = np.sqrt(((lower**2).sum(axis=1, keepdims=True) + 3) / (scores.shape[1] + 2))
    clarity = np.arcsinh(np.clip(own, 0, 8) / 2)
    return {
        "score": _softened(scores),
        "share": 2 * np.tanh(scores / (np.maximum(own, 0) + 0.5)),
        "shortfall": np.clip(1 - scores / (np.maximum(own, 0) + 0.1), 0, 0.5) * 2,
        "relative": _softened(scores / rest),
        "lead": _softened(np.maximum(scores - _best_rival(scores), 0)),
        "clarity": clarity,
        "isolation": clarity - clarity.mean(),
        "score by clarity": _softened(scores) * (clarity - 1),
    }


def _of_confound(values: Floats, own: Floats, others: Floats, is_likeness: bool) -> dict[str, Floats]:
    """Describe a measure on a log scale, given its usual values for the candidate's texts and for others'."""
    nearness = values if is_likeness else -values
    over_own = np.arcsinh(2 * (values - own))
    return {
        "own": own,
        "others over own": others - own,
        "isolation": others - own - np.mean(others - own),
        "over own": over_own,
        "size of that": np.sqrt(over_own**2 + 0.1),
        "lead": np.arcsinh(2 * np.maximum(nearness - _best_rival(nearness), 0)),
        "lowest": np.arcsinh(2 * (values.min(axis=1, keepdims=True) - own.mean())),
        "highest": np.arcsinh(2 * (values.max(axis=1, keepdims=True) - own.mean())),
        "mean": np.arcsinh(2 * (values.mean(axis=1, keepdims=True) - own.mean())),
    }


def _best_rival(scores: Floats) -> Floats:
    """Return, for each text and candidate, the highest score among the other candidates."""
    ordered = np.sort(scores, axis=1)
    return np.where(scores == ordered[:, -1:], ordered[:, -2:-1], ordered[:, -1:])


def _softened(scores: Floats) -> Floats:
    """Leave small scores as they are, and damp those beyond what the built-in weights saw."""
    return np.asarray(4 * np.arcsinh(scores / 4))

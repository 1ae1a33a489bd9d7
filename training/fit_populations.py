"""Builds the built-in populations, and fits their calibrations, their test of fit and their guard."""

from functools import cache

import numpy as np
from corpora import writers
from population_trials import POPULATIONS, UNPLACED, population_of, population_trials
from regressions import TOLERATED, Guard, Logistic, TrialTable
from store import named, write, write_arrays
from tables import all_tables

from stylome.scoring.calibration import LN10, bounded, sigmoid
from stylome.scoring.metrics import cllr
from stylome.verification.bases.population import INTRINSIC_NAMES
from stylome.verification.calibration import BUILTIN_BOUND, CAUTIOUS_BOUND
from stylome.verification.verifier import TRIALS_AN_AUTHOR

JUDGED = (
    "blogs tweets-en forum chat sms-en disguise reuters-c50 english-novels presidents pan14 pan15"
).split()
L2 = 10.0  # on features scaled to equal variance
MOST_WORTH = 1_500
"""Only a population worth so many trials has its own test of fit: few foreigners come near the others."""
WORST_TOLERATED = 0.05
"""The share of false "same" in the worst kind of text that has no population."""
WEIGHED = (
    "cosine", "whitened", "over the nearest", "of neighbours", *INTRINSIC_NAMES,
    "shorter", "longer", "cosine by shorter", "cosine by longer",
)  # fmt: skip
"""The other features are for the guard. They follow the subject or the kind, and do worse on new kinds."""


def arrays_without(left_out):
    populations = [population_of(name) for name in POPULATIONS if not name.startswith(left_out or "?")]
    arrays = {"names": np.array([own.name for own in populations])}
    for own in populations:
        arrays[f"{own.name} vectors"] = (
            (127 * own.vectors / np.abs(own.vectors).max()).round().astype(np.int8)
        )
        arrays[f"{own.name} coverage"] = own.usual_coverage
        arrays |= {f"{own.name} {family}": counts.astype(np.uint32) for family, counts in own.counts.items()}
    return arrays


def regression(trials, names, rows, truth=None):
    features = {name: trials[f"population/{name}"] for name in (*names, "intercept")}
    return Logistic(trials, features, rows, truth, L2 * np.var(list(features.values()), axis=1))


class Calibrations:
    """Each population's test of fit and its weights, and the weights for texts that none fits."""

    def __init__(self, trials):
        names, condition = list(trials.features("population"))[:-1], trials["condition"]
        of_sides = [n for n in names if n.endswith((" higher", " lower")) and not n.startswith("nearness")]
        self.trials, self.foreign, self.plain = trials, condition == "foreign", condition == "plain"
        either = self.foreign | self.plain
        self.mismatch = regression(trials, [*of_sides, "shorter", "longer"], either, self.foreign)
        self.likeness = regression(trials, WEIGHED, either)
        self.without = cache(lambda corpus: self.fit(trials.without(corpus)))

    def fit(self, rows):
        """Return the weights by name. Each population moves those of all as far as its writers justify."""
        trials, fits = self.trials, {}
        mismatch, likeness = self.mismatch.fit(rows), self.likeness.fit(rows & self.plain)
        placed = np.zeros(len(rows), bool)
        for corpus, name in POPULATIONS.items():
            own, worth = (
                trials["population"] == name,
                min(TRIALS_AN_AUTHOR * len(writers(corpus)), MOST_WORTH),
            )
            test = self.mismatch.fit(rows & own, mismatch, worth) if worth == MOST_WORTH else mismatch
            placed |= own & (self.mismatch.design @ test < 0)
            fits[name] = test, self.likeness.fit(rows & own & self.plain, likeness, worth)
        return fits, self.likeness.fit(rows & (self.foreign | ~placed))

    def judged(self, fit):
        """Return whether a population fits each trial, and its log10 ratio before any bound."""
        fits, unplaced = fit
        placed, ratios = np.zeros(len(self.plain), bool), self.likeness.design @ unplaced / LN10
        for name, (test, weights) in fits.items():
            own = self.trials["population"] == name
            mismatch = sigmoid(self.mismatch.design[own] @ test)
            placed[own] = mismatch < 0.5
            ratios[own] += (1 - mismatch) * (self.likeness.design[own] @ weights / LN10 - ratios[own])
        return placed, ratios

    def held_out(self):
        """Judge foreigners by a fit without their corpus, and others by one without their half of it."""
        trials, found = self.trials, np.zeros((2, len(self.plain)))
        tests = [
            (self.fit(trials["half"] != half), ~self.foreign & (trials["half"] == half)) for half in (0, 1)
        ]
        tests += [
            (self.without(c), self.foreign & (trials["corpus"] == c)) for c in (*POPULATIONS, *UNPLACED)
        ]
        for fit, rows in tests:
            found[:, rows] = np.array(self.judged(fit))[:, rows]
        return found[0] > 0, found[1]

    def bounds(self, ratios, rows):
        """Allow verdicts only to a population that seldom calls strangers of some other kind the same."""
        trials = self.trials
        strangers = [
            rows & self.foreign & ~trials["same"] & (trials["corpus"] == c)
            for c in np.unique(trials["corpus"][rows])
        ]

        def worst(name):
            wrong = (ratios >= 1) & (trials["population"] == name)
            return max(wrong[own].mean() for own in strangers)

        return {
            name: BUILTIN_BOUND if worst(name) <= WORST_TOLERATED else CAUTIOUS_BOUND
            for name in POPULATIONS.values()
        }

    def entries(self, left_out, bounds, placed, ratios):
        trials, (fits, unplaced) = self.trials, self.without(left_out)
        tried = [
            trials.quantiles(ratios, ~placed & self.likeness.rows & own)
            for own in (trials["same"], ~trials["same"])
        ]
        entries = {
            "none": {
                "weights": named(self.likeness.names, unplaced),
                "bound": CAUTIOUS_BOUND,
                "trials": {"plain": tried},
            },
            "all": {"trials": trials.sample(ratios, placed)},
        }
        for corpus, name in POPULATIONS.items():
            entries[name] = {
                "mismatch": named(self.mismatch.names, fits[name][0]),
                "weights": named(self.likeness.names, fits[name][1]),
                "bound": bounds[name],
                "trials": trials.sample(ratios, placed & self.plain & (trials["corpus"] == corpus)),
            }
        return entries


class StrictGuard(Guard):
    def wrong_rate(self, ratios, priors, rows):
        """Hold the worst corpus of foreigners to a limit too, since a user's texts are of one kind."""
        rate, corpora = super().wrong_rate, self.trials["corpus"]
        if (self.trials["condition"][rows] != "foreign").any():
            return rate(ratios, priors, rows)
        worst = max(rate(ratios, priors, rows & (corpora == corpus)) for corpus in np.unique(corpora[rows]))
        return max(rate(ratios, priors, rows), worst * TOLERATED["foreign"] / WORST_TOLERATED)


def report(trials, ratios, fits):
    for corpus in np.unique(trials["corpus"]):
        for condition in ("plain", "foreign"):
            if (rows := (trials["corpus"] == corpus) & (trials["condition"] == condition)).any():
                own, same = ratios[rows], trials["same"][rows]
                print(
                    f"| {corpus} | {condition} | placed {fits[rows].mean():.0%} | Cllr {cllr(own, same):.2f} "
                    f"| false same {np.mean(own[~same] >= 1):.1%} |"
                )


def main():
    write_arrays("populations", arrays_without, JUDGED)
    trials = TrialTable.of(
        all_tables("population", population_trials, [*POPULATIONS, *UNPLACED]), "population/subject"
    )
    trials["condition"][(trials["condition"] == "subject") & trials["same"]] = "plain"
    calibrations, guard = Calibrations(trials), StrictGuard(trials, trials.features("population"))
    placed, unbounded = calibrations.held_out()

    def within(bounds):
        limits = np.where(placed, [bounds[name] for name in trials["population"]], CAUTIOUS_BOUND)
        return bounded(unbounded, limits)

    def guarded(bounds):
        return guard.guarded(within(bounds))

    trusting = guarded(dict.fromkeys(POPULATIONS.values(), BUILTIN_BOUND))
    bounds = cache(lambda out: calibrations.bounds(trusting, trials.without(out)))
    print("Limits of the log10 ratio:", bounds(None))
    report(trials, ratios := guarded(bounds(None)), placed)
    print("Odds of the conditions:", guard.priors(within(bounds(None)), trials.without(None))[1])

    write("populations", lambda out: calibrations.entries(out, bounds(out), placed, ratios), JUDGED)
    write("population-conditions", lambda out: {"English": guard.entry(within(bounds(out)), out)}, JUDGED)

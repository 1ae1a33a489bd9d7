"""The regressions on verification trials: a method's weights, and the guard's conditions."""

from collections import defaultdict
from functools import cached_property

import numpy as np
from scipy.optimize import minimize
from store import named

from stylome.scoring.calibration import LN10, fit_logistic, softmax
from stylome.verification.guards.conditions import CONDITIONS, guarded

FOLDS = 4
WORTH, L2 = 3_000, 20.0  # all the trials together count as so many; the pull toward 0, in trials
CONDITIONS_L2 = 1e-3
CLASS_SHARES = {"plain": 0.3, "subject": 0.15}
"""In the guard's fit. Every other class has `OTHER_SHARE`. They steer its attention, and are divided out."""
OTHER_SHARE = 0.04
PRIORS = np.geomspace(0.02, 1, 25).round(3)
LEAST_ODDS = defaultdict(float, {"edition": 0.1})
"""Most made-up editions are mild, so their mean error hides that of the heavy ones."""
PLAIN_ODDS = (0.25, 0.1)
"""How far the built-in fit may overrule a reference's calibration, toward one author and toward two.

Further toward one, since a reference's own trials are closer in time and subject than a real case's texts.
"""
TOLERATED = defaultdict(lambda: 0.02, {"two genres": 0.05})
"""The share of wrong verdicts under each condition. Between genres it is overstated: see `TrialTable.of`."""
_FEWEST_TELLING_WORDS = 370  # shorter questioned texts seldom get a verdict at all
ALIASES = {"sequel": "subject", "group": "foreign"}


class TrialTable(dict):
    """Columns by name: each trial's `corpus`, `condition`, truth (`same`) and `fold`, and its features."""

    @classmethod
    def of(cls, table, subject):
        """Prepare trials for fitting. `subject` names the column with their likeness in subject."""
        for alias, condition in ALIASES.items():
            table["condition"][table["condition"] == alias] = condition
        # Nobody here wrote in two corpora, so those pairs show nothing, and stand for one author as for two.
        mixed = table["condition"] == "two genres"
        table["same"][mixed] = np.random.default_rng(0).random(mixed.sum()) < 0.5
        # The nearest of a few novelists is no colleague: that takes more than most strangers share.
        usual = np.quantile(table[subject][(table["condition"] == "plain") & ~table["same"]], 0.8)
        return cls(table).taken((table["condition"] != "subject") | (table[subject] > usual))

    def taken(self, rows):
        table = TrialTable({name: values[rows] for name, values in self.items()})
        table["corpus number"] = np.unique(table["corpus"], return_inverse=True)[1]
        table["fold"] = table["corpus number"] % FOLDS
        return table

    def features(self, method):
        return {name.partition("/")[2]: own for name, own in self.items() if name.startswith(f"{method}/")}

    def without(self, corpus):
        return ~np.char.startswith(self["corpus"], corpus or "?")

    def even_weights(self, rows):
        """Weigh the chosen rows so that they sum to 1, and a corpus counts by the root of their number."""
        sizes = np.bincount(self["corpus number"], rows).clip(1)
        weights = rows * (np.minimum(sizes, 600) ** 0.5 / sizes)[self["corpus number"]]
        return weights / max(weights.sum(), 1e-12)

    def balanced_weights(self, rows, truth):
        return (self.even_weights(rows & truth) + self.even_weights(rows & ~truth)) / 2

    def sample(self, ratios, rows):
        """Return for each condition an even sample of the ratios of one author, and of two."""
        same, condition = self["same"], self["condition"]
        return {
            name: [
                self.quantiles(ratios, rows & same & (condition == ("plain" if name == "subject" else name))),
                self.quantiles(ratios, rows & ~same & (condition == name)),
            ]
            for name in CONDITIONS
            if name in condition[rows]
        }

    def quantiles(self, ratios, rows):
        levels, weights = (np.arange(200) + 0.5) / 200, self.even_weights(rows)[rows]
        return np.quantile(ratios[rows], levels, weights=weights, method="inverted_cdf").round(2).tolist()


class Logistic:
    """A logistic regression on some of the trials."""

    def __init__(self, trials, features, rows, truth=None, l2=L2):
        """The last of the `features` is the intercept. `truth` is by default whether the author is one."""
        self.trials, self.names, self.design = (
            trials,
            list(features),
            np.column_stack(list(features.values())),
        )
        self.usable = ~np.isnan(self.design[:, 0])
        self.rows, self.truth = rows & self.usable, trials["same"] if truth is None else truth
        self.l2 = np.r_[np.broadcast_to(l2, len(self.names))[:-1], 0.01]

    @cached_property
    def held_out(self):
        """Each trial's log10 odds, from a fit without its corpus."""
        odds = np.zeros(len(self.rows))
        for fold in range(FOLDS):
            test = (self.trials["fold"] == fold) & self.usable
            odds[test] = self.design[test] @ self.fit(self.trials["fold"] != fold) / LN10
        return odds

    def fit(self, rows, prior=None, worth=WORTH):
        rows = rows & self.rows
        weights = worth * self.trials.balanced_weights(rows, self.truth)[rows]
        start, l2 = (np.zeros(len(self.l2)), self.l2) if prior is None else (prior, self.l2 + 0.5)
        return fit_logistic(self.design[rows], self.truth[rows], weights, start, l2)

    def entry(self, corpus):
        return {"weights": named(self.names, self.fit(self.trials.without(corpus)))}


class Guard:
    """The multinomial regression over conditions, for the features that some views give."""

    def __init__(self, table, features):
        self.trials = table
        self.names, design = list(features), np.column_stack(list(features.values()))
        self.mean, self.scale = design.mean(axis=0), design.std(axis=0)
        self.mean[-1], self.scale[-1] = 0, 1  # the intercept
        self.design = ((design - self.mean) / self.scale).astype(np.float32)
        conditions = sum(number * (table["condition"] == name) for number, name in enumerate(CONDITIONS))
        self.classes = conditions + len(CONDITIONS) * ~table["same"]
        self.shares = np.array([CLASS_SHARES.get(name, OTHER_SHARE) for name in CONDITIONS] * 2)
        self.held_out = np.zeros((len(design), 2, len(CONDITIONS)))
        for fold in range(FOLDS):
            test = table["fold"] == fold
            self.held_out[test] = (design[test] @ self.fit(~test)).reshape(-1, 2, len(CONDITIONS))

    def fit(self, rows):
        """Return weights on the unscaled features that give each class's log likelihood."""
        weights = sum(
            share * self.trials.even_weights(rows & (self.classes == k))
            for k, share in enumerate(self.shares)
        )
        scaled = fit_softmax(
            self.design[rows], self.classes[rows], weights[rows].astype(np.float32), len(self.shares)
        )
        unscaled = scaled / self.scale[:, None]
        unscaled[-1] -= self.mean @ unscaled + np.log(self.shares)
        return unscaled

    def entry(self, ratios, corpus):
        rows = self.trials.without(corpus)
        return {"priors": self.priors(ratios, rows).tolist(), "weights": named(self.names, self.fit(rows))}

    def guarded(self, ratios, priors_from=None):
        """Return the trials' ratios as the guard leaves them, each judged without its own corpus."""
        priors = self.priors(ratios if priors_from is None else priors_from, self.trials.without(None))
        return guarded(self.held_out, priors, ratios)

    def priors(self, ratios, rows):
        """Give each condition the lowest odds at which wrong verdicts under it are rare enough."""
        odds = np.full(len(CONDITIONS), 0.1)
        for number, name in [*enumerate(CONDITIONS)][1:] * 2:  # twice, since each helps the others
            own = rows & (self.trials["condition"] == name)
            for prior in PRIORS[LEAST_ODDS[name] <= PRIORS]:
                odds[number] = prior
                if self.wrong_rate(ratios, both_sides(odds), own) <= TOLERATED[name]:
                    break
        return both_sides(odds)

    def wrong_rate(self, ratios, priors, rows):
        """Return the higher of the shares of false "same" and of false "different" verdicts."""
        same = self.trials["same"]
        rows = rows & (self.trials["words"] >= _FEWEST_TELLING_WORDS)
        wrong = guarded(self.held_out[rows], priors, ratios[rows]) * np.where(same[rows], -1, 1) >= 1
        return max(self.trials.even_weights(rows & (same == truth))[rows] @ wrong for truth in (True, False))


def both_sides(odds):
    """A writer's own texts on one subject are plain trials, so that condition is the rival's alone."""
    priors = np.array([odds * (np.array(CONDITIONS) != "subject"), odds])
    priors[:, 0] = PLAIN_ODDS
    return priors


def fit_softmax(design, classes, weights, count):
    rows = np.arange(len(design))

    def loss(flat):
        coefficients = flat.reshape(-1, count).astype(np.float32)
        chances = softmax(design @ coefficients)
        value = (
            -weights @ np.log(chances[rows, classes] + 1e-30)
            + CONDITIONS_L2 * (coefficients[:-1] ** 2).sum() / 2
        )
        chances[rows, classes] -= 1
        gradient = design.T @ (chances * weights[:, None])
        gradient[:-1] += CONDITIONS_L2 * coefficients[:-1]
        return float(value), gradient.ravel().astype(float)

    found = minimize(
        loss, np.zeros(design.shape[1] * count), jac=True, method="L-BFGS-B", options={"maxiter": 150}
    )
    return found.x.reshape(-1, count)

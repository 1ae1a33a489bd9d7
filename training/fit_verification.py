"""Fits each method's built-in weights, the weights without a reference, and the guard's conditions."""

from collections import defaultdict
from functools import cache

import numpy as np
from scipy.optimize import minimize
from store import named, write
from verification_trials import ALIASES, OTHER_METHODS, all_trials

from stylome.scoring.calibration import LN10, bounded, fit_logistic, softmax
from stylome.scoring.metrics import cllr
from stylome.verification import intrinsic
from stylome.verification.calibration import bound_for
from stylome.verification.guards.conditions import CONDITIONS, guarded

JUDGED = (
    "english-novels german-novels reuters-c50 blogs tweets-en tweets-es forum chat sms-en sms-zh "
    "learner-essays disguise pan14 pan15"
).split()
FOLDS = 4
WORTH, L2 = 3_000, 20.0  # all the trials together count as so many; the pull toward 0, in trials
CONDITIONS_L2 = 1e-3
CLASS_SHARES = {"plain": 0.3, "subject": 0.15}
"""In the guard's fit. Every other class has `OTHER_SHARE`. They steer its attention, and are divided out."""
OTHER_SHARE = 0.04
PRIORS = (0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.45, 0.7, 1.0)
PLAIN_ODDS = (0.25, 0.1)
"""How far the built-in fit may overrule a reference's calibration, toward one author and toward two.

Further toward one, since a reference's own trials are closer in time and subject than a real case's texts.
"""
TOLERATED = defaultdict(lambda: 0.02, {"two genres": 0.05})
"""The share of wrong verdicts under each condition. Between genres it is overstated: see `trials`."""
FORMAT_1_VIEWS = ("characters", "words", "grammar", "rhythm", "punctuation")


@cache
def trials():
    table = all_trials()
    for alias, condition in ALIASES.items():
        table["condition"][table["condition"] == alias] = condition
    # Nobody here wrote in two corpora, so those pairs show nothing, and stand for one author as for two.
    mixed = table["condition"] == "two genres"
    table["same"][mixed] = np.random.default_rng(0).random(mixed.sum()) < 0.5
    # The nearest of a few novelists is no colleague: that takes more of a subject than most strangers share.
    usual = np.quantile(table["auto/subject"][(table["condition"] == "plain") & ~table["same"]], 0.8)
    kept = (table["condition"] != "subject") | (table["auto/subject"] > usual)
    table = {name: values[kept] for name, values in table.items()}
    table["fold"] = np.unique(table["corpus"], return_inverse=True)[1] % FOLDS
    return table


def columns(method):
    return {name.partition("/")[2]: own for name, own in trials().items() if name.startswith(f"{method}/")}


def without(corpus):
    return ~np.char.startswith(trials()["corpus"], corpus or "?")


def even_weights(rows):
    """Weigh the chosen rows so that they sum to 1, and a corpus counts by the root of their number in it."""
    _, which, sizes = np.unique(trials()["corpus"][rows], return_inverse=True, return_counts=True)
    weights = np.zeros(len(rows))
    weights[rows] = np.minimum(sizes, 600)[which] ** 0.5 / sizes[which]
    return weights / max(weights.sum(), 1e-12)


def balanced_weights(rows):
    return sum(even_weights(rows & (trials()["same"] == truth)) for truth in (True, False)) / 2


class Method:
    """A method's logistic regression on trials under plain conditions."""

    def __init__(self, name):
        own = columns(name)
        names = list(own)
        self.names = names[next((i for i, n in enumerate(names) if n.endswith("plain z")), 0) :]
        self.design = np.column_stack([own[name] for name in self.names])
        self.rows = ~np.isnan(self.design[:, 0])
        self.bound = intrinsic.BOUND if name == "intrinsic" else bound_for(20)
        self.held_out = np.zeros(len(self.rows))
        for fold in range(FOLDS):
            test = trials()["fold"] == fold
            self.held_out[test] = bounded(self.design[test] @ self.fit(~test) / LN10, self.bound)

    def fit(self, rows):
        rows = rows & self.rows & (trials()["condition"] == "plain")
        l2 = np.r_[np.full(len(self.names) - 1, L2), 0.01]
        weights = WORTH * balanced_weights(rows)[rows]
        return fit_logistic(self.design[rows], trials()["same"][rows], weights, np.zeros(len(l2)), l2)


class Guard:
    """The multinomial regression over conditions, for the features that some views give."""

    def __init__(self, features):
        self.names, design = list(features), np.column_stack(list(features.values()))
        self.mean, self.scale = design.mean(axis=0), design.std(axis=0)
        self.mean[-1], self.scale[-1] = 0, 1  # the intercept
        self.design = ((design - self.mean) / self.scale).astype(np.float32)
        table = trials()
        conditions = sum(number * (table["condition"] == name) for number, name in enumerate(CONDITIONS))
        self.classes = conditions + len(CONDITIONS) * ~table["same"]
        self.shares = np.array([CLASS_SHARES.get(name, OTHER_SHARE) for name in CONDITIONS] * 2)
        self.held_out = np.zeros((len(design), 2, len(CONDITIONS)))
        for fold in range(FOLDS):
            test = table["fold"] == fold
            self.held_out[test] = (design[test] @ self.fit(~test)).reshape(-1, 2, len(CONDITIONS))

    def fit(self, rows):
        """Return weights on the unscaled features that give each class's log likelihood."""
        weights = sum(share * even_weights(rows & (self.classes == k)) for k, share in enumerate(self.shares))
        scaled = fit_softmax(
            self.design[rows], self.classes[rows], weights[rows].astype(np.float32), len(self.shares)
        )
        unscaled = scaled / self.scale[:, None]
        unscaled[-1] -= self.mean @ unscaled + np.log(self.shares)
        return unscaled

    def priors(self, ratios, rows):
        """Give each condition the lowest odds at which wrong verdicts under it are rare enough."""
        odds = np.full(len(CONDITIONS), 0.1)
        for number, name in [*enumerate(CONDITIONS)][1:] * 2:  # twice, since each helps the others
            own = rows & (trials()["condition"] == name)
            for prior in PRIORS:
                odds[number] = prior
                if self.wrong_rate(ratios, both_sides(odds), own) <= TOLERATED[name]:
                    break
        return both_sides(odds)

    def wrong_rate(self, ratios, priors, rows):
        """Return the higher of the shares of false "same" and of false "different" verdicts."""
        same = trials()["same"]
        rows = rows & (trials()["auto/questioned words"] > -1)  # shorter texts seldom get a verdict at all
        wrong = guarded(self.held_out[rows], priors, ratios[rows]) * np.where(same[rows], -1, 1) >= 1
        return max(even_weights(rows & (same == truth))[rows] @ wrong for truth in (True, False))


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


def format_1_features():
    """Return the features as a model of the first format gives them: without the later views."""
    features = columns("auto")
    later = tuple({name.split()[0] for name in features if name.endswith("plain z")} - set(FORMAT_1_VIEWS))
    features = {name: values for name, values in features.items() if not name.startswith(later)}
    mean = np.mean([values for name, values in features.items() if name.endswith((" z", " rank"))], axis=0)
    return features | {name: mean * features[name[8:]] for name in features if name.startswith("mean by ")}


def quantiles(ratios, rows):
    levels = (np.arange(200) + 0.5) / 200
    return (
        np.quantile(ratios[rows], levels, weights=even_weights(rows)[rows], method="inverted_cdf")
        .round(2)
        .tolist()
    )


def sample_of_trials(ratios, rows):
    """Return for each condition an even sample of the ratios of one author, and of two."""
    same, condition = trials()["same"], trials()["condition"]
    return {
        name: [
            quantiles(ratios, rows & same & (condition == ("plain" if name == "subject" else name))),
            quantiles(ratios, rows & ~same & (condition == name)),
        ]
        for name in CONDITIONS
        if name in condition[rows]
    }


def write_method(name, method, ratios):
    for corpus in np.unique(trials()["corpus"]):
        rows = method.rows & (trials()["corpus"] == corpus) & (trials()["condition"] == "plain")
        print(f"| {name} | {corpus} | Cllr {cllr(ratios[rows], trials()['same'][rows]):.2f} |")
    sample = sample_of_trials(ratios, method.rows)
    write(
        name, lambda out: {"weights": named(method.names, method.fit(without(out))), "trials": sample}, JUDGED
    )


def main():
    auto = Method("auto")
    guards = {"all views": Guard(columns("auto")), "format 1": Guard(format_1_features())}

    @cache
    def entry(name, corpus):
        guard, rows = guards[name], without(corpus)
        return {
            "priors": guard.priors(auto.held_out, rows).tolist(),
            "weights": named(guard.names, guard.fit(rows)),
        }

    write(
        "conditions",
        lambda out: {"all views": entry("all views", out), "format 1": entry("format 1", None)},
        JUDGED,
    )
    priors = np.array(entry("all views", None)["priors"])
    print("Odds of the conditions:", dict(zip(CONDITIONS, priors[1].tolist(), strict=True)))
    methods = {"auto": auto, **{name: Method(name) for name in OTHER_METHODS}}
    for name, method in {**methods, "lsa-published": methods["lsa"]}.items():
        write_method(
            name, method, guarded(guards["all views"].held_out, priors, np.nan_to_num(method.held_out))
        )
    write_method("intrinsic", alone := Method("intrinsic"), alone.held_out)

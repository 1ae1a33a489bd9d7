"""Fits each method's built-in weights, the weights for two sides alone, and the guard's conditions."""

from functools import cache

import numpy as np
from regressions import Guard, Logistic, TrialTable
from store import write
from verification_trials import OTHER_METHODS, all_trials

from stylome.scoring.calibration import bounded
from stylome.scoring.metrics import cllr
from stylome.style.comparison import design_names
from stylome.verification.calibration import BUILTIN_BOUND, CAUTIOUS_BOUND

JUDGED = (
    "english-novels german-novels reuters-c50 blogs tweets-en tweets-es forum chat sms-en sms-zh "
    "learner-essays disguise pan14 pan15"
).split()


def without_views(features, views):
    """Return the features as a reference without these views gives them."""
    features = {name: values for name, values in features.items() if not name.startswith(views)}
    mean = np.mean([values for name, values in features.items() if name.endswith((" z", " rank"))], axis=0)
    features |= {name: mean * features[name[8:]] for name in features if name.startswith("mean by ")}
    return features | {"intercept": features.pop("intercept")}


def design_of(features):
    """Return those of `auto`'s features that its calibration weighs."""
    names = design_names([name for name in features if name.endswith((" z", " rank"))])
    return {name: features[name] for name in names}


class Method:
    """A method's regression on trials under plain conditions."""

    def __init__(self, trials, design, bound=BUILTIN_BOUND):
        self.trials, self.regression = trials, Logistic(trials, design, trials["condition"] == "plain")
        self.ratios = bounded(self.regression.held_out, bound)

    def entries(self, name, guard=None, priors_from=None):
        """Print how it does on each corpus, and return a function from a corpus to the fit without it."""
        trials, ratios = self.trials, self.ratios
        if guard:
            ratios = guard.guarded(ratios, (priors_from or self).ratios)
        for corpus in np.unique(trials["corpus"]):
            rows = self.regression.rows & (trials["corpus"] == corpus)
            print(f"| {name} | {corpus} | Cllr {cllr(ratios[rows], trials['same'][rows]):.2f} |")
        sample = trials.sample(ratios, self.regression.usable)
        return lambda corpus: {**self.regression.entry(corpus), "trials": sample}


def main():
    everything = TrialTable.of(all_trials(), "auto/subject")
    english = everything.taken(~np.isnan(everything["auto/encoder plain z"]))
    counted = without_views(everything.features("auto"), ("encoder",))
    tables = {"English": (english, without_views(english.features("auto"), ())), "any": (everything, counted)}
    autos = {name: Method(trials, design_of(features)) for name, (trials, features) in tables.items()}
    guards = {name: Guard(*own) for name, own in tables.items()}
    first_format = Guard(everything, without_views(counted, ("common-words",))).entry(
        autos["any"].ratios, None
    )

    @cache
    def conditions(name, corpus):
        return guards[name].entry(autos[name].ratios, corpus)

    def touched(name, corpus):
        return None if tables[name][0].without(corpus).all() else corpus

    write(
        "conditions",
        lambda out: {n: conditions(n, touched(n, out)) for n in guards} | {"format 1": first_format},
        JUDGED,
    )
    entries = {name: own.entries(f"auto, {name}", guards[name]) for name, own in autos.items()}
    write("auto", lambda out: {name: entry(out) for name, entry in entries.items()}, JUDGED)
    for name in (*OTHER_METHODS, "lsa-published"):
        method = Method(everything, everything.features(name.removesuffix("-published")))
        entry = method.entries(name, guards["any"], autos["any"])
        write(name, lambda out, entry=entry: {"any": entry(out)}, JUDGED)
    write(
        "intrinsic",
        Method(everything, everything.features("intrinsic"), CAUTIOUS_BOUND).entries("intrinsic"),
        JUDGED,
    )

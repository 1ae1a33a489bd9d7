"""Fits the weights that ship in stylome/fitted/, and prints how they do on corpora left out whole.

STYLOME_CORPORA=... python training/fit.py [auto impostors ... intrinsic typicality]
"""

import json
import sys
from collections import defaultdict
from functools import cache

import numpy as np
from corpora import authored_corpora, pan_sets
from fit_attribution import fit_changes, fit_classifier

from stylome.attribution.classifiers import CLASSIFIERS
from stylome.fitted import FOLDER, fitted
from stylome.scoring import metrics
from stylome.scoring.calibration import LN10, balanced, bounded, fit_logistic
from stylome.style.reference import ReferenceSet, arranged
from stylome.style.sides import Sides
from stylome.style.trials import rounds_of
from stylome.verification import intrinsic
from stylome.verification.calibration import Calibration, bound_for, feature_names
from stylome.verification.models.training import labelled_texts, problem_outcomes
from stylome.verification.scorers import SCORERS, scorer_named
from stylome.verification.verifier import Verifier

WORTH = 100  # every corpus counts as so many trials
FIRMNESS = 20.0
LENGTHS = [
    (150, 150),
    (500, 150),
    (500, 500),
    (1500, 150),
    (1500, 500),
    (3000, 1000),
    (8000, 500),
    (8000, 3000),
]
# Pairs in one language but of different kinds: (texts, reference).
KINDS = ["english-novels", "reuters-c50", "federalist", "pan14 english-essays", "pan15 english", "fanfiction"]
MISMATCHED = [(a, b) for a in KINDS for b in KINDS if a != b]
MISMATCHED += [("pan14 dutch-essays", "pan14 dutch-reviews"), ("pan14 dutch-reviews", "pan14 dutch-essays")]


@cache
def pan_texts():
    return {name: labelled_texts(problems, False) for name, problems in pan_sets().items()}


def verifier_of(method, texts):
    reference = arranged(texts)
    scorer = scorer_named(method).fit(ReferenceSet.of(reference), reference, (), 0)
    return Verifier(method, scorer, Calibration(np.zeros(0), 0, None), reference)


def any_verifier(method):
    return verifier_of(method, authored_corpora()["fanfiction"])


def references_from(texts, random):
    """All of a corpus, and then less and less of it, as users' references are."""
    authors = sorted({text.document.author for text in texts})
    yield texts
    for count, works, words in ((12, 3, 4_000), (7, 2, 3_000), (7, 2, 1_000)):
        chosen = random.permutation(authors)[:count]
        own = [[text for text in texts if text.document.author == author][:works] for author in chosen]
        yield [
            type(text)(text.document, text.normalised.pieces(words)[len(text) // words // 2])
            for part in own
            for text in part
        ]


def method_trials(method):
    trials = defaultdict(list)
    for name, problems in pan_sets().items():
        texts = pan_texts()[name]
        trials[name].append(problem_outcomes(verifier_of(method, list(texts.values())), problems, texts))
    for name, texts in authored_corpora().items():
        for reference in references_from(texts, np.random.default_rng(0)):
            verifier = verifier_of(method, reference)
            if rounds := verifier.rounds(LENGTHS):
                trials[name].append(verifier.outcomes(rounds))
    return {
        name: (
            np.vstack([part.design for part in parts]),
            np.concatenate([part.same for part in parts]),
            np.concatenate([balanced(part.same, WORTH / len(parts)) for part in parts]),
        )
        for name, parts in trials.items()
    }


def intrinsic_trials():
    cases = {
        name: [
            (
                [pan_texts()[name][t].normalised for t in p.known],
                [pan_texts()[name][p.questioned].normalised],
                p.same,
            )
            for p in problems
        ]
        for name, problems in pan_sets().items()
    }
    for name, texts in authored_corpora().items():
        rounds = rounds_of(texts, LENGTHS, 0, most_together=2)
        cases[name] = [
            (r.known[k], r.questioned_sides[q], r.same[k, q]) for r in rounds for k, q in np.argwhere(r.valid)
        ]
    return {
        name: _as_trials([intrinsic.intrinsic_design(k, q) for k, q, _ in own], [case[2] for case in own])
        for name, own in cases.items()
        if own
    }


def _as_trials(rows, flags):
    flags = np.array(flags, bool)
    return np.array(rows), flags, balanced(flags, WORTH)


def typicality_trials():
    """For each reference, sides by its own held-out authors and sides of another kind. True is foreign."""
    corpora = {**authored_corpora(), **{name: list(texts.values()) for name, texts in pan_texts().items()}}
    trials = {}
    for name, texts in corpora.items():
        authors = sorted({text.document.author for text in texts})
        held = set(authors[::4])
        reference = ReferenceSet.of(arranged([text for text in texts if text.document.author not in held]))
        groups = [([text for text in texts if text.document.author in held], False)]
        groups += [(corpora[other], True) for other, reference in MISMATCHED if reference == name]
        rows, flags = [], []
        for own, foreign in groups:
            pieces = [
                text.normalised.pieces(n)
                for text in own[:: max(1, len(own) // 40)]
                for n in (150, 400, 1_500)
            ]
            sides = Sides(reference, [[parts[len(parts) // 2]] for parts in pieces])
            rows += list(sides.typicality())
            flags += [foreign] * len(pieces)
        trials[name] = _as_trials(rows, flags)
    return trials


def fitted_on(trials, firmness):
    design, flags, weights = (np.concatenate(column) for column in zip(*trials, strict=True))
    weights = (
        weights * np.where(flags, 1 / weights[flags].sum(), 1 / weights[~flags].sum()) * weights.sum() / 2
    )
    prior = np.zeros(design.shape[1])
    return fit_logistic(design, flags, weights, prior, np.r_[np.full(len(prior) - 1, firmness), 0.01])


def named(features, weights):
    weights = weights.round(4).tolist()
    return dict(zip(features, weights, strict=True)) if features else weights


def entry(name, trials, firmness, bound, features=None):
    """The weights, with quantiles of the ratios that each corpus got when it was left out."""
    held_out = []
    for corpus, (design, flags, weights) in trials.items():
        others = fitted_on([part for other, part in trials.items() if other != corpus], firmness)
        ratios = bounded(design @ others / LN10, bound)
        held_out.append((ratios, flags, weights))
        if flags.any():
            print(
                f"| {name} | {corpus} | {metrics.auc(ratios, flags, weights):.2f} | "
                f"{metrics.cllr(ratios, flags, weights):.2f} |"
            )
    ratios, flags, weights = (np.concatenate(column) for column in zip(*held_out, strict=True))
    levels = (np.arange(200) + 0.5) / 200
    quantiles = {
        kind: np.quantile(ratios[own], levels, weights=weights[own], method="inverted_cdf").round(2).tolist()
        for kind, own in (("same", flags), ("different", ~flags))
    }
    return {"weights": named(features, fitted_on(trials.values(), firmness)), **quantiles}


def fit(name):
    if name.startswith("attribute-"):
        return fit_classifier(name.removeprefix("attribute-"))
    if name == "changes":
        return fit_changes()
    if name == "intrinsic":
        return entry(name, intrinsic_trials(), 10.0, intrinsic.BOUND)
    if name == "typicality":
        return {
            "weights": entry(
                name,
                typicality_trials(),
                FIRMNESS,
                9.0,
                any_verifier("auto").reference.typicality.feature_names,
            )["weights"]
        }
    if name == "lsa-published":  # untrained, the two are one scorer
        return fitted("lsa")
    return entry(name, method_trials(name), FIRMNESS, bound_for(20), feature_names(any_verifier(name).scorer))


def main():
    print("| weights | corpus left out | AUC | Cllr |\n|---|---|---|---|")
    for name in sys.argv[1:] or [
        *SCORERS,
        "intrinsic",
        "typicality",
        "changes",
        *(f"attribute-{name}" for name in CLASSIFIERS),
    ]:
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in fit(name).items()]
        (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
        fitted.cache_clear()


if __name__ == "__main__":
    main()

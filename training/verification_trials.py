"""The trials that verification's weights are fitted on: every method's design, for every made-up case."""

from collections import defaultdict

import numpy as np
from cases import group_setting, settings_of
from corpora import LANGUAGES, pan_sets, pan_texts
from tables import all_tables

from stylome.style.comparison import Comparison, design_names
from stylome.style.reference import ReferenceSet, arranged
from stylome.style.sides import Sides
from stylome.verification.bases.intrinsic import FEATURE_NAMES, intrinsic_design
from stylome.verification.scorers import SCORERS, scorer_named
from stylome.verification.suspect import Suspect
from stylome.verification.verifier import Verifier

OTHER_METHODS = [method for method in SCORERS if method not in ("auto", "lsa-published")]
"""Untrained, the two LSA methods are one scorer."""
SETTINGS = defaultdict(
    lambda: 9, dict.fromkeys(["blogs", "reuters-c50", "english-novels", "german-novels"], 24)
)
SLOW_EVERY = 4  # the other methods have few weights and take longer, so they see one setting in so many


def columns_of(sides, scorers, pairs):
    """Return each feature's values for the chosen pairs, under the name of its method and its own."""
    columns = {f"auto/{name}": values[pairs] for name, values in sides.features().items()}
    for method, scorer in scorers.items():
        design = sides.design(scorer.compare(sides))[pairs]
        names = design_names(scorer.measure_names)
        columns |= {f"{method}/{name}": values for name, values in zip(names, design.T, strict=True)}
    return columns


def intrinsic_columns(sides, pairs, same, random):
    """Return the design without a reference, which is slow, so most strangers get none."""
    design = np.full((len(same), len(FEATURE_NAMES)), np.nan)
    for row, (known, questioned) in enumerate(np.argwhere(pairs)):
        if same[row] or random.random() < max(same.sum(), 1) / len(same):
            design[row] = intrinsic_design(sides.known.texts[known], sides.questioned.texts[questioned])
    return {f"intrinsic/{name}": values for name, values in zip(FEATURE_NAMES, design.T, strict=True)}


def uncalibrated(texts):
    """Return a verifier that needs none of the weights that are being fitted."""
    works = arranged(texts)
    return Verifier("auto", scorer_named("auto")(ReferenceSet.of(works), {}, 0), None, works)


def scorers_on(verifier):
    return {name: scorer_named(name).fit(verifier.reference, verifier.works, (), 0) for name in OTHER_METHODS}


def setting_trials(reference, casts, slow, random):
    verifier = uncalibrated(reference)
    scorers = scorers_on(verifier) if slow else {}
    for cast, conditions in (own for own in casts if own[0].questioned):
        known, questioned = (Sides(verifier.reference, [[text] for text in side]) for side in cast[:2])
        sides = Comparison(known, questioned, np.zeros(len(verifier.works), bool))
        conditions = np.broadcast_to(conditions, cast.same.shape)
        # Strangers far outnumber the rest, and tell less.
        thinned = (
            ~cast.same & ~np.isin(conditions, ["subject", "sequel"]) & (random.random(cast.same.shape) < 0.6)
        )
        pairs = (conditions != "") & ~thinned
        columns = columns_of(sides, scorers, pairs)
        if slow and "plain" in conditions:
            columns |= intrinsic_columns(sides, pairs, cast.same[pairs], random)
        yield columns | {"same": cast.same[pairs], "condition": conditions[pairs]}


def corpus_trials(name, random):
    for turn in range(SETTINGS[name]):
        slow = turn % SLOW_EVERY == 0
        yield from setting_trials(*settings_of(name, random), slow, random)
        if turn < 8 and (by_group := group_setting(name, random)):
            yield from setting_trials(*by_group, slow, random)


def pan_trials(name, random):
    """Yield PAN's problems as they come, against the other texts of their set."""
    texts, pair = pan_texts(name), np.ones((1, 1), bool)
    verifier = uncalibrated(list(texts.values()))
    scorers = scorers_on(verifier)
    for problem in pan_sets()[name]:
        suspect, questioned = (
            Suspect([texts[text] for text in problem.known], verifier),
            texts[problem.questioned],
        )
        own = suspect.own_words(questioned)
        if not suspect.why_not(own, len(questioned)) and (
            basis := suspect.against_reference(questioned, own)
        ):
            sides = basis.comparison([own.normalised])
            columns = columns_of(sides, scorers, pair) | intrinsic_columns(
                sides, pair, np.ones(1, bool), random
            )
            yield columns | {"same": np.array([problem.same]), "condition": np.array(["plain"])}


def _trials(name, random):
    return (corpus_trials if name in LANGUAGES else pan_trials)(name, random)


def all_trials():
    table = all_tables("verification", _trials, [*LANGUAGES, *pan_sets()])
    return table | {"words": 1_000 * np.exp(table["auto/questioned words"])}

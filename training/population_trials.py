"""The built-in populations, and the trials that their calibrations are fitted on."""

from functools import cache

import numpy as np
from cases import CIRCLE, Cast, cast_of, circles_of, excerpt, variants, without_shared
from corpora import LANGUAGES, pan_sets, pan_texts, writers

from stylome.corpus.texts import Text
from stylome.style.encoder.features import FAMILIES
from stylome.style.populations import EncodedSides, Population, Populations
from stylome.style.trials import MIN_WORDS
from stylome.verification.bases.intrinsic import intrinsic_design
from stylome.verification.bases.population import INTRINSIC_NAMES, pair_features
from stylome.verification.suspect import Suspect

POPULATIONS = {
    "blogs": "blogs", "tweets-en": "social-media posts", "forum": "technical forums", "chat": "chat",
    "sms-en": "text messages", "disguise": "essays", "pan14 english-essays": "students' essays",
    "reuters-c50": "news", "english-novels": "novels", "fanfiction-en": "fan fiction",
}  # fmt: skip
"""Each population's name, by its corpus."""
UNPLACED = ("presidents", "pan14 english-novels", "pan15 english")
"""Narrow kinds of text that have no population, and show what happens where none fits."""
EXCERPT_WORDS, MOST_WRITERS, AIMED_EXCERPTS = 500, 500, 360
KEPT_FEATURES = 16_000  # of each family, whose rarer ones are counted together
SETTINGS, CAST, COVERAGE_FOLDS = 16, 10, 10


@cache
def members_of(corpus):
    """Return some excerpts by each of a corpus's writers, and each writer's counts in them."""
    random, members = np.random.default_rng(0), []
    for writer in (everyone := writers(corpus)[:MOST_WRITERS]):
        turns = range(max(2, AIMED_EXCERPTS // len(everyone)))
        works = [writer.works[-(i // 2 % len(writer.works)) - i % 2].normalised for i in turns]
        sides = EncodedSides([[excerpt(work, EXCERPT_WORDS, random)] for work in works])
        members.append((sides, {family: _pooled(*sides.counts.pop(family)) for family in FAMILIES}))
    return members


def _pooled(counts, totals):
    kept = counts[:, :KEPT_FEATURES].sum(axis=0)
    return np.append(kept, totals.sum() - kept.sum()).astype(np.float32)


def _population(corpus, absent, usual_coverage=None):
    staying = [own for i, own in enumerate(members_of(corpus)) if i not in absent]
    counts = {family: sum(own[family] for _, own in staying) for family in FAMILIES}
    return Population(
        POPULATIONS[corpus], np.vstack([sides.vectors for sides, _ in staying]), counts, usual_coverage
    )


@cache
def _usual_coverage(corpus):
    """Measure each writer against a population without them, as a real case's writers are."""
    members, found = members_of(corpus), []
    for fold in range(COVERAGE_FOLDS):
        absent = range(fold, len(members), COVERAGE_FOLDS)
        population = _population(corpus, absent)
        found += [population.coverage(members[i][0]) for i in absent]
    return np.array([np.vstack(found).mean(axis=0), np.vstack(found).std(axis=0)])


def population_of(corpus, absent=()):
    """Return a corpus's population, less the writers with these numbers."""
    return _population(corpus, set(absent), _usual_coverage(corpus))


def _columns(cast, pairs, choices):
    """Yield the chosen pairs' features for each choice of populations."""
    known, questioned = (EncodedSides([[text] for text in side]) for side in cast[:2])
    places = np.argwhere(pairs)
    intrinsic = np.array([intrinsic_design([cast.known[k]], [cast.questioned[q]]) for k, q in places])
    for among in map(Populations, choices):
        chosen = [among.nearest(known.vectors[k], questioned.vectors[q]) for k, q in places]
        found = {
            own.name: pair_features(own, known, questioned) for own in {p.name: p for p in chosen}.values()
        }
        rows = [
            {name: values[k, q] for name, values in found[own.name].items()}
            for own, (k, q) in zip(chosen, places, strict=True)
        ]
        features = dict(zip(INTRINSIC_NAMES, intrinsic.T, strict=True))
        features |= {name: np.array([row[name] for row in rows]) for name in rows[0]}
        yield {f"population/{name}": values for name, values in features.items()} | {
            "population": np.array([own.name for own in chosen]),
            "same": cast.same[pairs],
            "words": questioned.words[places[:, 1]],
        }


def _cast_trials(cast, conditions, own, others, random):
    """Yield a cast's trials with its `own` population, if it has one, and as foreigners without it."""
    conditions = np.broadcast_to(conditions, cast.same.shape)
    # Strangers far outnumber the rest, and tell less.
    telling = cast.same | np.isin(conditions, ["subject", "sequel"])
    pairs = (conditions != "") & (telling | (random.random(cast.same.shape) < 1.5 / len(cast.known)))
    labelled = [([own, *others], conditions[pairs])] if own else []
    if np.isin(conditions, ["plain", "subject"]).any():
        labelled.append((others, np.full(pairs.sum(), "foreign")))
    if labelled and pairs.any():
        for columns, (_, labels) in zip(
            _columns(cast, pairs, [c for c, _ in labelled]), labelled, strict=True
        ):
            yield columns | {"condition": labels}


def _plain_suspects(corpus, half, random):
    """Return the numbers of some writers from one half of a corpus, mostly of one group, as rivals are."""
    everyone = writers(corpus)
    pool = np.arange(half, len(everyone), 2)
    group = everyone[random.choice(pool)].group
    alike = [i for i in pool if everyone[i].group == group]
    return random.permutation(alike if len(alike) >= 5 and random.random() < 0.7 else pool)[:CAST]


def _far_cast(suspects, random):
    """Cast writers of short texts by the two ends of all they wrote, since neighbours share a subject."""

    def ends(first, *rest):
        words = int(random.uniform(0.5, 1.2) * len(first))
        return [Text.unmarked(None, own) for own in (first.normalised[:words], rest[-1].normalised[-words:])]

    return cast_of(
        [w._replace(works=ends(*w.works)) if len(w.works[0]) < 3_000 else w for w in suspects], random
    )


def _setting_trials(corpus, half, others, random):
    everyone = writers(corpus)

    def own(absent):
        return population_of(corpus, absent) if corpus in POPULATIONS else None

    suspects = _plain_suspects(corpus, half, random)
    population = own(suspects)
    for cast, condition in variants(corpus, _far_cast([everyone[i] for i in suspects], random), random):
        if np.ndim(condition) or condition != "foreign":
            yield from _cast_trials(cast, condition, population, others, random)
    circles, rest = circles_of(corpus, 1 + (len(everyone) > 40), CIRCLE, random)
    cast = without_shared(cast_of([everyone[i] for i in circles.ravel()], random))
    circle = np.repeat(np.arange(len(circles)), CIRCLE)
    conditions = np.where(circle[:, None] == circle[cast.writers], "subject", "")
    yield from _cast_trials(
        cast, conditions, own(np.setdiff1d(np.arange(len(everyone)), rest)), others, random
    )


def _problem_trials(corpus, others, random):
    """Yield PAN's problems as they come."""
    texts = pan_texts(corpus)
    for problem in pan_sets()[corpus]:
        suspect = Suspect([texts[text] for text in problem.known], None)
        questioned = suspect.own_words(texts[problem.questioned]).normalised
        if min(len(questioned), len(suspect.text)) >= MIN_WORDS:
            cast = Cast([suspect.text], [questioned], np.array([0 if problem.same else -1]))
            for columns in _columns(cast, np.ones((1, 1), bool), [others]):
                yield columns | {"condition": np.array(["foreign"]), "half": np.zeros(1)}


def population_trials(corpus, random):
    others = [population_of(name) for name in POPULATIONS if name != corpus]
    if corpus in UNPLACED and corpus not in LANGUAGES:
        yield from _problem_trials(corpus, others, random)
        return
    for turn in range(SETTINGS * (4 if corpus == "blogs" else 1)):
        for columns in _setting_trials(corpus, turn % 2, others, random):
            yield columns | {"half": np.full(len(columns["same"]), turn % 2)}

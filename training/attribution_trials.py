"""Measuring made-up line-ups as `attribute` measures real ones."""

from functools import partial
from itertools import chain, cycle, groupby
from typing import NamedTuple

import lineups
import numpy as np
from cases import corpus_names
from tables import by_corpus

from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import CLASSIFIERS, classifier_named
from stylome.attribution.classifiers.contract import Settings
from stylome.attribution.features import Baseline
from stylome.attribution.measuring import Measurer
from stylome.attribution.profiles import Profiles

KINDS = (
    lineups.plain, lineups.editions, lineups.colleagues, lineups.plain,
    lineups.genres, lineups.editions, lineups.circle,
)  # fmt: skip
ROUNDS = {
    "english-novels": 14, "german-novels": 14, "russian-novels": 12, "reuters-c50": 9, "blogs": 7,
    "presidents": 5, "latin": 3,
}  # fmt: skip
"""The corpora with more than two cases of each kind: those with long texts, or with true colleagues."""
FURTHER_ROUNDS = {
    "english-novels": 24,
    "german-novels": 24,
    "russian-novels": 24,
    "presidents": 8,
    "latin": 8,
}
"""More cases with long texts, where a wrong name is stated most firmly."""


class Batch(NamedTuple):
    """Questions of one case that share a trial length."""

    corpus: str
    method: str
    measures: np.ndarray
    words: np.ndarray
    baseline: Baseline
    untried: Baseline
    """The baseline as it would be if no trials could be run."""
    explanations: list
    candidates: list
    """The index of the candidate whom each true explanation concerns, or 0."""


def cases_of(name, random):
    if name == "fanfiction":
        return lineups.fanfiction_cases(random)
    return (KINDS[i % len(KINDS)](name, random) for i in range(ROUNDS.get(name, 2) * len(KINDS)))


def batches_of(corpus, case, methods):
    candidates = Candidates.of(case.known)
    profiles = Profiles(candidates)
    for method in methods:
        measurer = Measurer(classifier_named(method)(candidates, Settings()), profiles)
        lengths = [measurer.trial_length(len(question.text)) for question in case.questions]
        ordered = sorted(zip(lengths, case.questions, strict=True), key=lambda pair: pair[0])
        for length, pairs in groupby(ordered, lambda pair: pair[0]):
            texts, explanations, names = zip(*(question for _, question in pairs), strict=True)
            # A length that few questions have is not worth its trials.
            if len(texts) > 3:
                yield Batch(
                    "fanfiction" if corpus.startswith("fanfiction") else corpus,
                    method,
                    measurer.measure(texts, length)[1].astype(np.float32),
                    np.array(list(map(len, texts))),
                    measurer.trials(length).baseline,
                    Baseline.of(profiles, None, length),
                    explanations,
                    [candidates.names.index(name) if name else 0 for name in names],
                )


def further_cases(name, random):
    return (kind(name, random) for kind in (lineups.one_alike, lineups.plain) * FURTHER_ROUNDS[name])


def corpus_batches(cases_for, corpus, random):
    """Return every case as `auto` measures it, and as one of the other methods does."""
    others = [method for method in CLASSIFIERS if method != "auto"]
    cases = zip(cases_for(corpus, random), cycle(random.permutation(others).tolist()))
    return [batch for case, other in cases for batch in batches_of(corpus, case, ["auto", other])]


def all_batches():
    usual = by_corpus("attribution", partial(corpus_batches, cases_of), [*corpus_names(), "fanfiction"])
    further = by_corpus("further attribution", partial(corpus_batches, further_cases), FURTHER_ROUNDS)
    return list(chain(*usual, *further))

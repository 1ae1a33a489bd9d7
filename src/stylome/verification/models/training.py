"""Fitting a verifier on problems with their truth, or on a corpus with authors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from stylome.advice import Analysis, Option, Phrase
from stylome.arrays import Floats
from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.reuse.copies import text_keys
from stylome.runtime.context import running
from stylome.runtime.executor import parallel_map
from stylome.scoring.folds import purged_folds
from stylome.style.reference import arranged
from stylome.style.trials import MIN_WORDS, Lengths, rounds_of
from stylome.text.characters import decode
from stylome.verification.calibration import TrialSet, bound_for, calibrated
from stylome.verification.guards.copies import without_copies
from stylome.verification.problem import Problem, distinct_texts, purging_keys
from stylome.verification.scorers import scorer_named
from stylome.verification.suspect import Suspect
from stylome.verification.verifier import FOLDS, TRIALS_AN_AUTHOR, USABLE, Verifier

MOST_PROBLEMS = 2_000
MIXED_LENGTHS: list[Lengths] = [
    (known, questioned) for known in (500, 1500, 5000) for questioned in (150, 500, 1500)
]
_FEWEST_AUTHORS = 6


def train_on_problems(method: str, problems: Sequence[Problem], keep_typography: bool, seed: int) -> Verifier:
    if {problem.same for problem in problems} != {True, False}:
        raise InputError("Training needs both same-author and different-author problems.", "Check the truth.")
    chosen = np.sort(np.random.default_rng(seed).permutation(len(problems))[:MOST_PROBLEMS])
    problems = [problems[i] for i in chosen]
    texts = labelled_texts(problems, keep_typography)
    verifier = _untrained(method, list(texts.values()), problems, seed)
    authors = len({text.document.author for text in texts.values()})
    worth = min(len(problems), len(texts), TRIALS_AN_AUTHOR * authors)
    trials = problem_trials(verifier, problems, texts)
    return replace(
        verifier,
        works=(),
        default_calibration=calibrated(
            verifier.default_calibration.weights, trials, worth, bound_for(authors), "training"
        ),
    )


def _untrained(method: str, texts: Sequence[Text], problems: Sequence[Problem], seed: int) -> Verifier:
    """Fit the scorer, but keep the built-in calibration."""
    if verifier := Verifier.of(method, texts, seed, problems):
        return verifier
    raise InputError("There is too little text to train on.", f"Give {USABLE}.")


def labelled_texts(problems: Sequence[Problem], keep_typography: bool) -> dict[str, Text]:
    """Return each distinct text, with an author made up for those that the truth, or being a copy, ties
    together.

    Then a problem's authors can leave the reference while it is scored, as a real case's authors are absent.
    """
    texts = distinct_texts(problems)
    number = {text: i for i, text in enumerate(texts)}
    ties = [(i, copy) for i, copies in enumerate(text_keys(texts)) for copy in copies]
    for problem in problems:
        ties += [
            (number[problem.known[0]], number[text])
            for text in (problem.texts if problem.same else problem.known)
        ]
    _, authors = connected_components(coo_array((np.ones(len(ties)), np.transpose(ties)), (len(texts),) * 2))
    return {
        text: Text.of(text, f"text {i}", keep_typography, f"hand {authors[i]}")
        for i, text in enumerate(texts)
    }


def problem_trials(verifier: Verifier, problems: Sequence[Problem], texts: dict[str, Text]) -> TrialSet:
    def tried(i: int) -> Floats | None:
        suspect = Suspect([texts[text] for text in problems[i].known], verifier)
        learnt = verifier.scorer.held_out
        return _tried(verifier, suspect, texts[problems[i].questioned], None if learnt is None else learnt[i])

    first = tried(0)  # alone, since it fills the caches that the others share
    with running(client=None):
        found = [first, *parallel_map(tried, range(1, len(problems)), "Trying the problems")]
    usable = {i: row for i, row in enumerate(found) if row is not None}
    same = np.array([problems[i].same for i in usable], bool)
    if same.all() or not same.any():
        raise InputError("Too few problems have enough text, in one language, to train on.", "Add more.")
    keys = purging_keys(problems)
    return TrialSet(np.array(list(usable.values())), same, purged_folds([keys[i] for i in usable], FOLDS))


def _tried(verifier: Verifier, suspect: Suspect, questioned: Text, measures: Floats | None) -> Floats | None:
    """Return a problem's row of the design, unless it would be given no ratio."""
    own = suspect.own_words(questioned)
    if suspect.why_not(own, len(questioned)) or not (basis := suspect.against_reference(questioned, own)):
        return None
    sides = basis.comparison([own.normalised])
    return np.asarray(
        (verifier.design(sides) if measures is None else sides.design(measures[None, None]))[0, 0]
    )


def train_on_corpus(method: str, texts: Sequence[Text], keep_typography: bool, seed: int) -> Verifier:
    texts = [work for work in arranged(without_copies(texts)) if len(work) >= MIN_WORDS]
    problems = trial_problems(texts, MIXED_LENGTHS, seed)
    if len({author for problem in problems for author in problem.authors}) < _FEWEST_AUTHORS:
        raise InputError(
            f"Training needs at least {_FEWEST_AUTHORS} authors with some 400 words or more each.",
            Phrase("Add more, or give these texts to {} as its {}.", Analysis("verify"), Option("reference")),
        )
    if scorer_named(method).learns:
        return train_on_problems(method, problems, keep_typography, seed)
    verifier = _untrained(method, texts, (), seed)
    return Verifier(method, verifier.scorer, verifier.calibrate(MIXED_LENGTHS, "training"))


def trial_problems(texts: Sequence[Text], lengths: Sequence[Lengths], seed: int) -> list[Problem]:
    """Return as many same-author as different-author problems, cut from texts with authors."""
    problems: list[Problem] = []
    random = np.random.default_rng(seed)
    for played in rounds_of(texts, lengths, seed):
        same, different = (np.argwhere(played.valid & flags) for flags in (played.same, ~played.same))
        for k, q in [*same, *random.permutation(different)[: len(same)]]:
            known = tuple(decode(text.codes) for text in played.known[k])
            questioned = decode(played.questioned_sides[q][0].codes)
            problems.append(
                Problem(
                    f"trial {len(problems) + 1}", known, questioned, bool(played.same[k, q]), played.authors
                )
            )
    return problems

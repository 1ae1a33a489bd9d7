"""Compare the verifiers by cross-validation, on a corpus or on PAN's problems."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from stylome.advice import Option, Phrase
from stylome.arrays import Flags, Floats, Ints, numbered
from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.evaluation.estimators import OwnMethod
from stylome.runtime.context import running, staged, warn
from stylome.scoring import metrics
from stylome.scoring.folds import grouped_folds, plain_folds, purged_folds
from stylome.scoring.verdicts import pan_answers
from stylome.style.reference import arranged
from stylome.style.trials import Lengths, works_by_author
from stylome.verification.guards.copies import without_copies
from stylome.verification.models.training import train_on_problems, trial_problems
from stylome.verification.problem import Problem, purging_keys
from stylome.verification.scorers import scorer_named
from stylome.verification.suspect import problem_ratios
from stylome.verification.verifier import Verifier

_FEWEST_AUTHORS = 4
_FEW_TRIALS = 50


@dataclass(frozen=True)
class VerifierComparison:
    """The performance of each verifier on held-out trials."""

    design: str
    """A description of how the trials were kept apart from the training data, for people to read."""
    same: Flags
    """Whether each trial's texts really have the same author, shape (n_trials,)."""
    log10_lrs: Mapping[str, Floats]
    """Each method's log10 likelihood ratio for each trial, shape (n_trials,)."""
    figures: Mapping[str, Mapping[str, float]]
    """Each method's metrics by name, such as "auc", "c_at_1", "equal_error_rate" and "cllr"."""
    intervals: Mapping[str, Mapping[str, tuple[float, float]]]
    """The 95% bootstrap interval of each of those metrics."""
    by_set: Mapping[str, Mapping[str, Mapping[str, float]]]
    """The same metrics by method and then by problem set, if there are several sets."""


def _figures(log10_lrs: Floats, same: Flags, places: Ints) -> dict[str, float]:
    log10_lrs, same = log10_lrs[places], same[places]
    answers = pan_answers(log10_lrs)
    auc, c_at_1 = metrics.auc(answers, same), metrics.c_at_1(answers, same)
    return {
        "auc": auc,
        "c_at_1": c_at_1,
        "product": auc * c_at_1,
        "f05u": metrics.f05u(answers, same),
        "brier": metrics.brier(answers, same),
        "equal_error_rate": metrics.equal_error_rate(log10_lrs, same),
        "cllr": metrics.cllr(log10_lrs, same),
        "min_cllr": metrics.min_cllr(log10_lrs, same),
    }


def on_problems(
    sets: Mapping[str, Sequence[Problem]],
    methods: Sequence[str],
    folds: int,
    purged: bool,
    keep_typography: bool,
    seed: int,
) -> VerifierComparison:
    """Cross-validate on PAN's problems within each set.

    With `purged`, a fold's training problems share no text or author with its test problems.
    """
    problems = [problem for own in sets.values() for problem in own]
    names = np.repeat(list(sets), [len(own) for own in sets.values()])
    places = {name: np.flatnonzero(names == name) for name in sets}
    splits = []
    for name, own in sets.items():
        parts = purged_folds(purging_keys(own), folds, seed) if purged else plain_folds(len(own), folds, seed)
        splits += [(places[name][train], places[name][test]) for train, test in parts]
    ratios = {method: np.zeros(len(problems)) for method in methods}
    steps = [(method, *split) for method in methods for split in splits]
    for (method, train, test), listener in staged(steps, "Evaluating"):
        with running(listener=listener):
            learnt, asked = [problems[i] for i in train], [problems[i] for i in test]
            ratios[method][test] = _learnt_ratios(method, learnt, asked, keep_typography, seed)
    design = (
        "folds, purged of the texts and authors of the held-out problems"
        if purged
        else "plain folds, which overstate accuracy where texts recur"
    )
    return _compared(f"{len(splits)} {design}", problems, ratios, places if len(sets) > 1 else {}, seed)


def _learnt_ratios(
    method: str, train: Sequence[Problem], test: Sequence[Problem], keep_typography: bool, seed: int
) -> Floats:
    if isinstance(method, OwnMethod):
        return method.ratios(train, test)
    return problem_ratios(test, _trained(method, train, keep_typography, seed), keep_typography)


def _trained(method: str, problems: Sequence[Problem], keep_typography: bool, seed: int) -> Verifier | None:
    try:
        return train_on_problems(method, problems, keep_typography, seed)
    except InputError:
        warn("Some folds left too little to train on, and were answered without a reference.")
        return None


def on_corpus(
    texts: Sequence[Text],
    methods: Sequence[str],
    folds: int,
    lengths: Lengths,
    keep_typography: bool,
    seed: int,
) -> VerifierComparison:
    """Cross-validate on a corpus. Each fold's authors are the suspects, and the rest are the reference."""
    texts = arranged(without_copies(texts))
    authors = list(works_by_author(texts))
    if len(authors) < _FEWEST_AUTHORS:
        raise InputError(
            f"Comparing verifiers takes {_FEWEST_AUTHORS} authors with two or more works each, and there "
            f"are {len(authors)}.",
            Phrase("Add more, or try {}.", Option("task", "attribution")),
        )
    problems: list[Problem] = []
    ratios: dict[str, list[float]] = {method: [] for method in methods}
    splits = grouped_folds(authors, min(folds, len(authors) // 2), seed)
    for (_, test), listener in staged(splits, "Evaluating"):
        held = {authors[i] for i in test}
        reference = [text for text in texts if text.document.author not in held]
        own = trial_problems([text for text in texts if text.document.author in held], [lengths], seed)
        problems += own
        with running(listener=listener):
            for method in methods:
                if isinstance(method, OwnMethod) or scorer_named(method).learns:
                    learnt = trial_problems(reference, [lengths], seed)
                    found = _learnt_ratios(method, learnt, own, keep_typography, seed)
                else:
                    found = problem_ratios(own, Verifier.of(method, reference, seed), keep_typography)
                ratios[method] += found.tolist()
    design = (
        f"{len(splits)} folds of whole authors, with up to {lengths[0]:,} known and {lengths[1]:,} "
        "questioned words from different works"
    )
    return _compared(design, problems, {method: np.array(own) for method, own in ratios.items()}, {}, seed)


def _compared(
    design: str,
    problems: Sequence[Problem],
    ratios: Mapping[str, Floats],
    sets: Mapping[str, Ints],
    seed: int,
) -> VerifierComparison:
    """Compute the metrics. `sets` holds the indices of the problems of each set that gets its own."""
    same = np.array([problem.same for problem in problems], bool)
    if same.all() or not same.any():
        raise InputError(
            "Evaluating needs both same-author and different-author problems.", "Check the truth."
        )
    if len(same) < _FEW_TRIALS:
        warn(f"{len(same)} trials are too few to rank methods or to trust an error rate.", "Add more texts.")
    suspects = numbered([problem.known for problem in problems]).tolist()
    figures, intervals, by_set = {}, {}, {}
    for method, own in ratios.items():
        figures_at = partial(_figures, own, same)
        figures[method] = figures_at(np.arange(len(same)))
        intervals[method] = metrics.bootstrap_intervals(figures_at, suspects, seed)
        by_set[method] = {name: figures_at(places) for name, places in sets.items()}
    return VerifierComparison(design, same, ratios, figures, intervals, by_set)

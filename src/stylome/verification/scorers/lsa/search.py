"""Training: the search for settings, and margins from problems that the search has not seen."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.errors import InputError
from stylome.scoring.folds import purged_folds
from stylome.verification.problem import Problem, purging_keys
from stylome.verification.scorers.lsa import rules, spaces
from stylome.verification.scorers.lsa.model import LsaModel
from stylome.verification.scorers.lsa.spaces import Settings, Space
from stylome.verification.scorers.lsa.trials import MOST_GRAMS, SearchTrials, matrix_rows

DEFAULT = Settings(4, "training", "root", "none", "z-scores", MOST_GRAMS, 0, "cosine", "mean")

_LENGTHS = (2, 3, 4, 5, 6)  # longer n-grams are mostly words of the topic, and a model would store them
_PAPER_WEIGHTS = list(product(("tf", "log", "binary"), ("entropy", "idf")))
_PAPER_MEASURES = ("cosine", "extended-jaccard")
_RANKS = {"problem": (0, 2, 3, 4), "training": (0, 10, 25, 60)}
_DEFAULT_THRESHOLD = (0.95, 15.0)  # centred rows by unrelated authors lie at about 1


class LsaFit(NamedTuple):
    model: LsaModel
    held_out: Floats
    """Each training problem's margin under settings and thresholds chosen on purged folds, without it."""


def _first_stage(published: bool, highest_rank: int) -> list[Settings]:
    rule = "published" if published else "mended"
    grid = product(_LENGTHS, spaces.MATRICES, _PAPER_WEIGHTS, _PAPER_MEASURES)
    return [
        Settings(n, matrix, *weights, "none", MOST_GRAMS * (matrix == "training"), rank, measure, rule)
        for n, matrix, weights, measure in grid
        for rank in _RANKS[matrix]
        if matrix == "problem" or rank <= highest_rank
    ]


def _second_stage(best: Settings) -> list[Settings]:
    """Return the paper's future work, around the first stage's winner and around the default."""
    forms = [
        ("root", "centred", "cosine"),
        ("root", "z-scores", "cosine"),
        # The Deltas.
        *(("relative", "z-scores", measure) for measure in ("cosine", "manhattan", "euclidean")),
        ("relative", "none", "canberra"),
    ]
    near = [best, best._replace(global_weight="none")] + [
        Settings(n, "training", local, "none", scaling, MOST_GRAMS, 0, measure)
        for n in sorted({3, DEFAULT.n, best.n})
        for local, scaling, measure in forms
    ]
    return [settings._replace(rule=rule) for settings in near for rule in ("mended", "mean")]


def fit_lsa(problems: Sequence[Problem], published: bool = False, seed: int = 0) -> LsaFit:
    """Search for the settings and thresholds that suit labelled problems of one language and genre."""
    if {problem.same for problem in problems} != {True, False}:
        raise InputError(
            "Training needs the truth of every problem, and both same- and different-author ones."
        )
    same = np.array([problem.same for problem in problems], bool)
    cases = np.array([rules.case_of(len(problem.known)) for problem in problems])
    trials = SearchTrials(problems, seed)

    def best_of(choices: list[Settings], values: Floats, train: Ints) -> tuple[Settings, Floats]:
        lines = rules.train_thresholds(values[:, train], cases[train], same[train])
        margins = rules.margins(values[:, train], cases[train], lines)
        losses = np.logaddexp(0, np.where(same[train], -1, 1) * np.nan_to_num(margins, nan=0)).sum(1)
        best = int(np.argmin(np.where(np.isnan(values).any((1, 2)), np.inf, losses)))
        return choices[best], lines[best]

    folds = purged_folds(purging_keys(problems), seed=seed)
    trains = [np.arange(len(problems)), *(fold.train for fold in folds)]
    first = _first_stage(published, trials.highest_rank)
    trials.run(first, "Searching LSA's settings")
    values = trials.values(first)
    winners = [best_of(first, values, train) for train in trains]
    if not published:
        seconds = [_second_stage(settings) for settings, _ in winners]
        trials.run((settings for second in seconds for settings in second), "Refining LSA's settings")
        winners = [
            best_of(own, trials.values(own), train) for own, train in zip(seconds, trains, strict=True)
        ]
    held_out = np.zeros(len(problems))
    for (settings, lines), (_, test) in zip(winners[1:], folds, strict=True):
        held_out[test] = rules.margins(trials.values([settings])[0, test], cases[test], lines)
    return LsaFit(_model(*winners[0], trials.texts, seed), held_out)


def default_lsa(reference: Sequence[str], seed: int = 0) -> LsaModel:
    """Return an untrained model: Cosine Delta on character 4-grams, scaled on reference texts alone."""
    thresholds = np.zeros((rules.FALLBACK + 1, 2))
    thresholds[rules.FALLBACK] = _DEFAULT_THRESHOLD
    return _model(DEFAULT, thresholds, reference, seed)


def _model(settings: Settings, thresholds: Floats, texts: Sequence[str], seed: int) -> LsaModel:
    if settings.matrix == "problem":
        return LsaModel(settings, thresholds)
    sample = [texts[row] for row in matrix_rows(np.arange(len(texts)), seed)]
    grams = spaces.common_grams(sample, settings.n, settings.top)
    if not grams:
        raise InputError("LSA needs at least two reference texts in one language.", "Add more.")
    space = Space.of(*spaces.gram_counts(sample, grams, settings.n), settings)
    return LsaModel(settings, thresholds, tuple(grams), space)

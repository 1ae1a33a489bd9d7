"""Putting a user's own scikit-learn estimator through the same trials as stylome's methods."""

from collections.abc import Sequence
from copy import deepcopy
from threading import Lock
from typing import Any, Self

import numpy as np

from stylome.advice import Option, Phrase
from stylome.arrays import Floats
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import Classifier, Settings
from stylome.attribution.classifiers.frequencies import MOST_ROWS, ROW_WORDS
from stylome.errors import InputError
from stylome.text.characters import decode
from stylome.text.normalised import NormalisedText, pieces_of
from stylome.verification.problem import Problem

_LEAST_CHANCE = 1e-6  # a certainty that is wrong would make Cllr infinite


class OwnMethod(str):
    """The name of a user's estimator, which carries that estimator. It goes wherever a method's name goes."""

    estimator: Any

    def __new__(cls, estimator: Any, number: int = 1) -> Self:
        method = super().__new__(cls, f"<{type(estimator).__name__}{f' {number}' * (number > 1)}>")
        method.estimator = estimator
        return method

    def fitted(self, X: Sequence[object], y: Sequence[object]) -> Any:
        """Return a fitted copy, and leave the user's own as it is."""
        estimator = deepcopy(self.estimator)
        estimator.fit(X, np.array(y))
        return estimator

    def ratios(self, train: Sequence[Problem], test: Sequence[Problem]) -> Floats:
        """Learn from pairs of a known and a questioned text, and return log10 ratios for others."""
        same = [bool(problem.same) for problem in train]
        if not hasattr(self.estimator, "predict_proba"):
            raise InputError(
                Phrase("The estimator given as {} has no predict_proba.", Option("method")),
                Phrase("Give one that has, or use {}.", Option("task", "attribution")),
            )
        if len(set(same)) < 2:
            return np.zeros(len(test))
        try:
            chances = np.asarray(self.fitted(_pairs(train), same).predict_proba(_pairs(test)), float)
        except Exception as error:
            error.add_note("For verification, each item of X is a tuple of a known and a questioned text.")
            raise
        if chances.shape != (len(test), 2) or not np.isfinite(chances).all():
            raise InputError(
                f"{self} did not give two finite probabilities for each pair.",
                "Its predict_proba must give those of two authors and of one.",
            )
        different, one = np.log10(chances.clip(_LEAST_CHANCE).T)
        return np.asarray(one - different - np.log10(sum(same) / (len(same) - sum(same))))


def _pairs(problems: Sequence[Problem]) -> list[tuple[str, str]]:
    return [("\n\n".join(problem.known), problem.questioned) for problem in problems]


class OwnClassifier(Classifier):
    """An estimator that learns from pieces of the candidates' texts, and predicts their authors."""

    def __init__(self, method: OwnMethod, candidates: Candidates, settings: Settings) -> None:
        super().__init__(candidates, settings)
        texts = [unit.normalised for unit in candidates.units]
        self._pieces, self._units = pieces_of(texts, settings.sample or ROW_WORDS, MOST_ROWS)
        self._method, self._lock = method, Lock()  # it may not be safe for threads
        self._without: dict[int, Any] = {}

    def held_out(self, texts: Sequence[NormalisedText], fold: int) -> Floats:
        with self._lock:
            if fold not in self._without:
                staying = np.flatnonzero(self.candidates.folds[self._units] != fold)
                authors = self.candidates.authors[self._units[staying]].tolist()
                self._without[fold] = self._method.fitted(
                    [decode(self._pieces[i].codes) for i in staying], authors
                )
            winners = np.asarray(self._without[fold].predict([decode(text.codes) for text in texts]))
        return np.asarray(winners[:, None] == np.arange(len(self.candidates)), float)

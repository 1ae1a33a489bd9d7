"""What the classifiers on a table of the most frequent features share."""

import warnings
from collections.abc import Callable, Sequence
from threading import Lock
from typing import Any, ClassVar

import numpy as np

from stylome.advice import Analysis, Option, Phrase
from stylome.arrays import Flags, Floats, Ints
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import Classifier, Settings
from stylome.errors import InputError
from stylome.text.characters import decode
from stylome.text.normalised import NormalisedText, pieces_of
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.frequencies import table_of_strings

Scoring = Callable[[Floats], Floats]

ROW_WORDS, MOST_ROWS = 1_000, 5_000
_LEARNING = Lock()  # the warning filters and liblinear's random numbers are shared by all threads
_ROUNDING = 1e-9  # a smaller spread is the arithmetic's


class OnFrequencies(Classifier):
    """A classifier on the frequencies of the most frequent features. A subclass gives `learn`."""

    whole_texts: ClassVar[bool] = False

    def __init__(self, candidates: Candidates, settings: Settings) -> None:
        super().__init__(candidates, settings)
        _check_untagged(settings.choice)
        self._units: Ints
        rows, self._units = [unit.normalised for unit in candidates.units], np.arange(len(candidates.units))
        if settings.sample or not self.whole_texts:
            rows, self._units = pieces_of(rows, settings.sample or ROW_WORDS, MOST_ROWS)
        self._table = table_of_strings([decode(row.codes) for row in rows], settings.choice)
        self._start()

    def _start(self) -> None:
        self._without: dict[int, Callable[[Sequence[NormalisedText]], Floats]] = {}
        self._whole = self._learnt(np.ones(len(self._units), bool))

    def __getstate__(self) -> dict[str, Any]:
        """What was learnt is held in closures, which cannot be pickled, so it is learnt again."""
        return {name: value for name, value in vars(self).items() if name not in ("_whole", "_without")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._start()

    def learn(self, rows: Floats, authors: Ints) -> Scoring:
        """Learn from rows of frequencies, and return a function from rows to each candidate's score."""
        raise NotImplementedError

    def _learnt(self, staying: Flags) -> Callable[[Sequence[NormalisedText]], Floats]:
        rows, authors = self._table.frequencies[staying], self.candidates.authors[self._units[staying]]
        if not varying_in(rows).any():
            return lambda texts: np.zeros((len(texts), len(self.candidates)))
        # scikit-learn warns of many classes, and of features that one author alone uses. Both are usual here.
        with _LEARNING, warnings.catch_warnings(action="ignore"):
            scoring = self.learn(rows, authors)
        spread = float(_centred(scoring(rows[:: max(1, len(rows) // 300)])).std())

        def likeness(texts: Sequence[NormalisedText]) -> Floats:
            scores = scoring(self._table.frequencies_in(decode(text.codes) for text in texts))
            return np.asarray(_centred(scores) / spread) if spread > _ROUNDING else np.zeros(scores.shape)

        return likeness

    def likeness(self, texts: Sequence[NormalisedText]) -> Floats:
        return self._whole(texts)

    def held_out(self, texts: Sequence[NormalisedText], fold: int) -> Floats:
        if fold not in self._without:
            self._without[fold] = self._learnt(self.candidates.folds[self._units] != fold)
        return self._without[fold](texts)


def _check_untagged(choice: FeatureChoice) -> None:
    """Refuse lemmas and parts of speech: trials cut texts anywhere, and the excerpts have no tags."""
    if any(kind.needs_tags for kind in choice.kinds):
        raise InputError(
            Phrase(
                "{} needs tags, and attribution works on excerpts of the plain text.",
                Option("features", choice.name),
            ),
            Phrase(
                "Use {}, which also follows grammar, or compare the tagged texts with {}.",
                Option("features", "masked:2-3"),
                Analysis("distances"),
            ),
        )


def _centred(scores: Floats) -> Floats:
    return np.asarray(scores - scores.mean(axis=1, keepdims=True))


def varying_in(rows: Floats) -> Flags:
    """Flag the columns that are not constant."""
    return np.asarray(rows.std(axis=0) > _ROUNDING)

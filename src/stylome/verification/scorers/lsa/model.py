"""A fitted LSA verifier, and its form as plain arrays."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from stylome.advice import Analysis, Phrase
from stylome.arrays import Floats
from stylome.errors import InputError
from stylome.runtime.executor import parallel_map
from stylome.text.ngrams import LONGEST
from stylome.vectors.lsa import GLOBAL_WEIGHTS, LOCAL_WEIGHTS
from stylome.verification.problem import Problem
from stylome.verification.scorers.lsa import rules, spaces
from stylome.verification.scorers.lsa.spaces import Settings, Space

NO_SPACE = Space(np.empty(0), np.empty(0), np.empty((0, 0)))


@dataclass(frozen=True)
class LsaModel:
    """Of its training texts it holds frequent n-grams that several share, and figures about those alone."""

    chosen: Settings
    thresholds: Floats
    grams: tuple[str, ...] = ()
    space: Space = NO_SPACE

    @property
    def settings(self) -> dict[str, str | int]:
        return self.chosen._asdict()

    def margins(self, problems: Sequence[Problem]) -> Floats:
        """Return margins that are positive for "same author", on one scale. No problem affects another's."""
        return np.array(list(parallel_map(self._margin, problems, "Comparing texts")), float)

    def _margin(self, problem: Problem) -> float:
        if self.chosen.matrix == "problem":
            deltas = spaces.own_deltas(problem.texts, [self.chosen])
        else:
            counts = spaces.gram_counts(problem.texts, list(self.grams), self.chosen.n)
            deltas = self.space.deltas(*counts, [self.chosen])
        values = rules.statistics(deltas)[:, [rules.RULES.index(self.chosen.rule), -1]]
        return float(rules.margins(values, np.array([rules.case_of(len(problem.known))]), self.thresholds)[0])

    def arrays(self) -> dict[str, NDArray[Any]]:
        # As code points, since NumPy's strings lose a final NUL.
        grams = np.array([list(map(ord, gram)) for gram in self.grams], np.uint32).reshape(-1, self.chosen.n)
        settings = np.array(json.dumps(self.settings))
        return {"settings": settings, "thresholds": self.thresholds, "grams": grams, **vars(self.space)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> "LsaModel":
        try:
            figures = [arrays[name].astype(float) for name in ("thresholds", "centre", "weights", "basis")]
            grams = tuple("".join(map(chr, row)) for row in arrays["grams"].tolist())
            model = cls(
                Settings(**json.loads(arrays["settings"].item())), figures[0], grams, Space(*figures[1:])
            )
            if all(np.isfinite(array).all() for array in figures) and model._is_sound():
                return model
        except (KeyError, TypeError, ValueError, OverflowError, RecursionError):
            pass
        raise InputError(
            "The model's LSA part is damaged.", Phrase("Make a new model with {}.", Analysis("train"))
        )

    def _is_sound(self) -> bool:
        s, size = self.chosen, len(self.grams)
        return (
            all(type(number) is int and number >= 0 for number in (s.n, s.top, s.rank))
            and 1 <= s.n <= LONGEST
            and s.matrix in spaces.MATRICES
            and s.local_weight in LOCAL_WEIGHTS
            and s.global_weight in GLOBAL_WEIGHTS
            and s.scaling in spaces.SCALINGS
            and s.measure in (spaces.PRODUCT_MEASURES if s.matrix == "problem" else spaces.MEASURES)
            and s.rule in rules.RULES
            and self.thresholds.shape == (rules.FALLBACK + 1, 2)
            and self.space.centre.shape == self.space.weights.shape == self.space.basis.shape[1:] == (size,)
            and len({gram for gram in self.grams if len(gram) == s.n}) == size
            and (size > 0) == (s.matrix == "training")
        )

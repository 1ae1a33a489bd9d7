"""The training problems' statistics under many settings, each worked out once."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.reuse.copies import text_keys
from stylome.runtime.executor import parallel_map
from stylome.scoring.folds import purged_folds
from stylome.verification.problem import Problem, distinct_texts
from stylome.verification.scorers.lsa import rules, spaces
from stylome.verification.scorers.lsa.spaces import Settings, Space

MOST_GRAMS = 3_000
_MATRIX_TEXTS = 200
_FEWEST_TEXTS = 10
_GROUPS = 4
_GROUP_PROBLEMS = 100  # all pairs of a group's texts are measured


def matrix_rows(rows: Ints, seed: int) -> Ints:
    """Return the texts that a training matrix is made of: all, or a sample of a great many."""
    return np.sort(np.random.default_rng(seed).permutation(rows)[:_MATRIX_TEXTS])


class SearchTrials:
    """A problem is folded into a matrix of other texts than its own, as a new problem would be."""

    def __init__(self, problems: Sequence[Problem], seed: int) -> None:
        self.problems, self.texts = problems, distinct_texts(problems)
        row_of = {text: row for row, text in enumerate(self.texts)}
        self._rows = [[row_of[text] for text in problem.texts] for problem in problems]
        keys = text_keys(self.texts)
        held = [frozenset[int]().union(*(keys[row] for row in rows)) for rows in self._rows]
        self._groups = []
        for _, members in purged_folds(held, max(_GROUPS, len(held) // _GROUP_PROBLEMS), seed, least_share=0):
            own = frozenset[int]().union(*(held[i] for i in members))
            others = np.flatnonzero([own.isdisjoint(key) for key in keys])
            rows = others if len(others) >= _FEWEST_TEXTS else np.arange(len(keys))
            self._groups.append((members, matrix_rows(rows, seed)))
        self.highest_rank = min(len(rows) for _, rows in self._groups) - 1
        self._values: dict[Settings, Floats] = {}

    def run(self, choices: Iterable[Settings], label: str) -> None:
        new = sorted(set(choices) - set(self._values))
        batches = [list(batch) for _, batch in groupby(new, lambda s: (s.n, s.matrix))]
        for batch, found in zip(batches, parallel_map(self._statistics, batches, label), strict=True):
            for settings, values in zip(batch, found, strict=True):
                self._values[settings] = values[:, [rules.RULES.index(settings.rule), -1]]

    def values(self, choices: Iterable[Settings]) -> Floats:
        """Return the rule's statistic and the mean δ by settings and problem. NaN means no n-gram."""
        return np.array([self._values[settings] for settings in choices])

    def _statistics(self, batch: list[Settings]) -> Floats:
        if batch[0].matrix == "problem":
            deltas = map(partial(spaces.own_deltas, choices=batch), (p.texts for p in self.problems))
            return np.stack(list(map(rules.statistics, deltas)), 1)
        found = np.empty((len(batch), len(self.problems), len(rules.RULES)))
        for members, others in self._groups:
            found[:, members] = self._folded(members, [self.texts[row] for row in others], batch)
        return found

    def _folded(self, members: Ints, others: list[str], batch: list[Settings]) -> Floats:
        # The n-grams too come from the other texts alone, or those that a pair shares would be favoured.
        grams = spaces.common_grams(others, batch[0].n, MOST_GRAMS)
        found = np.full((len(batch), len(members), len(rules.RULES)), np.nan)
        if not grams:
            return found
        rows = [self._rows[i] for i in members]
        own: Ints = np.unique(np.concatenate(rows))
        matrix = spaces.gram_counts(others, grams, batch[0].n)
        questioned = spaces.gram_counts([self.texts[row] for row in own], grams, batch[0].n)
        weightings = (list(choices) for _, choices in groupby(batch, lambda s: s.weighting))
        deltas = np.concatenate(
            [Space.of(*matrix, max(w, key=lambda s: s.rank)).deltas(*questioned, w) for w in weightings]
        )
        for size in set(map(len, rows)):
            alike = [i for i, texts in enumerate(rows) if len(texts) == size]
            at = np.searchsorted(own, [rows[i] for i in alike])
            found[:, alike] = rules.statistics(deltas[:, at[:, :, None], at[:, None, :]])
        return found

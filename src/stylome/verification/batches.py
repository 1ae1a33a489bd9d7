"""Many problems at once, each weighed as if it were the only one."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from stylome.arrays import Floats
from stylome.corpus.texts import Text
from stylome.runtime.executor import parallel_map
from stylome.verification.problem import Problem
from stylome.verification.verifier import Verifier
from stylome.verification.weighing import Suspect

_PROBLEMS_A_BATCH = 10


def problem_ratios(problems: Sequence[Problem], verifier: Verifier | None, keep_typography: bool) -> Floats:
    """Each problem's log10 likelihood ratio."""
    work = partial(_ratios, verifier, keep_typography)
    first = work(problems[:1])  # alone, since it fills the caches that the others share
    batches = [problems[i : i + _PROBLEMS_A_BATCH] for i in range(1, len(problems), _PROBLEMS_A_BATCH)]
    return np.concatenate([first, *parallel_map(work, batches, "Answering")])


def known_texts(problem: Problem, keep_typography: bool) -> list[Text]:
    return [Text.of(text, problem.name, keep_typography) for text in problem.known]


def _ratios(verifier: Verifier | None, keep_typography: bool, problems: Sequence[Problem]) -> list[float]:
    return [
        Suspect(known_texts(problem, keep_typography), verifier)
        .weigh(Text.of(problem.questioned, problem.name, keep_typography))
        .log10_lr
        for problem in problems
    ]

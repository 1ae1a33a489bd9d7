"""Likelihood ratios for a set of PAN's verification problems."""

import numpy as np

from stylome.arrays import Floats
from stylome.evaluation.pan.verification import ProblemSet
from stylome.verification.batches import known_texts, problem_ratios
from stylome.verification.model import Model


def ratios_by_model(own: ProblemSet, model: Model) -> Floats:
    """Each problem's log10 likelihood ratio, by the part of the model that suits it."""
    members: dict[str, list[int]] = {}
    for i, problem in enumerate(own.problems):
        part = model.part_for(known_texts(problem, model.keep_typography), own.name)
        members.setdefault(part, []).append(i)
    ratios = np.zeros(len(own.problems))
    for part, places in members.items():
        problems = [own.problems[i] for i in places]
        ratios[places] = problem_ratios(problems, model.parts[part], model.keep_typography)
    return ratios

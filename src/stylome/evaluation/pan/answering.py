"""Answer PAN's problems. Verification and attribution answer each without looking at the others."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import squareform

from stylome.arrays import Floats
from stylome.attribution.answers import Answer
from stylome.attribution.classifiers.contract import Settings
from stylome.attribution.lineup import attribute_texts
from stylome.corpus.texts import Text
from stylome.evaluation.pan import attribution, clustering
from stylome.evaluation.pan.verification import ProblemSet
from stylome.explore.linkage import cut_tree, link
from stylome.explore.silhouette import best_count
from stylome.style.distances import style_distances
from stylome.text.normalised import NormalisedText
from stylome.verification.models.model import Model
from stylome.verification.suspect import known_texts, problem_ratios

_NAMING_THRESHOLD = 0.2
"""Macro-F1 rewards a guess well below the probability at which a verdict would name a person."""


@dataclass(frozen=True)
class PanAnswers:
    """The answers to a PAN task, as the files that PAN's evaluators read."""

    task: str
    """The task: "verification", "attribution" or "clustering"."""
    problems: int
    """The number of problems that were answered."""
    files: Mapping[str, str]
    """The text of each answer file, by its path in the output folder."""


def attribution_files(
    method: str, closed_set: bool, keep_typography: bool, problem: attribution.AttributionProblem
) -> dict[str, str]:
    """Answer an attribution problem, and return the text of its answer file by name."""
    known = [
        Text.of(text, f"{name} {i}", keep_typography, name)
        for name, own in problem.candidates.items()
        for i, text in enumerate(own)
    ]
    questioned = [Text.of(text, name, keep_typography) for name, text in problem.questioned.items()]
    answers = attribute_texts(questioned, known, method, Settings(), closed_set).results
    return attribution.answer_files(
        problem.name, {answer.document.name: _guess(answer) for answer in answers}
    )


def _guess(answer: Answer) -> str | None:
    best, probability = answer.ranking[0]
    return best if probability >= _NAMING_THRESHOLD or not answer.none_probability else None


def clustering_files(keep_typography: bool, problem: clustering.ClusteringProblem) -> dict[str, str]:
    """Answer a clustering problem, and return the text of its two answer files by name."""
    if len(problem.texts) < 2:
        return clustering.answer_files(problem, range(len(problem.texts)), np.ones((1, 1)))
    distances = style_distances([NormalisedText.of(text, keep_typography) for text in problem.texts.values()])
    merges = link(distances, "average")  # on single paragraphs it does better than Ward's
    return clustering.answer_files(
        problem, cut_tree(merges, best_count(distances, merges)).tolist(), 1 - squareform(distances) / 2
    )


def ratios_by_model(own: ProblemSet, model: Model) -> Floats:
    """Return each problem's log10 likelihood ratio, from the part of the model that suits it."""
    members: dict[str, list[int]] = {}
    for i, problem in enumerate(own.problems):
        part = model.part_for(known_texts(problem, model.keep_typography), own.name)
        members.setdefault(part, []).append(i)
    ratios = np.zeros(len(own.problems))
    for part, places in members.items():
        problems = [own.problems[i] for i in places]
        ratios[places] = problem_ratios(problems, model.parts[part], model.keep_typography)
    return ratios

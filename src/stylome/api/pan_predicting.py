"""`pan_predict`: answering one of PAN's shared tasks."""

from __future__ import annotations

from functools import partial
from os import fspath

from stylome.advice import Analysis, Option, Phrase
from stylome.api.call import Call, analysis, current_call
from stylome.api.result_types import (
    PanPredictResult,
)
from stylome.api.texts import read_texts
from stylome.api.verifying import ModelLike, loaded_model
from stylome.arguments import FilePath, Texts, Where
from stylome.attribution.classifiers import classifier_named
from stylome.errors import InputError
from stylome.evaluation.pan import attribution, clustering, verification
from stylome.evaluation.pan.answering import PanAnswers, attribution_files, clustering_files, ratios_by_model
from stylome.evaluation.pan.layout import task_of
from stylome.runtime.context import warn
from stylome.runtime.executor import parallel_map
from stylome.scoring.verdicts import pan_answers
from stylome.verification.guards.copies import without_copies
from stylome.verification.suspect import problem_ratios
from stylome.verification.verifier import USABLE, Verifier


@analysis
def pan_predict(
    folder: FilePath,
    *,
    model: ModelLike | None = None,
    reference: Texts | None = None,
    method: str | None = None,
    closed_set: bool = False,
    keep_typography: bool = False,
    where: Where | None = None,
    split: str | None = None,
    join: str | None = None,
    spelling: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    encoding: str | None = None,
    skip_unreadable: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> PanPredictResult:
    """Answer one of PAN's shared tasks in its own format, without reading its truth.

    Parameters
    ----------
    folder : path
        The task's folder, as PAN gives it. Its layout tells verification, attribution and clustering apart.
    method : str
        A method of `verify` or of `attribute`, to suit the task. None takes the model's, or else "auto".

    Returns
    -------
    Result
        With the `task`, the number of `problems`, and the text of the answer `files`. Save it to a folder.

    Examples
    --------
    >>> answers = stylome.pan_predict("pan14-test")
    >>> answers.task
    'verification'
    >>> answers.save("answers")
    """
    call = current_call()
    return call.result(PanPredictResult, _answers(call, fspath(folder), method, closed_set, keep_typography))


def _answers(
    call: Call, folder: str, method: str | None, closed_set: bool, keep_typography: bool
) -> PanAnswers:
    task = task_of(folder)
    reading = folder, call.options["encoding"], call.options["skip_unreadable"]
    if closed_set and task != "attribution":
        raise InputError(
            Phrase(
                "{} is a PAN {} task, and {} is for attribution.", folder, task, Option("closed_set", True)
            ),
            "Drop it.",
        )
    if task == "verification":
        return _verified(call, verification.read_sets(*reading))
    if call.given(["model", "reference"]):
        raise InputError(
            Phrase(
                "{} is a PAN {} task, and {} and {} are for verification.",
                folder,
                task,
                Option("model"),
                Option("reference"),
            ),
            "Drop them.",
        )
    if task == "attribution":
        classifier_named(method or "auto")
        attribute = partial(attribution_files, method or "auto", closed_set, keep_typography)
        answered = list(parallel_map(attribute, attribution.read_problems(*reading), "Answering"))
    elif method not in (None, "auto"):
        raise InputError(
            f"{folder} is a PAN clustering task, which has one method.", Phrase("Drop {}.", Option("method"))
        )
    else:
        cluster = partial(clustering_files, keep_typography)
        answered = list(parallel_map(cluster, clustering.read_problems(*reading), "Answering"))
    call.settle(method=method or "auto")
    return PanAnswers(task, len(answered), {name: text for files in answered for name, text in files.items()})


def _verified(call: Call, sets: list[verification.ProblemSet]) -> PanAnswers:
    if model := loaded_model(call):
        ratios = [ratios_by_model(own, model) for own in sets]
    else:
        verifier = _reference_verifier(call)
        ratios = [problem_ratios(own.problems, verifier, call.options["keep_typography"]) for own in sets]
    files = verification.answer_files(zip(sets, map(pan_answers, ratios), strict=True))
    return PanAnswers("verification", sum(len(own.problems) for own in sets), files)


def _reference_verifier(call: Call) -> Verifier | None:
    if call.options["reference"] is None:
        warn(
            Phrase("With no {} or {} the answers are cautious.", Option("model"), Option("reference")),
            Phrase("Use {} on PAN's training set first.", Analysis("train")),
        )
        return None
    reference = without_copies(read_texts(call, call.options["reference"], "reference", main=True))
    if not (verifier := Verifier.of(call.options["method"], reference, call.seed)):
        raise InputError(f"The reference is too small: it needs {USABLE}.", "Add more texts.")
    return verifier

"""`pan_score`: scoring answers to one of PAN's shared tasks."""

from __future__ import annotations

from pathlib import Path

from stylome.api.call import analysis, current_call
from stylome.api.result_types import (
    PanScoreResult,
)
from stylome.arguments import FilePath, Where
from stylome.evaluation.pan.scores import score


@analysis
def pan_score(
    answers: FilePath,
    truth: FilePath,
    *,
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
) -> PanScoreResult:
    """Score answers to one of PAN's shared tasks, as PAN does.

    Parameters
    ----------
    answers : path
        The answer file, or the folder that the result of `pan_predict` was saved to.
    truth : path
        The truth file, or the task's folder.

    Returns
    -------
    Result
        With the `task`; its `figures`, by name; and `parts`, the same figures for each set or problem.

    Examples
    --------
    >>> stylome.pan_predict("pan14-test").save("answers")
    >>> stylome.pan_score("answers", "pan14-test").task
    'verification'
    """
    call = current_call()
    return call.result(PanScoreResult, score(Path(answers), Path(truth)))

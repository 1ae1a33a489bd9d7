"""Show the answers to a PAN task."""

from collections.abc import Mapping
from typing import Any

from stylome.advice import Analysis, Phrase, counted, worded
from stylome.evaluation.pan.answering import PanAnswers
from stylome.report.page import Page, Table


def folder_files(value: PanAnswers) -> Mapping[str, str]:
    return value.files


def data(value: PanAnswers) -> dict[str, Any]:
    return {"task": value.task, "problems": value.problems, "files": dict(value.files)}


def table(value: PanAnswers) -> Table:
    return Table("Answer files", ["file", "text"], list(value.files.items()))


def page(value: PanAnswers) -> Page:
    return Page(
        title="Answers to a PAN task",
        answer=(
            f"Answered {counted(value.problems, f'{value.task} problem')}, in "
            f"{counted(len(value.files), 'file')}."
        ),
        caveat=worded(Phrase("Score them with {}.", Analysis("pan_score"))),
    )

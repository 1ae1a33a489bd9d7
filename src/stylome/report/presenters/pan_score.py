"""Show the score of answers to a PAN task."""

from math import isnan
from typing import Any

from stylome.advice import counted
from stylome.evaluation.pan.scores import Figures, PanScore
from stylome.report.page import Page, Table
from stylome.report.wording import cell_text

_HEADINGS = {
    "auc": "AUC",
    "c_at_1": "c@1",
    "f05u": "F0.5u",
    "f1": "F1",
    "brier": "Brier",
    "macro_f1": "macro-F1",
    "bcubed_f": "BCubed F",
    "bcubed_precision": "precision",
    "bcubed_recall": "recall",
    "map": "MAP",
}
_ANSWERS = {
    "verification": "AUC × c@1 is {product} (AUC {auc}, c@1 {c_at_1})",
    "attribution": "Macro-F1 is {macro_f1}",
    "clustering": "BCubed F is {bcubed_f} and mean average precision is {map}",
}
_METHODS = {
    "verification": "An answer of exactly 0.5, or none, is unanswered. The last row takes all problems as "
    "one list. Overall is the mean of AUC, c@1, F0.5u, F1 and 1 − Brier. AUC needs problems of both kinds.",
    "attribution": "Macro-F1 is the mean F1 of the candidates who wrote a questioned text. The last row is "
    "the mean over problems.",
    "clustering": "BCubed scores the clusters, and average precision the ranked links. The last row is the "
    "mean over problems.",
}


def _defined(figures: Figures) -> dict[str, float | None]:
    return {name: None if isnan(figure) else figure for name, figure in figures.items()}


def data(value: PanScore) -> dict[str, Any]:
    parts = [{"name": name, **_defined(figures)} for name, figures in value.parts.items()]
    return {"task": value.task, **_defined(value.figures), "parts": parts}


def table(value: PanScore) -> Table:
    names = list(next(iter(value.parts.values())))
    parts = [*(value.parts.items() if len(value.parts) > 1 else ()), ("all", value.figures)]
    rows = [[part, *(_defined(figures)[name] for name in names)] for part, figures in parts]
    first = "set" if value.task == "verification" else "problem"
    return Table(
        "Scores", [first, *(_HEADINGS.get(name, name) for name in names)], rows, terminal_rows=len(rows)
    )


def page(value: PanScore) -> Page:
    shown = {name: cell_text(figure) for name, figure in _defined(value.figures).items()}
    problems = counted(int(value.figures["problems"]), "problem")
    return Page(
        title=f"PAN {value.task}",
        answer=f"{_ANSWERS[value.task].format(**shown)}, on {problems}.",
        caveat="A score on the problems that a model was trained on overstates its accuracy.",
        evidence=[table(value)],
        method=_METHODS[value.task],
    )

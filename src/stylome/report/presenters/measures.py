"""Show how the measures compare."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from stylome.advice import counted
from stylome.arrays import Floats
from stylome.evaluation.measures import MeasureComparison
from stylome.report.page import Page, Paragraph, Picture, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMNS = ("measure", "features", "accuracy", "adjusted_rand_index")


def data(value: MeasureComparison) -> dict[str, Any]:
    results = [dict(zip(_COLUMNS, row, strict=True)) for row in table(value).rows]
    return {"texts": value.texts, "tested": value.tested, "authors": value.authors, "results": results}


def table(value: MeasureComparison) -> Table:
    rows = [
        (measure, count, float(value.accuracy[i, j]), float(value.rand_index[i, j]))
        for i, measure in enumerate(value.measures)
        for j, count in enumerate(value.counts)
    ]
    return Table("Measures", _COLUMNS, rows)


def page(value: MeasureComparison) -> Page:
    order = np.lexsort([-value.rand_index.mean(1), -value.accuracy.mean(1).round(9)]).tolist()
    best = order[0]
    at = np.lexsort([-value.rand_index[best], -value.accuracy[best]])[0]
    panels = {
        "Nearest-neighbour accuracy": value.accuracy,
        "Cluster quality (adjusted Rand index)": value.rand_index,
    }
    return Page(
        title="Which measure works on these texts?",
        answer=f"Over all numbers of features {value.measures[best]} did best: with {value.counts[at]:,}, "
        f"the nearest text of another work had the right author for {value.accuracy[best, at]:.0%} of "
        f"{counted(value.tested, 'text')}.",
        caveat="The best of many settings looks better than it will do on new texts. "
        "Prefer a measure that does well across its row.",
        pictures=[
            Picture(
                "Each measure at each number of features: the darker, the better.",
                partial(_draw, value, panels, order),
            )
        ],
        evidence=[_grid(value, title, scores, order) for title, scores in panels.items()],
        trust=[Paragraph(f"One text more or less moves an accuracy by {1 / value.tested:.3f}.")],
        method=f"Of {counted(value.texts, 'text')} by {value.authors:,} authors, each whose author has "
        "another work was given to its nearest text outside its own work. For cluster quality the tree, "
        f"with {value.linkage} linkage, was cut into as many clusters as there are authors: "
        "1 is perfect, and 0 is chance.",
        sources=["Dinu and Popescu (2009), Ordinal measures in authorship identification."],
    )


def _grid(value: MeasureComparison, title: str, scores: Floats, order: list[int]) -> Table:
    rows = [[value.measures[i], *scores[i].tolist()] for i in order]
    return Table(
        f"{title}, by number of features", ["measure", *(f"{count:,}" for count in value.counts)], rows
    )


def _draw(value: MeasureComparison, panels: dict[str, Floats], order: list[int], caption: str) -> "Figure":
    from stylome.report.figures.matrix import draw_scores

    ordered = {title: scores[order] for title, scores in panels.items()}
    return draw_scores(ordered, [value.measures[i] for i in order], value.counts, caption)

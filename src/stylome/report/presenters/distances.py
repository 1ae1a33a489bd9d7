"""Show the distances between all pairs."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from stylome.explore.neighbours import Distances
from stylome.report.page import Block, Cell, NamedRows, Page, Picture, Table
from stylome.report.similarity import CAVEAT, nearest_in_own_group

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_SHOWN_WHOLE = 6
_NEAREST_SHOWN = 2


def data(value: Distances) -> dict[str, Any]:
    return {
        "documents": [document.name for document in value.documents],
        "distances": value.distances.tolist(),
    }


def table(value: Distances) -> Table:
    names = [document.name for document in value.documents]
    return Table("Distances", ["document", *names], NamedRows(names, value.distances))


def page(value: Distances) -> Page:
    to_others = value.distances.copy()
    np.fill_diagonal(to_others, np.inf)
    evidence: Block
    if len(value.documents) <= _MOST_SHOWN_WHOLE:
        evidence = table(value)
    else:
        rows: list[list[Cell]] = [[document.name] for document in value.documents]
        for row, distances in zip(rows, to_others, strict=True):
            for other in np.argsort(distances, kind="stable")[:_NEAREST_SHOWN]:
                row += [value.documents[other].name, float(distances[other])]
        columns = ["document", "nearest", "distance", "next nearest", "distance"]
        evidence = Table("Nearest texts", columns, rows, "A .csv file has every pair.")
    return Page(
        title="How far apart are these texts?",
        answer=nearest_in_own_group(value, to_others.argmin(1)),
        caveat=CAVEAT,
        pictures=[
            Picture("The distance between each two texts: the darker, the nearer.", partial(_draw, value))
        ],
        evidence=[evidence],
        method=f"The texts were compared by {value.method}. A lower figure means more alike.",
    )


def _draw(value: Distances, caption: str) -> "Figure":
    from stylome.report.figures.matrix import draw_distances

    return draw_distances(value, caption)

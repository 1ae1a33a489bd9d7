"""Show a map."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from stylome.advice import counted
from stylome.explore.maps import Map
from stylome.report.page import Block, Cell, Page, Paragraph, Picture, Table
from stylome.report.similarity import CAVEAT

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_LOADINGS_SHOWN = 8


def data(value: Map) -> dict[str, Any]:
    found: dict[str, Any] = {
        "documents": [document.name for document in value.documents],
        "groups": list(value.grouping.labels),
        "coordinates": value.coordinates.tolist(),
    }
    if value.explained is None or value.loadings is None:
        return {**found, "fidelity": value.fidelity}
    axes = {"explained_variance": value.explained.tolist(), "loadings": value.loadings.tolist()}
    return {**found, "features": list(value.features), **axes}


def table(value: Map) -> Table:
    places = zip(value.documents, value.grouping.labels, value.coordinates.tolist(), strict=True)
    rows = [[document.name, group, *place] for document, group, place in places]
    return Table(
        "Places", ["document", value.grouping.column, "x", "y"], rows, "A .png or .html file shows the map."
    )


def page(value: Map) -> Page:
    pictures = [Picture(f"The texts on a plane, marked by {value.grouping.column}.", partial(_draw, value))]
    if value.loadings is not None:
        pictures.append(
            Picture("The features that pull hardest along the axes.", partial(_draw_loadings, value))
        )
    return Page(
        title="A map of the texts",
        answer=f"This map shows {counted(len(value.documents), 'text')}{_fit_clause(value)}.",
        caveat=CAVEAT,
        pictures=pictures,
        evidence=[*_loadings(value), table(value)],
        trust=[
            Paragraph("Two axes show only part of the differences: texts close here may differ in the rest.")
        ],
        method=f"The map was made by {value.method}.",
    )


def _fit_clause(value: Map) -> str:
    if value.explained is not None:
        return f" and {value.explained.sum():.0%} of the variance among them"
    if value.fidelity is not None:
        return f"; its distances correlate with the measured ones at {value.fidelity:.2f}"
    return ""


def _loadings(value: Map) -> list[Block]:
    if value.loadings is None:
        return []
    rows: list[list[Cell]] = []
    for axis, sign, direction in ((0, 1, "right"), (0, -1, "left"), (1, 1, "up"), (1, -1, "down")):
        pulls = sign * value.loadings[:, axis]
        strongest = [i for i in np.argsort(-pulls, kind="stable")[:_LOADINGS_SHOWN] if pulls[i] > 0]
        rows.append([direction, ", ".join(f"{value.features[i]} ({pulls[i]:.2f})" for i in strongest)])
    return [Table("Loadings", ["direction", "features that move a text that way"], rows)]


def _draw(value: Map, caption: str) -> "Figure":
    from stylome.report.figures.plane import draw_map

    return draw_map(value, caption)


def _draw_loadings(value: Map, caption: str) -> "Figure":
    from stylome.report.figures.plane import draw_loadings

    return draw_loadings(value, caption)

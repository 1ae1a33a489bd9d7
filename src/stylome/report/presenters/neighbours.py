"""Show each text's nearest neighbours."""

from typing import Any

from stylome.explore.neighbours import Neighbours
from stylome.report.page import Page, Table
from stylome.report.similarity import CAVEAT, nearest_in_own_group

_COLUMNS = ("source", "target", "rank", "distance")
_TEXTS_SHOWN = 200


def data(value: Neighbours) -> dict[str, Any]:
    edges = [dict(zip(_COLUMNS, row, strict=True)) for row in table(value).rows]
    return {"documents": [document.name for document in value.documents], "edges": edges}


def table(value: Neighbours, texts: int | None = None) -> Table:
    names = [document.name for document in value.documents]
    lists = zip(names, value.neighbours[:texts].tolist(), value.distances[:texts].tolist(), strict=False)
    rows = [
        (name, names[other], rank, distance)
        for name, others, distances in lists
        for rank, (other, distance) in enumerate(zip(others, distances, strict=True), 1)
    ]
    title = (
        "Nearest texts" if texts is None or len(names) <= texts else f"Nearest texts of the first {texts:,}"
    )
    return Table(title, _COLUMNS, rows)


def page(value: Neighbours) -> Page:
    return Page(
        title="Which texts lie nearest to each?",
        answer=nearest_in_own_group(value, value.neighbours[:, 0]),
        caveat=CAVEAT,
        evidence=[table(value, _TEXTS_SHOWN)],
        method=f"Every text was compared with every other by {value.method}. Lower means more alike.",
    )

"""Show a consensus network."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from stylome.advice import counted
from stylome.arrays import Ints
from stylome.explore.neighbours import Network
from stylome.report.page import Page, Picture, Table
from stylome.report.similarity import CAVEAT

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_DRAWN = 500
_LINKS_SHOWN = 200


def data(value: Network) -> dict[str, Any]:
    edges = [dict(zip(("source", "target", "weight"), row, strict=False)) for row in table(value).rows]
    return {"documents": [document.name for document in value.documents], "edges": edges}


def table(value: Network) -> Table:
    """List the edges as stylo writes them for Gephi."""
    names = [document.name for document in value.documents]
    rows = [(names[a], names[b], weight, "undirected") for a, b, weight in value.edges.tolist()]
    return Table("Edges", ["Source", "Target", "Weight", "Type"], rows)


def page(value: Network) -> Page:
    links = value.edges[value.edges[:, 0] < value.edges[:, 1]]
    strongest = links[np.argsort(-links[:, 2], kind="stable")[:_LINKS_SHOWN]].tolist()
    rows = [(value.documents[a].name, value.documents[b].name, weight) for a, b, weight in strongest]
    picture = Picture(
        "The texts and their links: the thicker a line, the stronger.", partial(_draw, value, links)
    )
    return Page(
        title="A network of the texts",
        answer=f"The network joins {counted(len(value.documents), 'text')} by {counted(len(links), 'link')}.",
        caveat=CAVEAT,
        pictures=[picture] if len(value.documents) <= _MOST_DRAWN else [],
        evidence=[
            Table("The strongest links", ["text", "text", "weight"], rows, "Gephi opens the .csv file.")
        ],
        method=f"The texts were compared by {value.method}. At each number of features, each text gave its K "
        "nearest neighbours the weights K down to 1, and the weights of both directions were summed.",
    )


def _draw(value: Network, links: Ints, caption: str) -> "Figure":
    from stylome.report.figures.plane import draw_network

    return draw_network(value, links, caption)

"""How far apart texts are: all pairs, each text's nearest, or a network of those."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.corpus.document import Document
from stylome.explore.groups import Grouping
from stylome.measures.nearest import nearest_rows


@dataclass(frozen=True)
class Compared:
    documents: tuple[Document, ...]
    grouping: Grouping
    method: str
    """The measure and the features, in words."""


@dataclass(frozen=True)
class Distances(Compared):
    distances: Floats


@dataclass(frozen=True)
class Neighbours(Compared):
    neighbours: Ints
    """For each document, the places of its nearest others, nearest first."""
    distances: Floats


@dataclass(frozen=True)
class Network(Compared):
    edges: Ints
    """Rows of source, target and weight. Each edge is listed in both directions, as stylo lists it."""


def network_edges(vectors: Floats, counts: Sequence[int], measure: str, neighbours: int) -> Ints:
    """At each number of features a text gives its K nearest the weights K to 1, and all are summed."""
    texts = len(vectors)
    targets = np.stack([nearest_rows(vectors[:, :count], measure, neighbours)[0] for count in counts])
    sources = np.arange(texts)[:, None]
    both_ways = np.stack([sources * texts + targets, targets * texts + sources])
    pairs, pair_of_vote = np.unique(both_ways.ravel(), return_inverse=True)
    votes = np.broadcast_to(np.arange(neighbours, 0, -1), both_ways.shape).ravel()
    return np.column_stack([*np.divmod(pairs, texts), np.bincount(pair_of_vote, votes).astype(np.int64)])

"""The distances between texts: for all pairs, to each text's nearest neighbours, or as a network."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.corpus.document import Document
from stylome.explore.groups import Grouping
from stylome.measures.nearest import nearest_rows


@dataclass(frozen=True)
class Compared:
    """The fields that all results of comparing texts share."""

    documents: tuple[Document, ...]
    """The texts, in the order that the result's arrays and indices follow."""
    grouping: Grouping
    """The label of each text, which colours figures and never affects a distance."""
    method: str
    """A description of the measure and the features, for people to read."""


@dataclass(frozen=True)
class Distances(Compared):
    """The distance between every two texts."""

    distances: Floats
    """The distance matrix, shape (n_texts, n_texts). A lower figure means more similar."""


@dataclass(frozen=True)
class Neighbours(Compared):
    """The nearest neighbours of each text."""

    neighbours: Ints
    """The indices of each text's neighbours, the nearest first, shape (n_texts, n_neighbours)."""
    distances: Floats
    """The distance to each of those neighbours, in the same shape."""


@dataclass(frozen=True)
class Network(Compared):
    """A consensus network, which links each text to its nearest neighbours."""

    edges: Ints
    """The source's index, the target's index and the weight of each edge, shape (n_edges, 3).

    Each edge is listed in both directions, as stylo lists it.
    """


def network_edges(vectors: Floats, counts: Sequence[int], measure: str, neighbours: int) -> Ints:
    """Return the edges of a consensus network.

    At each number of features in `counts`, a text gives its K nearest neighbours the weights K down to 1. An
    edge's weight is the sum over all counts and both directions.
    """
    texts = len(vectors)
    targets = np.stack([nearest_rows(vectors[:, :count], measure, neighbours)[0] for count in counts])
    sources = np.arange(texts)[:, None]
    both_ways = np.stack([sources * texts + targets, targets * texts + sources])
    pairs, pair_of_vote = np.unique(both_ways.ravel(), return_inverse=True)
    votes = np.broadcast_to(np.arange(neighbours, 0, -1), both_ways.shape).ravel()
    return np.column_stack([*np.divmod(pairs, texts), np.bincount(pair_of_vote, votes).astype(np.int64)])

"""Place labels beside their points, and lay out the nodes of a network."""

import numpy as np
from scipy.sparse import coo_array, csgraph

from stylome.arrays import Floats, Ints
from stylome.explore.maps import classical_scaling

_POINT_RADIUS = 0.035
_REACHES = (0.055, 0.12, 0.2, 0.3, 0.42, 0.56, 0.72, 0.9)
_ANGLES = np.radians([0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240])
_GAP = 0.012
_LAYOUT_STEPS = 200


def place_labels(anchors: Floats, sizes: Floats, points: Floats, area: Floats) -> Floats:
    """Return each label's centre in inches, clear of other labels and points, or NaN if none is free."""
    ways = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    steps = np.concatenate([reach * ways for reach in _REACHES])
    # The label's nearest side or corner, and not its middle, lies a step away.
    sides = np.tile(np.sign(ways.round(6)), (len(_REACHES), 1))
    taken, halves = points, np.full(points.shape, _POINT_RADIUS)
    centres = np.full(anchors.shape, np.nan)
    crowding = np.exp(-np.linalg.norm(anchors[:, None] - anchors, axis=2) / _REACHES[2]).sum(1)
    for label in np.argsort(-crowding, kind="stable"):
        half = sizes[label] / 2 + _GAP
        tried = anchors[label] + steps + sides * half
        inside = ((tried >= half) & (tried <= area - half)).all(1)
        clash = (abs(tried[:, None] - taken) < half + halves).all(2).any(1)
        if (free := np.flatnonzero(inside & ~clash)).size:
            centres[label] = tried[free[0]]
            taken, halves = np.vstack([taken, centres[label]]), np.vstack([halves, half - _GAP])
    return centres


def network_layout(pairs: Ints, strengths: Floats, texts: int) -> Floats:
    """Return Kamada and Kawai's layout, whose distances follow the shortest paths between nodes."""
    graph = coo_array((1 / (0.5 + strengths), tuple(pairs.T)), shape=(texts, texts))
    paths = csgraph.shortest_path(graph.tocsr(), directed=False)
    paths[np.isinf(paths)] = 1.2 * paths[np.isfinite(paths)].max()
    places = classical_scaling(paths).coordinates + np.random.default_rng(0).normal(0, 0.05, (texts, 2))
    weights = 1 / (paths + np.diag(np.full(texts, np.inf))) ** 2
    solver = np.linalg.pinv(np.diag(weights.sum(1)) - weights, hermitian=True, rtol=1e-10)
    for _ in range(_LAYOUT_STEPS):  # stress majorisation
        pulls = weights * paths / np.maximum(np.linalg.norm(places[:, None] - places, axis=2), 1e-9)
        places = solver @ (pulls.sum(1)[:, None] * places - pulls @ places)
    return places

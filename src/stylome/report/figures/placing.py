"""Placing labels beside points, clear of each other and of the points. All lengths are in inches."""

import numpy as np

from stylome.arrays import Floats

_POINT_RADIUS = 0.035
_REACHES = (0.055, 0.12, 0.2, 0.3, 0.42, 0.56, 0.72, 0.9)
_ANGLES = np.radians([0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240])
_GAP = 0.012


def place_labels(anchors: Floats, sizes: Floats, points: Floats, area: Floats) -> Floats:
    """The centre of each label, as near to its anchor as there is room. NaN where there is none."""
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

"""How well the reference covers a text. Poor coverage is the sign of a reference from the wrong genre."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from stylome.arrays import Floats
from stylome.style.space import StyleSpace

_NEAR_SHARE, _FEWEST_NEAR = 30, 3


def coverage(space: StyleSpace, rows: Mapping[str, Any], cosines: Floats) -> dict[str, Floats]:
    """Return every view's measures for each piece, by name. None depends much on the piece's length.

    `rows` are the pieces' in each view. `cosines` has the shape (n_views, n_pieces, n_reference_pieces).
    """
    near = min(max(_FEWEST_NEAR, cosines.shape[2] // _NEAR_SHARE), cosines.shape[2])
    nearest = [np.partition(view, -near, axis=1)[:, -near:].mean(axis=1) for view in cosines]
    return {
        f"{name} {measure}": values
        for (name, view), own in zip(space.views.items(), nearest, strict=True)
        for measure, values in view.coverage(rows[name], own).items()
    }


class Typicality:
    """Sets a text's `coverage` among that of the reference's own pieces by other authors."""

    def __init__(self, blocks: Sequence[Mapping[str, Floats]]) -> None:
        own = np.vstack([np.column_stack(list(block.values())) for block in blocks])
        self._centre, self._spread = np.median(own, axis=0), own.std(axis=0) + 1e-3
        self.feature_names = [*blocks[0], "length"]

    def features(self, mean_coverage: Floats, sizes: Floats) -> Floats:
        """Return a row for each text: near 0 if it is typical. Its pieces' sizes sway that a little."""
        scores = np.arcsinh((mean_coverage - self._centre) / self._spread)
        return np.column_stack([scores, np.log(sizes)])

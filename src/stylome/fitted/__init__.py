"""The numbers that ship with stylome and were fitted on public corpora. `training/fit.py` writes them.

Each JSON file here holds one fit. Weights are kept by the names of their features, so that a model with
other views than today's can use them too.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from stylome.arrays import Floats

FOLDER = Path(__file__).parent


@cache
def fitted(name: str) -> dict[str, Any]:
    try:
        return dict(json.loads((FOLDER / f"{name}.json").read_text("utf-8")))
    except FileNotFoundError:
        raise LookupError(f"'{name}' has not been fitted. Run: python training/fit.py") from None


def fitted_weights(name: str, features: Sequence[str]) -> Floats:
    """Return a fit's weight for each feature. One that it never saw, as from a new view, weighs nothing."""
    weights = fitted(name)["weights"]
    return np.array([weights.get(feature, 0.0) for feature in features], float)

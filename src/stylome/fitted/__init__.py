"""The numbers that ship with stylome and were fitted on public corpora. `training/fit.py` writes them.

A JSON file here holds one fit, or one for each set of views. Weights are kept by the names of their
features, so that a model with other views than today's can use them too.
"""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from stylome.arrays import Floats

FOLDER = Path(__file__).parent
FOLDERS = [FOLDER]
"""Where fits are looked for. A benchmark puts first a folder of fits that never saw its corpus."""


def fitted_file(name: str) -> Path:
    for folder in FOLDERS:
        if (folder / name).exists():
            return folder / name
    raise LookupError(f"'{name}' has not been fitted. Run: python training/fit.py")


@cache
def fitted(name: str) -> dict[str, Any]:
    return dict(json.loads(fitted_file(f"{name}.json").read_text("utf-8")))


def fullest(name: str, features: Collection[str]) -> dict[str, Any]:
    """Return, of a file's fits for ever fewer views, the first that needs no others than these features."""
    fits: list[dict[str, Any]] = list(fitted(name).values())
    return next((fit for fit in fits if all(own in features for own in fit["weights"])), fits[-1])


def weights_for(fit: Mapping[str, Any], features: Sequence[str]) -> Floats:
    """Return a fit's weight for each feature. One that it never saw, as from a new view, weighs nothing."""
    return np.array([fit["weights"].get(feature, 0.0) for feature in features], float)

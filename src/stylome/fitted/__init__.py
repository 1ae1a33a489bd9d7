"""The numbers that ship with stylome and were fitted on public corpora. `training/` writes them."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from stylome.arrays import Floats

FILE = Path(__file__).with_name("builtin.json")


@cache
def builtin() -> dict[str, Any]:
    return dict(json.loads(FILE.read_text("utf-8")))


def builtin_weights(name: str) -> Floats:
    if name not in builtin():
        raise LookupError(f"'{name}' has no built-in weights. Run: python benchmarks/fit_weights.py {name}")
    return np.array(builtin()[name]["weights"], float)

"""Writing a fit: into the package, and again without each corpus that the benchmarks judge."""

import json
import os
from pathlib import Path

import numpy as np

from stylome.fitted import FOLDER, fitted


def write(name, fit, corpora):
    """Save `fit(None)` as the shipped numbers. With STYLOME_FITS, also save `fit(corpus)` for each corpus."""
    for corpus, folder in _folders(corpora):
        _save(folder / f"{name}.json", fit(corpus))
    fitted.cache_clear()


def write_arrays(name, fit, corpora):
    """Do as `write` does, for a fit that gives arrays by name."""
    for corpus, folder in _folders(corpora):
        np.savez_compressed(folder / f"{name}.npz", **fit(corpus))


def _folders(corpora):
    yield None, FOLDER
    for corpus in corpora if os.environ.get("STYLOME_FITS") else ():
        folder = Path(os.environ["STYLOME_FITS"], f"without {corpus}")
        folder.mkdir(parents=True, exist_ok=True)
        yield corpus, folder


def named(features, weights):
    return dict(zip(features, weights.round(4).tolist(), strict=True))


def _save(path, entry):
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entry.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")

"""Tables of trials: made for each corpus in a process of its own, and kept between runs if asked."""

import os
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from zlib import crc32

import numpy as np

from stylome.api.threads import single_threaded_libraries
from stylome.runtime.context import all_cores, running


def stacked(parts):
    """Join tables. A column that a part lacks is NaN there."""
    sizes = [len(next(iter(part.values()))) for part in parts]
    return {
        name: np.concatenate(
            [part.get(name, np.full(size, np.nan)) for part, size in zip(parts, sizes, strict=True)]
        )
        for name in dict.fromkeys(name for part in parts for name in part)
    }


def _made(kind, make, corpus):
    kept = Path(os.environ.get("STYLOME_FITS", ""), f"{kind} {corpus}.pickle")
    if "STYLOME_FITS" in os.environ and kept.exists():
        return pickle.loads(kept.read_bytes())
    with running(jobs=1), single_threaded_libraries():
        trials = make(corpus, np.random.default_rng(crc32(corpus.encode())))
    if "STYLOME_FITS" in os.environ:
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(trials))
    print(f"Made the {kind} trials of {corpus}", flush=True)
    return trials


def by_corpus(kind, make, corpora):
    """Return each `make(corpus, random)`. STYLOME_FITS keeps them: delete them there after a change."""
    with ProcessPoolExecutor(all_cores()) as pool:
        return list(pool.map(partial(_made, kind, make), corpora))


def _table(trials, corpus, random):
    table = stacked(list(trials(corpus, random)))
    return table | {"corpus": np.full(len(next(iter(table.values()))), corpus)}


def all_tables(kind, trials, corpora):
    """Return the tables that `trials(corpus, random)` yields for all the corpora, as one."""
    return stacked(by_corpus(kind, partial(_table, trials), corpora))

"""What the accuracy benchmarks share: where their corpora, recipes and fits lie, and how they report."""

import os
import sys
import warnings
from pathlib import Path


def corpus_folder(name):
    return Path(os.environ["STYLOME_CORPORA"], name).absolute()


def recipe_folder(language, recipe):
    return Path(os.environ["STYLOME_RECIPES"], language, recipe).absolute()


def leave_out(corpus):
    """Use the weights that were fitted without this corpus, where STYLOME_FITS holds them."""
    if os.environ.get("STYLOME_FITS"):
        from stylome import fitted

        fitted.FOLDERS[:] = [Path(os.environ["STYLOME_FITS"], f"without {corpus}"), fitted.FOLDER]
        fitted.fitted.cache_clear()


def report(measures):
    """Print the figures of the measures that the command names, or of all."""
    warnings.simplefilter("ignore")
    for measure in measures:
        if measure.__name__ in sys.argv[1:] or not sys.argv[1:]:
            for name, figure in measure():
                print(f"| {measure.__name__} | {name} | {figure} |", flush=True)

"""Where the public corpora, and the recipes cut from them, lie."""

import os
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

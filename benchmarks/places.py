"""Where the public corpora, and the recipes cut from them, lie."""

import os
from pathlib import Path


def corpus_folder(name):
    return Path(os.environ["STYLOME_CORPORA"], name).absolute()


def recipe_folder(language, recipe):
    return Path(os.environ["STYLOME_RECIPES"], language, recipe).absolute()

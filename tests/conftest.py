import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=100, database=None)
settings.load_profile("quick")


def _folder_from(variable):
    if not os.environ.get(variable):
        pytest.skip(f"needs outside data: set {variable}")
    return Path(os.environ[variable])


@pytest.fixture(scope="session")
def corpora():
    """The folder that holds the public corpora, one folder each."""
    return _folder_from("STYLOME_CORPORA")


@pytest.fixture(scope="session")
def recipes():
    """The evaluation recipes, as english/letters, german/line-up and so on."""
    return _folder_from("STYLOME_RECIPES")


@pytest.fixture(scope="session")
def stylo_reference():
    """The output of R's stylo on british-fiction."""
    return _folder_from("STYLOME_STYLO_REFERENCE")

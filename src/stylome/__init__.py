"""stylome tells who wrote a text from its style, shows its evidence, and says when it cannot tell."""

from importlib import import_module
from typing import Any

from stylome.version import __version__ as __version__

# Each name loads its module on first use, so that `stylome --help` imports no numerical library.
_HOMES = {
    "Corpus": "corpus.collection",
    "InputError": "errors",
    "Result": "api.result",
    "read_corpus": "corpus.reader",
    "inspect": "api.inspection",
    "features": "api.frequencies",
    "distances": "api.frequencies",
    "cluster": "api.trees",
    "map": "api.maps",
    "contrast": "api.contrasts",
    "verify": "api.verifying",
    "train": "api.verifying",
    "attribute": "api.attributing",
    "rolling": "api.attributing",
    "evaluate": "api.evaluating",
    "pan_predict": "api.pan_predicting",
    "pan_score": "api.pan_scoring",
    "StyleVectorizer": "estimators",
    "StyleClassifier": "estimators",
    "DeltaClassifier": "estimators",
    "pairwise_distances": "estimators",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'stylome' has no attribute '{name}'")
    return getattr(import_module(f"stylome.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

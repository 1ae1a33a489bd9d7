"""stylome tells who wrote a text from its style, shows its evidence, and says when it cannot tell.

Each analysis is a function that takes files, folders or a `Corpus`, and returns a `Result`:

    result = stylome.verify("letter.txt", known="suspect/", reference="others/")
    print(result.results[0].verdict)
    result.save("report.html")

`verify`, `attribute` and `rolling` ask who wrote a text. `inspect`, `features`, `embed`, `distances`,
`cluster`, `map` and `contrast` describe a corpus. `help()` on each explains its parameters.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from stylome.version import __version__ as __version__

if TYPE_CHECKING:
    from stylome.api.attributing import attribute as attribute
    from stylome.api.attributing import rolling as rolling
    from stylome.api.contrasts import contrast as contrast
    from stylome.api.embedding import embed as embed
    from stylome.api.evaluating import evaluate as evaluate
    from stylome.api.frequencies import distances as distances
    from stylome.api.frequencies import features as features
    from stylome.api.inspection import inspect as inspect
    from stylome.api.maps import map as map
    from stylome.api.pan_predicting import pan_predict as pan_predict
    from stylome.api.pan_scoring import pan_score as pan_score
    from stylome.api.result import Result as Result
    from stylome.api.trees import cluster as cluster
    from stylome.api.verifying import train as train
    from stylome.api.verifying import verify as verify
    from stylome.corpus.collection import Corpus as Corpus
    from stylome.corpus.reader import read_corpus as read_corpus
    from stylome.errors import InputError as InputError
    from stylome.errors import StylomeWarning as StylomeWarning
    from stylome.estimators import DeltaClassifier as DeltaClassifier
    from stylome.estimators import StyleClassifier as StyleClassifier
    from stylome.estimators import StyleVectorizer as StyleVectorizer
    from stylome.estimators import pairwise_distances as pairwise_distances

# Each name loads its module on first use, so that `import stylome` loads no numerical library.
_HOMES = {
    "Corpus": "corpus.collection",
    "InputError": "errors",
    "StylomeWarning": "errors",
    "Result": "api.result",
    "read_corpus": "corpus.reader",
    "inspect": "api.inspection",
    "features": "api.frequencies",
    "embed": "api.embedding",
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

if not TYPE_CHECKING:  # a type checker would take any misspelt name for one of ours
    __all__ = list(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'stylome' has no attribute '{name}'")
        return getattr(import_module(f"stylome.{_HOMES[name]}"), name)

    def __dir__():
        return [*__all__, "__version__"]

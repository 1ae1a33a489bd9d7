"""The classifiers. A new one is a subclass of `Classifier` in a file here, and a line in this table."""

from stylome.attribution.classifiers.contract import Classifier
from stylome.runtime.plugins import load_named

CLASSIFIERS = {
    "auto": "auto:Auto",
    "delta": "classic:Delta",
    "knn": "classic:NearestNeighbours",
    "svm": "classic:SupportVectors",
    "nsc": "classic:ShrunkenCentroids",
    "naive-bayes": "classic:NaiveBayes",
}


def classifier_named(method: str) -> type[Classifier]:
    classifier: type[Classifier] = load_named(__name__, CLASSIFIERS, method)
    return classifier

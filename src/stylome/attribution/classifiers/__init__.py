"""The classifiers. A new one is a subclass of `Classifier` in a file here, and a line in this table."""

from stylome.attribution.classifiers.contract import Classifier
from stylome.runtime.loading import load_named

CLASSIFIERS = {
    "auto": "auto:Auto",
    "delta": "nearest:Delta",
    "knn": "nearest:NearestNeighbours",
    "svm": "linear:SupportVectors",
    "nsc": "linear:ShrunkenCentroids",
    "naive-bayes": "linear:NaiveBayes",
}


def classifier_named(method: str) -> type[Classifier]:
    classifier: type[Classifier] = load_named(__name__, CLASSIFIERS, method)
    return classifier

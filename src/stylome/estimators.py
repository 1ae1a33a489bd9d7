"""stylome for scikit-learn: a vectoriser, a classifier, and the measures as distance matrices.

Pipeline([("count", StyleVectorizer(top=300)), ("nearest", DeltaClassifier(measure="kendall-b"))])
"""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from stylome.arrays import Floats
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import Settings
from stylome.attribution.lineup import Lineup
from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.measures.pairs import FittedMeasure, all_pairs
from stylome.measures.table import DEFAULT_MEASURE
from stylome.text.tokeniser import Tokeniser
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.frequencies import table_of_strings


def _strings(texts: Iterable[str]) -> list[str]:
    listed = [] if isinstance(texts, str) else list(texts)
    if not listed or not all(isinstance(text, str) for text in listed):
        raise InputError("Give a list of strings, one for each text.")
    return listed


class _OnStrings(BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


class StyleVectorizer(TransformerMixin, _OnStrings):  # type: ignore[misc]
    """Texts to relative frequencies in per cent, of features chosen as `stylome.features` chooses them."""

    def __init__(
        self,
        features: str = "words",
        top: int | None = None,
        tokens: str = "letters",
        keep_typography: bool = False,
        culling: float = 0,
    ) -> None:
        self.features = features
        self.top = top
        self.tokens = tokens
        self.keep_typography = keep_typography
        self.culling = culling

    def fit(self, X: Iterable[str], y: object = None) -> Self:
        tokeniser = Tokeniser(self.tokens, self.keep_typography)
        self.table_ = table_of_strings(
            _strings(X), FeatureChoice(self.features, self.top, tokeniser, culling=self.culling)
        )
        return self

    def fit_transform(self, X: Iterable[str], y: object = None) -> Floats:
        return self.fit(X).table_.frequencies.copy()

    def transform(self, X: Iterable[str]) -> Floats:
        check_is_fitted(self)
        return self.table_.frequencies_in(_strings(X))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        check_is_fitted(self)
        return np.array(self.table_.features, object)


class DeltaClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """The class of the nearest row of frequencies, by any of stylome's measures."""

    def __init__(self, measure: str = DEFAULT_MEASURE) -> None:
        self.measure = measure

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        self.rows_, self.labels_ = validate_data(self, X, y, dtype=float)
        check_classification_targets(self.labels_)
        self.classes_ = np.unique(self.labels_)
        FittedMeasure.of(self.measure, self.rows_)  # a misspelt measure is refused here, and not at `predict`
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        check_is_fitted(self)
        distances = pairwise_distances(validate_data(self, X, reset=False), self.rows_, measure=self.measure)
        return np.asarray(self.labels_[distances.argmin(axis=1)])


class StyleClassifier(ClassifierMixin, _OnStrings):  # type: ignore[misc]
    """`stylome.attribute` with `closed_set`, on strings. Each training text counts as a work."""

    def __init__(self, method: str = "auto", keep_typography: bool = False) -> None:
        self.method = method
        self.keep_typography = keep_typography

    def fit(self, X: Iterable[str], y: ArrayLike) -> Self:
        self.classes_, numbers = np.unique(y, return_inverse=True)
        labelled = enumerate(zip(_strings(X), numbers, strict=True))
        texts = [
            Text.of(text, f"text {i}", self.keep_typography, str(number)) for i, (text, number) in labelled
        ]
        self.lineup_ = Lineup(Candidates.of(texts), self.method, Settings())
        return self

    def _rankings(self, X: Iterable[str]) -> list[list[tuple[int, float]]]:
        check_is_fitted(self)
        texts = [Text.of(text, "", self.keep_typography) for text in _strings(X)]
        answers = self.lineup_.answers(texts, closed_set=True)
        return [[(int(name), chance) for name, chance in answer.ranking] for answer in answers]

    def predict_proba(self, X: Iterable[str]) -> Floats:
        return np.array([[chance for _, chance in sorted(ranking)] for ranking in self._rankings(X)])

    def predict(self, X: Iterable[str]) -> NDArray[Any]:
        firsts = [ranking[0][0] for ranking in self._rankings(X)]
        return np.asarray(self.classes_[firsts])


def pairwise_distances(X: ArrayLike, Y: ArrayLike | None = None, *, measure: str = DEFAULT_MEASURE) -> Floats:
    """Rows of `X` by rows of `Y`, for `metric="precomputed"`. Scaling is fitted on `Y`, the known texts."""
    if Y is None:
        return all_pairs(check_array(X, dtype=float), measure)
    known = check_array(Y, dtype=float)
    return FittedMeasure.of(measure, known).between(check_array(X, dtype=float), known)

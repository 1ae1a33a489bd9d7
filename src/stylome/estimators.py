"""stylome for scikit-learn: a vectoriser, two classifiers, and the measures as distance matrices.

Pipeline([("count", StyleVectorizer(top=300)), ("nearest", DeltaClassifier(measure="kendall-b"))])
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, check_is_fitted, validate_data

from stylome.advice import Option, Phrase, counted, some
from stylome.arguments import DataFrame, checked, checked_arguments
from stylome.arrays import Floats, Ints
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import Settings
from stylome.attribution.lineup import Lineup
from stylome.corpus.document import Document
from stylome.corpus.texts import Text
from stylome.docstrings import documented
from stylome.errors import InputError, UnreadableFiles, warn_caller
from stylome.measures.custom import Metric, measure_name
from stylome.measures.pairs import FittedMeasure, all_pairs
from stylome.measures.table import DEFAULT_MEASURE, measure_named
from stylome.runtime.context import running
from stylome.style.embedding import embed_strings, warn_of_other_languages
from stylome.style.encoder.network import encoder
from stylome.text.tokeniser import Tokeniser
from stylome.vectors.choice import FeatureChoice
from stylome.vectors.custom import Analyser
from stylome.vectors.frequencies import FrequencyTable, table_of_strings
from stylome.vectors.kinds import Kind
from stylome.vectors.wordlists import Words

_ENCODER = "encoder"


def _strings(texts: Iterable[str | Document]) -> list[str]:
    return [text.text if isinstance(text, Document) else text for text in _listed(texts)]


def _countable(texts: Iterable[str | Document], kinds: Sequence[Kind]) -> Sequence[str | Document]:
    """Return the texts as strings, unless tags are needed, which only a document has."""
    return _listed(texts) if any(kind.needs_tags for kind in kinds) else _strings(texts)


def _listed(texts: Iterable[str | Document]) -> list[str | Document]:
    # Iterating over any of these would give letters, keys or the names of columns.
    refused = isinstance(texts, str | Mapping | DataFrame) or not isinstance(texts, Iterable)
    listed = [] if refused else list(texts)
    if not listed or not all(isinstance(text, str | Document) for text in listed):
        raise InputError("X is not a list of texts.", "Give a list of strings, one for each text.")
    return listed


def _parameters(estimator: Any) -> dict[str, Any]:
    """Return an estimator's parameters, checked. scikit-learn wants that done in `fit`, not in `__init__`."""
    kind: Any = next(base for base in type(estimator).__mro__ if base.__module__ == __name__)
    return checked_arguments(
        kind.__init__, {name: getattr(estimator, name) for name in kind._get_param_names()}
    )


@contextmanager
def _warning_the_caller() -> Iterator[None]:
    with running(warnings=[]) as run:
        yield
    warn_caller(run.warnings)


@contextmanager
def _validating(*tables: object, errors: tuple[type[Exception], ...] = (ValueError,)) -> Iterator[None]:
    """Refuse sparse tables, and raise what scikit-learn's own checks find as an `InputError`."""
    if any(map(issparse, tables)):
        raise InputError("The measures take no sparse matrix.", "Convert it with .toarray().")
    try:
        yield
    except errors as error:
        raise InputError(str(error)) from None


class _OnStrings(BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags


@documented
class StyleVectorizer(TransformerMixin, _OnStrings):  # type: ignore[misc]
    """Turn texts into relative frequencies in per cent, of features chosen as `stylome.features` does.

    With `features="encoder"` it gives the vectors of `stylome.embed` instead, and takes no other parameter.
    Lemmas and parts of speech need a `Corpus` of tagged files in place of strings.

    Attributes
    ----------
    table_ : FrequencyTable or None
        The features that `fit` chose, with their frequencies in the training texts. None for the encoder.

    Examples
    --------
    >>> vectoriser = stylome.StyleVectorizer(top=2).fit(["the cat and the dog", "the bird and a bee"])
    >>> vectoriser.get_feature_names_out().tolist()
    ['the', 'and']
    >>> vectoriser.transform(["the end"]).tolist()
    [[50.0, 0.0]]
    """

    def __init__(
        self,
        features: Words | Analyser = "words",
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

    def fit(self, X: Iterable[str | Document], y: object = None) -> Self:
        """Choose the features from the training texts.

        Parameters
        ----------
        X : list of str or Corpus
            The training texts.
        y : None
            Ignored.

        Returns
        -------
        StyleVectorizer
            This vectoriser, fitted.
        """
        given = _parameters(self)
        self.table_: FrequencyTable | None = None
        if given["features"] == _ENCODER:
            if given != {**StyleVectorizer().get_params(), "features": _ENCODER}:
                raise InputError("The encoder has its own features.", "Leave the other parameters out.")
            return self
        tokeniser = Tokeniser(given["tokens"], given["keep_typography"])
        with _warning_the_caller():
            choice = FeatureChoice(given["features"], given["top"], tokeniser, culling=given["culling"])
            self.table_ = _fitted_table(_countable(X, choice.kinds), choice)
        return self

    def fit_transform(self, X: Iterable[str | Document], y: object = None) -> Floats:
        """Choose the features and give their frequencies, counting the texts only once.

        Parameters
        ----------
        X : list of str or Corpus
            The training texts.
        y : None
            Ignored.

        Returns
        -------
        ndarray of shape (n_texts, n_features)
            The frequencies, in per cent.
        """
        table = self.fit(X).table_
        return self.transform(X) if table is None else table.frequencies.copy()

    def transform(self, X: Iterable[str | Document]) -> Floats:
        """Count the chosen features in some texts.

        Parameters
        ----------
        X : list of str or Corpus
            The texts.

        Returns
        -------
        ndarray of shape (n_texts, n_features)
            The frequencies, in per cent.
        """
        check_is_fitted(self)
        if self.table_ is None:
            return _embedded(_strings(X))
        return self.table_.frequencies_in(_countable(X, self.table_.kinds))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[Any]:
        """Name the columns that `transform` gives.

        Parameters
        ----------
        input_features : None
            Ignored.

        Returns
        -------
        ndarray of shape (n_features,)
            The features, as strings.
        """
        check_is_fitted(self)
        if self.table_ is None:
            return np.array([f"d{i + 1}" for i in range(encoder().dimensions)], object)
        return np.array(self.table_.features, object)


def _embedded(texts: list[str]) -> Floats:
    with _warning_the_caller():
        vectors, foreign = embed_strings(texts)
        warn_of_other_languages([f"text {i}" for i, flag in enumerate(foreign, 1) if flag])
    return vectors


def _fitted_table(texts: Sequence[str | Document], choice: FeatureChoice) -> FrequencyTable:
    try:
        return table_of_strings(texts, choice)
    except UnreadableFiles as error:  # its remedy is about files, and an option that the estimators lack
        found = some([name for name, _ in error.problems])
        raise InputError(f"Some texts of X have no words: {found}.", "Leave them out.") from None


@documented
class DeltaClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Give each row of frequencies the class of the nearest training row, by any of stylome's measures.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The distinct labels, sorted.

    Examples
    --------
    >>> delta = stylome.DeltaClassifier(measure="manhattan").fit([[5, 1], [1, 5]], ["Ann", "Bob"])
    >>> delta.predict([[4, 2]]).tolist()
    ['Ann']
    """

    def __init__(self, measure: str | Metric = DEFAULT_MEASURE) -> None:
        self.measure = measure

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep the training rows, on which the measure's scaling is fitted too.

        Parameters
        ----------
        X : array of shape (n_texts, n_features)
            The frequencies, as from `StyleVectorizer`.
        y : array of shape (n_texts,)
            The author of each row.

        Returns
        -------
        DeltaClassifier
            This classifier, fitted.
        """
        measure_named(measure_name(_parameters(self)["measure"]))  # refused here, and not at `predict`
        with _validating(X):
            self.rows_, self.labels_ = validate_data(self, X, y, dtype=float)
            self.classes_, _ = _author_ids(self.labels_, len(self.rows_))
            check_classification_targets(self.labels_)
        return self

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Find the author of the nearest training row.

        Parameters
        ----------
        X : array of shape (n_texts, n_features)
            The frequencies of the questioned texts.

        Returns
        -------
        ndarray of shape (n_texts,)
            One of `classes_` for each row.
        """
        check_is_fitted(self)
        with _validating(X):
            rows = validate_data(self, X, reset=False)
        distances = _distances(measure_name(self.measure), rows, self.rows_)
        return np.asarray(self.labels_[distances.argmin(axis=1)])


@documented
class StyleClassifier(ClassifierMixin, _OnStrings):  # type: ignore[misc]
    """Attribute texts as `stylome.attribute` does with `closed_set`. Each training text counts as a work.

    Parameters
    ----------
    method : {"auto", "delta", "knn", "svm", "nsc", "naive-bayes"}
        The classifier, as in `stylome.attribute`.

    Attributes
    ----------
    classes_ : ndarray of shape (n_classes,)
        The distinct labels, sorted.

    Examples
    --------
    >>> known = stylome.read_corpus("known")
    >>> classifier = stylome.StyleClassifier().fit(known, [document.author for document in known])
    >>> classifier.predict(stylome.read_corpus("questioned")).tolist()
    ['Madison']
    """

    def __init__(self, method: str = "auto", keep_typography: bool = False) -> None:
        self.method = method
        self.keep_typography = keep_typography

    def fit(self, X: Iterable[str | Document], y: ArrayLike) -> Self:
        """Learn each author's style.

        Parameters
        ----------
        X : list of str or Corpus
            The training texts.
        y : array of shape (n_texts,)
            The author of each text.

        Returns
        -------
        StyleClassifier
            This classifier, fitted.
        """
        given, strings = _parameters(self), _strings(X)
        self.classes_, author_ids = _author_ids(y, len(strings))
        texts = [
            Text.of(text, f"text {i}", given["keep_typography"], str(author))
            for i, (text, author) in enumerate(zip(strings, author_ids, strict=True))
        ]
        with _warning_the_caller():
            self.lineup_ = Lineup(Candidates.of(texts), given["method"], Settings())
        return self

    def _rankings(self, X: Iterable[str | Document]) -> list[list[tuple[int, float]]]:
        check_is_fitted(self)
        texts = [Text.of(text, f"text {i}", self.keep_typography) for i, text in enumerate(_strings(X))]
        with _warning_the_caller():
            answers = self.lineup_.answers(texts, closed_set=True)
        return [[(int(name), chance) for name, chance in answer.ranking] for answer in answers]

    def predict_proba(self, X: Iterable[str | Document]) -> Floats:
        """Give each author's probability, on the assumption that one of them wrote the text.

        Parameters
        ----------
        X : list of str or Corpus
            The questioned texts.

        Returns
        -------
        ndarray of shape (n_texts, n_classes)
            The probabilities, in the order of `classes_`.
        """
        return np.array([[chance for _, chance in sorted(ranking)] for ranking in self._rankings(X)])

    def predict(self, X: Iterable[str | Document]) -> NDArray[Any]:
        """Name the likeliest author, however weak the evidence is.

        Parameters
        ----------
        X : list of str or Corpus
            The questioned texts.

        Returns
        -------
        ndarray of shape (n_texts,)
            One of `classes_` for each text.
        """
        firsts = [ranking[0][0] for ranking in self._rankings(X)]
        return np.asarray(self.classes_[firsts])


def _author_ids(labels: ArrayLike, texts: int) -> tuple[NDArray[Any], Ints]:
    """Return the distinct labels, and each text's index among them."""
    remedy = "Give each text an author, all as strings or all as numbers."
    try:
        classes, ids = np.unique(labels, return_inverse=True)
    except (TypeError, ValueError):
        raise InputError("y has missing labels, or labels of different types.", remedy) from None
    if ids.size != texts:
        raise InputError(f"X has {counted(texts, 'text')}, but y has {counted(ids.size, 'label')}.", remedy)
    return classes, ids.ravel()


@documented
def pairwise_distances(
    X: ArrayLike, Y: ArrayLike | None = None, *, measure: str | Metric = DEFAULT_MEASURE
) -> Floats:
    """Compute a distance matrix by one of stylome's measures, as for `metric="precomputed"`.

    Parameters
    ----------
    X : array of shape (n_texts, n_features)
        The frequencies, as from `StyleVectorizer`.
    Y : array of shape (n_known_texts, n_features)
        The known texts' frequencies, on which any scaling is fitted. None compares `X` with itself.

    Returns
    -------
    ndarray of shape (n_texts, n_known_texts)
        The distance from each row of `X` to each row of `Y`.

    Examples
    --------
    >>> stylome.pairwise_distances([[4, 2]], [[5, 1], [1, 5]], measure="manhattan").tolist()
    [[2.0, 6.0]]
    """
    name = measure_name(checked("measure", measure, str | Metric))
    with _validating(X, Y, errors=(TypeError, ValueError)):
        rows, known = check_array(X, dtype=float), None if Y is None else check_array(Y, dtype=float)
    if known is not None and rows.shape[1] != known.shape[1]:
        raise InputError(
            f"X has {counted(rows.shape[1], 'column')}, but Y has {known.shape[1]:,}.",
            "Count the same features in both, with one fitted StyleVectorizer.",
        )
    return _distances(name, rows, known)


def _distances(measure: str, rows: Floats, known: Floats | None) -> Floats:
    with np.errstate(invalid="ignore"):
        found = (
            all_pairs(rows, measure)
            if known is None
            else FittedMeasure.of(measure, known).between(rows, known)
        )
    if np.isnan(found.sum()):
        raise InputError(
            Phrase("{} gives no number for these rows.", Option("measure", measure)),
            "Give frequencies, which are 0 or more, or choose another measure.",
        )
    return found

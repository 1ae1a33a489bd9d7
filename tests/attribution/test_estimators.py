import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from made_up_authors import books, prose
from scipy.spatial.distance import cdist
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline

from stylome import DeltaClassifier, StyleClassifier, StyleVectorizer, pairwise_distances
from stylome.attribution.classifiers import CLASSIFIERS

CYRILLIC = str.maketrans("aeiou", "аеиоу")
TEXTS = [text.translate(CYRILLIC) for text in books(words=700).values()]
LABELS = np.repeat(["Cy", "Ann", "Bob"], 3)
ASKED = [prose(author, 9, 700).translate(CYRILLIC) for author in range(3)]


def test_the_vectoriser_gives_per_cent_of_all_words():
    vectoriser = StyleVectorizer(top=2).fit(["a a a b", "A b c a"])
    assert vectoriser.get_feature_names_out().tolist() == ["a", "b"]
    assert vectoriser.transform(["b z z a a"]) == pytest.approx(np.array([[40, 20]]))


def test_distances_are_scaled_by_the_known_rows():
    questioned, known = np.random.default_rng(0).random((2, 5, 8))
    expected = cdist(questioned, known, "cityblock", w=1 / known.std(axis=0, ddof=1)) / 8
    assert pairwise_distances(questioned, known, measure="burrows") == pytest.approx(expected)
    assert pairwise_distances(known, measure="cosine") == pytest.approx(cdist(known, known, "cosine"))


@pytest.mark.parametrize(
    ("estimator", "grid"),
    [
        (
            make_pipeline(StyleVectorizer(), DeltaClassifier()),
            {"stylevectorizer__top": [5, 100], "deltaclassifier__measure": ["burrows", "kendall-b"]},
        ),
        (StyleClassifier(), {"method": ["auto", "nsc"]}),
    ],
)
def test_a_grid_search_finds_the_authors(estimator, grid):
    with pytest.raises(NotFittedError):
        clone(estimator).predict(ASKED)
    search = GridSearchCV(estimator, grid, cv=3, error_score="raise").fit(TEXTS, LABELS)
    assert search.best_score_ == 1 and search.predict(ASKED).tolist() == ["Cy", "Ann", "Bob"]


def test_probabilities_follow_the_order_of_many_classes():
    model = StyleClassifier().fit([prose(author, 0, 1000) for author in range(12)], np.arange(12) * 5)
    chances = model.predict_proba([prose(2, 9), prose(11, 9)])
    assert model.classes_[chances.argmax(axis=1)].tolist() == [10, 55]
    assert chances.sum(axis=1) == pytest.approx(1)


def test_fitted_estimators_answer_alike_in_a_fresh_process():
    models = [make_pipeline(StyleVectorizer(), DeltaClassifier()), *map(StyleClassifier, CLASSIFIERS)]
    fitted = [model.fit(TEXTS, LABELS) for model in models]
    expected = [model.predict_proba(ASKED) for model in fitted[1:]]
    script = (
        "import json, pickle, sys; (first, *rest), texts = pickle.load(sys.stdin.buffer);"
        "print(json.dumps([first.predict(texts).tolist(), *(m.predict_proba(texts).tolist() for m in rest)]))"
    )
    run = subprocess.run(
        [sys.executable, "-c", script], input=pickle.dumps((fitted, ASKED)), capture_output=True
    )
    assert run.returncode == 0, run.stderr.decode()
    names, *chances = json.loads(run.stdout)
    assert names == ["Cy", "Ann", "Bob"]
    assert np.array(chances) == pytest.approx(np.array(expected), abs=1e-4)

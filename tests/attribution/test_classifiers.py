import json
from collections import Counter

import numpy as np
import pytest
from made_up_authors import books, prose
from scipy.spatial.distance import cdist
from sklearn.kernel_ridge import KernelRidge

import stylome
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import CLASSIFIERS, auto, classifier_named
from stylome.attribution.classifiers.contract import Settings
from stylome.corpus.texts import Text, load_texts
from stylome.measures.table import MEASURES
from stylome.text.normalised import NormalisedText

pytestmark = pytest.mark.filterwarnings("error")
AUTHORS = ("Ann", "Bob", "Cy", "Di")
ASKED = {f"q{author}": prose(author, 9, 800) for author in range(4)}
every_method = pytest.mark.parametrize("method", CLASSIFIERS)


def attributed(questioned, known, **options):
    result = stylome.attribute(
        stylome.Corpus(questioned), candidates=stylome.Corpus(known), **options
    ).to_dict()
    json.dumps(result, allow_nan=False)
    return result["results"]


def chances(answer):
    return [*(rank["probability"] for rank in answer["ranking"]), answer["none_probability"]]


@every_method
def test_a_classifier_keeps_the_contract(method):
    candidates = Candidates.of(load_texts(stylome.Corpus(books(AUTHORS)), False))
    classifier, texts = (
        classifier_named(method)(candidates, Settings()),
        list(map(NormalisedText.of, ASKED.values())),
    )
    likeness, foreign = classifier.scores(texts)
    assert likeness.argmax(axis=1).tolist() == [0, 1, 2, 3]
    assert foreign.shape == (4,) and ((foreign >= 0) & (foreign < 0.5)).all()
    assert classifier.scores(texts[2:3]).likeness[0] == pytest.approx(likeness[2], abs=1e-3)
    present, absent = classifier.held_out(0, texts, np.arange(4))
    assert present.argmax(axis=1).tolist() == [0, 1, 2, 3]
    assert absent.shape == (4, 4) and np.isfinite(absent).all()
    assert classifier.description


@every_method
def test_an_answer_is_a_distribution_that_ignores_batch_order_and_jobs(method):
    known = books(AUTHORS)
    together = attributed(ASKED, known, method=method, jobs=2)
    assert [answer["ranking"][0]["author"] for answer in together] == list(AUTHORS)
    for answer in together:
        assert sum(chances(answer)) == pytest.approx(1)
        assert chances(answer)[:-1] == sorted(chances(answer)[:-1], reverse=True)
    (alone,) = attributed({"q2": ASKED["q2"]}, dict(reversed(known.items())), method=method, jobs=1)
    assert chances(alone) == pytest.approx(chances(together[2]), abs=1e-4)


@every_method
@pytest.mark.parametrize(
    "known",
    [
        dict.fromkeys(books(), prose(0)),
        dict.fromkeys(books(works=1), prose(0, 0, 100)),
        {"Ann_A": "la " * 100, "Bob_A": "mi " * 100, "Bob_B": "mi " * 50},
    ],
)
def test_candidates_that_show_no_difference_of_style_get_no_name(method, known):
    assert attributed({"q": ASKED["q0"]}, known, method=method)[0]["author"] is None


@pytest.mark.parametrize("measure", MEASURES)
def test_delta_takes_every_measure(measure):
    (answer,) = attributed({"q": ASKED["q1"]}, books(works=1), method="delta", measure=measure)
    assert answer["ranking"][0]["author"] == "Bob"


@pytest.mark.parametrize("words", [60, 1500])
@pytest.mark.parametrize(("measure", "metric"), [("burrows", "cityblock"), ("cosine-delta", "cosine")])
def test_delta_ranks_as_scipy_does_on_whole_texts(words, measure, metric):
    known, questioned = books(AUTHORS, 6, words), {f"q{i}": prose(i, 9, 80) for i in range(12)}
    totals = Counter(" ".join(known.values()).split())
    top = sorted(totals, key=lambda word: (-totals[word], word))[:40]
    rows, others = (
        np.array([[text.split().count(word) / len(text.split()) for word in top] for text in texts.values()])
        for texts in (known, questioned)
    )
    distances = cdist(*((x - rows.mean(axis=0)) / rows.std(axis=0) for x in (others, rows)), metric)
    expected = np.array(AUTHORS)[distances.reshape(12, 4, 6).min(axis=2).argsort(axis=1)].tolist()
    answers = attributed(questioned, known, method="delta", measure=measure, top=40)
    assert [[rank["author"] for rank in answer["ranking"]] for answer in answers] == expected


def refitted(gram, cosines, authors, staying):
    """The constant in the kernel stands for an intercept."""
    model = KernelRidge(alpha=auto._NOISE, kernel="precomputed")
    targets = np.eye(authors.max() + 1)[authors]
    model.fit(gram[np.ix_(staying, staying)].astype(float) + 1, targets[staying])
    return model.predict(cosines[:, staying])


@pytest.fixture(scope="module")
def ridge_case():
    candidates = Candidates.of(load_texts(stylome.Corpus(books(AUTHORS, words=700)), False))
    classifier, texts = auto.Auto(candidates, Settings()), list(map(NormalisedText.of, ASKED.values()))
    return classifier, texts, classifier._cosines(texts), candidates.folds[classifier._reference.text_ids]


def test_the_ridge_is_scikit_learns(ridge_case):
    classifier, texts, cosines, folds = ridge_case
    expected = refitted(classifier._reference.gram, cosines, classifier._authors, folds >= 0)
    unscaled = classifier.scores(texts).likeness * classifier._whole._norms / auto._SCALE
    assert unscaled == pytest.approx(expected, abs=1e-3)


def test_holding_out_a_fold_and_an_author_equals_a_refit_without_them(ridge_case):
    classifier, texts, cosines, folds = ridge_case
    present, absent = classifier.held_out(1, texts, np.arange(4))
    unit, gram, authors = (
        classifier._folds[1]._directions._norms / auto._SCALE,
        classifier._reference.gram,
        classifier._authors,
    )
    assert present * unit == pytest.approx(refitted(gram, cosines, authors, folds != 1), abs=1e-3)
    for author in range(4):
        expected = refitted(gram, cosines, authors, (folds != 1) & (authors != author))[author]
        assert absent[author] * unit == pytest.approx(expected, abs=1e-3)


def test_short_works_are_joined_within_their_fold_and_none_is_lost():
    texts = [Text.of(prose(a, i, 12), f"{a} {i}", author=str(a)) for a in range(2) for i in range(120)]
    candidates = Candidates.of(texts)
    assert min(map(len, candidates.units)) >= 200
    assert sorted(t.document.name for unit in candidates.members for t in unit) == sorted(
        text.document.name for text in texts
    )
    assert set(zip(candidates.authors, candidates.folds, strict=True)) == {
        (a, f) for a in (0, 1) for f in range(3)
    }


def test_evaluate_compares_every_method_by_length():
    comparison = stylome.evaluate(stylome.Corpus(books(words=600)), task="attribution")
    assert list(comparison.accuracies) == list(CLASSIFIERS)
    for method, confusion in comparison.confusions.items():
        assert list(comparison.accuracies[method]) == [125, 250, 500, 600]
        assert comparison.accuracies[method][600] == confusion.trace() / confusion.sum() > 0.8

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
    likeness = classifier.likeness(texts)
    assert likeness.argmax(axis=1).tolist() == [0, 1, 2, 3]
    assert classifier.likeness(texts[2:3])[0] == pytest.approx(likeness[2], abs=1e-3)
    assert classifier.held_out(texts, 0).argmax(axis=1).tolist() == [0, 1, 2, 3]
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


@pytest.mark.parametrize(("measure", "metric"), [("burrows", "cityblock"), ("cosine-delta", "cosine")])
def test_delta_ranks_as_scipy_does_on_whole_works(measure, metric):
    known, questioned = books(AUTHORS, 6, 1500), {f"q{i}": prose(i, 9, 80) for i in range(12)}
    totals = Counter(" ".join(known.values()).split())
    top = sorted(totals, key=lambda word: (-totals[word], word))[:40]
    rows, others = (
        np.array([[text.split().count(word) / len(text.split()) for word in top] for text in texts.values()])
        for texts in (known, questioned)
    )
    distances = cdist(*((x - rows.mean(axis=0)) / rows.std(axis=0) for x in (others, rows)), metric)
    expected = np.array(AUTHORS)[distances.reshape(12, 4, 6).min(axis=2).argsort(axis=1)].tolist()
    answers = stylome.attribute(
        stylome.Corpus(questioned), candidates=stylome.Corpus(known), method="delta", measure=measure, top=40
    ).results
    # A text that seems to be from another edition is ranked by other means.
    ranked = {i: [name for name, _ in a.ranking] for i, a in enumerate(answers) if not a.editions_differ}
    assert len(ranked) >= 6 and ranked == {i: expected[i] for i in ranked}


@pytest.mark.parametrize("fold", [None, 1])
def test_the_ridge_is_scikit_learns(fold):
    candidates = Candidates.of(load_texts(stylome.Corpus(books(AUTHORS, words=1200)), False))
    classifier, texts = auto.Auto(candidates, Settings()), list(map(NormalisedText.of, ASKED.values()))
    likeness = classifier.likeness(texts) if fold is None else classifier.held_out(texts, fold)
    staying = candidates.folds[classifier._unit_ids] != fold
    # The constant in the kernel stands for an intercept.
    model = KernelRidge(alpha=auto._NOISE, kernel="precomputed").fit(
        classifier._gram[np.ix_(staying, staying)].astype(float) + 1,
        np.eye(4)[classifier.author_ids[staying]],
    )
    norms = classifier._folds.get(fold, classifier._whole)._norms
    expected = model.predict(classifier._cosines(texts, classifier.products)[:, staying])
    assert likeness * norms / auto._SCALE == pytest.approx(expected, abs=1e-3)


def test_short_works_are_joined_into_folds_and_no_word_is_lost():
    texts = [Text.of(prose(a, i, 12), f"{a} {i}", author=str(a)) for a in range(2) for i in range(120)]
    candidates = Candidates.of(texts)
    assert [len(unit) for unit in candidates.units] == [480] * 6
    assert candidates.folds.tolist() == [0, 1, 2] * 2


def test_evaluate_compares_every_method_by_length():
    comparison = stylome.evaluate(stylome.Corpus(books(words=1200)), task="attribution")
    assert list(comparison.accuracies) == list(CLASSIFIERS)
    for method, confusion in comparison.confusions.items():
        assert list(comparison.accuracies[method]) == [125, 250, 500, 1000]
        assert comparison.accuracies[method][1000] == confusion.trace() / confusion.sum() > 0.8

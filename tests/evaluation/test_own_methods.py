import json

import numpy as np
import pandas
import pytest
from made_up_authors import books, prose
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.svm import LinearSVC

import stylome
from stylome import Corpus, InputError

PAIRS = [
    {"known": prose(i, 0, 400), "questioned": prose(i + 100 * (i % 2), 1, 400), "same": i % 2 == 0}
    for i in range(24)
]


def overlaps(pairs):
    return [[len(set(known.split()) & set(other.split())) / 5] for known, other in pairs]


def by_overlap():
    return make_pipeline(FunctionTransformer(overlaps), LogisticRegression())


def ratios(source):
    return stylome.evaluate(source, method="auto", folds=2).log10_lrs["auto"]


def test_a_table_of_pairs_gives_one_answer_in_every_form(tmp_path):
    frame = pandas.DataFrame(PAIRS)
    typed = frame.rename(columns={"known": "Text1", "questioned": "Text2", "same": "Same"})
    typed.assign(Same=np.where(frame["same"], "Yes", "no")).to_csv(tmp_path / "p.csv", sep=";", index=False)
    (tmp_path / "p.jsonl").write_text("\n".join(map(json.dumps, PAIRS)), "utf-8")
    expected = ratios(frame)
    assert expected[::2].mean() > 0 > expected[1::2].mean()
    for name in ("p.csv", "p.jsonl"):
        assert ratios(tmp_path / name).tolist() == expected.tolist()


@pytest.mark.parametrize(
    ("cell", "remedy"), [({"same": "maybe"}, "Write yes"), ({"known": "a.txt"}, "itself")]
)
def test_a_bad_pair_is_refused_with_its_line(tmp_path, cell, remedy):
    pandas.DataFrame([PAIRS[0], PAIRS[1] | cell]).to_csv(tmp_path / "p.csv", index=False)
    with pytest.raises(InputError, match=rf"p\.csv, line 3.*{remedy}"):
        stylome.evaluate(tmp_path / "p.csv")


def test_a_pair_too_short_to_weigh_has_a_ratio_of_one_and_where_is_refused():
    frame = pandas.DataFrame([PAIRS[0] | {"questioned": "Thanks!"}, *PAIRS[1:]])
    assert ratios(frame)[0] == 0
    with pytest.raises(InputError, match="takes no where="):
        stylome.train(frame, where={"same": True})


def test_an_estimator_that_knows_only_the_base_rate_has_a_ratio_of_one():
    frame = pandas.DataFrame(PAIRS).iloc[[i for i in range(24) if i % 4 != 1]]
    result = stylome.evaluate(frame, task="verification", method=DummyClassifier(), folds=2)
    assert result.figures["<DummyClassifier>"]["cllr"] == pytest.approx(1)


def test_estimators_stand_beside_the_verifiers_on_a_corpus():
    corpus, mine = Corpus(books([f"W{chr(97 + i)}" for i in range(12)], 2, 1000)), by_overlap()
    result = stylome.evaluate(corpus, task="verification", method=["auto", mine, by_overlap()], folds=2)
    assert list(result.figures) == ["auto", "<Pipeline>", "<Pipeline 2>"]
    assert result.figures["<Pipeline>"] == result.figures["<Pipeline 2>"]
    assert not hasattr(mine[-1], "coef_")
    assert b"&lt;Pipeline&gt;" in result.to_bytes(".html")


def test_an_estimator_stands_beside_the_classifiers():
    methods = ["delta", make_pipeline(TfidfVectorizer(), LinearSVC()), DummyClassifier()]
    result = stylome.evaluate(Corpus(books()), task="attribution", method=methods)
    found = {method: own[result.words] for method, own in result.accuracies.items()}
    assert found == pytest.approx({"delta": 1, "<Pipeline>": 1, "<DummyClassifier 2>": 1 / 3})


@pytest.mark.parametrize(("task", "cause"), [(None, "Say which"), ("verification", "predict_proba")])
def test_an_estimator_needs_a_task_that_it_can_do(task, cause):
    with pytest.raises(InputError, match=cause):
        stylome.evaluate(pandas.DataFrame(PAIRS), task=task, method=LinearSVC())

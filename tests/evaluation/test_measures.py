import numpy as np
import pytest
from made_up_authors import books, prose

import stylome
from stylome import Corpus, InputError
from stylome.evaluation.measures import compare_measures
from stylome.measures.table import MEASURES


def evaluate(corpus, **options):
    return stylome.evaluate(corpus, task="measures", **options)


def test_a_neighbour_in_the_same_work_does_not_count():
    corpus = Corpus(["x"] * 5, authors=[*"AAABB"], works=["a1", "a1", "a2", "b1", "b2"])
    places = np.array([[0.0], [0.1], [20], [3], [4]])
    found = compare_measures(corpus.documents, places, ["manhattan"], [1], "single")
    assert found.accuracy.tolist() == [[2 / 5]]


def test_ties_share_the_credit():
    corpus = Corpus(["x"] * 4, authors=[*"AABB"], works=[*"abcd"])
    found = compare_measures(corpus.documents, np.ones((4, 2)), ["manhattan"], [2], "ward")
    assert found.accuracy.item() == pytest.approx(1 / 3)


def test_every_measure_meets_every_count_and_unknown_texts_are_left_out():
    found = evaluate(Corpus({**books(), "Unknown_X": prose(7)}), top="1,100")
    results = found.to_frame()
    assert (len(results), found.texts) == (2 * len(MEASURES), 9)
    best = results.query("measure == 'cosine-delta' and features == 100")
    assert (best.accuracy.item(), best.adjusted_rand_index.item()) == (1, 1)
    assert results.query("features == 1").accuracy.mean() < 0.9
    assert found.to_bytes(".png").startswith(b"\x89PNG")


def test_one_work_an_author_is_refused():
    with pytest.raises(InputError, match="two works"):
        evaluate(Corpus(books(works=1)), measure="burrows,eder")

from math import log2

import pandas
import pytest
from scipy.stats import power_divergence

import stylome
from stylome import Corpus, InputError

# In segments of two words: x is in 3 of 4 on one side and in 1 of 4 on the other.
THESE = Corpus({"one": "x a x b", "two": "x x a b"})
THOSE = Corpus({"three": "x b b b", "four": "b b a b"})
FRAME = pandas.DataFrame(
    {"text": ["x " * 20, "y " * 20, "z " * 20], "kind": ["Verse, blank", "Prose", "Drama"]}
)


def scores(*corpora, **options):
    return stylome.contrast(*corpora, segment=2, **options).to_frame().set_index("word").score


@pytest.mark.parametrize(
    ("method", "expected"),
    [
        ("zeta", 0.75 - 0.25),
        ("eder", 0.5 / 1.0),
        ("log-ratio", log2((0.75 + 0.125) / (0.25 + 0.125))),
        ("keyness", power_divergence([4, 1], lambda_="log-likelihood")[0]),
    ],
)
def test_scores_match_a_calculation_by_hand(method, expected):
    assert scores(THESE, THOSE, method=method)["x"] == pytest.approx(expected)
    assert scores(THOSE, THESE, method=method)["x"] == pytest.approx(-expected)


def test_a_long_text_does_not_swamp_short_ones():
    these = Corpus({"long": "whale sea " * 500, "short": "upon sea", "brief": "upon sea"})
    assert scores(these, THOSE)[["upon", "whale"]].tolist() == pytest.approx([2 / 3, 1 / 3])
    keyness = scores(these, THOSE, method="keyness")
    assert keyness["upon"] > keyness["whale"]


def test_words_come_with_lines_from_their_own_side():
    found = stylome.contrast(THESE, THOSE, segment=2)
    assert (found.words[0], found.words[-1]) == ("x", "b")
    assert {(line[0], line[2]) for line in found.lines["x"]} <= {("one", "x"), ("two", "x")}
    assert found.to_dict()["words"][-1]["lines"][0]["document"] in ("three", "four")


def test_the_segments_shrink_to_fit_short_texts_unless_they_are_given():
    these, those = Corpus(["x y " * 150] * 12), Corpus(["y z " * 200] * 12)
    assert stylome.contrast(these, those).settings["segment"] == 300
    with pytest.raises(InputError, match="shorter than one segment"):
        stylome.contrast(these, those, segment=350)


@pytest.mark.parametrize(
    ("by", "names", "words"),
    [
        ("kind=verse, blank,prose", ("Verse, blank", "Prose"), ("x", "y")),
        ("Kind=Drama", ("Drama", "the others"), ("z", "x", "y")),
    ],
)
def test_a_column_gives_both_sides(by, names, words):
    found = stylome.contrast(FRAME, by=by)
    assert (found.names, found.words) == (names, words)


@pytest.mark.parametrize("by", ["kind", "kind=Prose,Prose", "kind=Essay", "author", None])
def test_unclear_sides_are_refused(by):
    with pytest.raises(InputError, match="by="):
        stylome.contrast(FRAME, by=by)


def test_equal_sides_have_no_typical_word():
    found = stylome.contrast(THESE, THESE)
    assert found.page().answer.startswith("No word")
    assert any("duplicates" in warning for warning in found.warnings)

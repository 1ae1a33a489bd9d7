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
    assert [side.segments for side in stylome.contrast(these, those, segment=350).sides] == [10, 12]
    with pytest.raises(InputError, match="shorter than one segment"):
        stylome.contrast(these, those, segment=4000)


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


def by_authors(*rows, **columns):
    return pandas.DataFrame(rows, columns=["author", "text"]).assign(**columns)


NOVELS = [("Ann", f"upon the {name} " * 7000) for name in "abc"] + [
    ("Bob", f"whilst the {name} " * 7000) for name in "def"
]


@pytest.mark.parametrize("notes", [["Ann"], ["Ann", "Bob"], ["Ann"] * 9, ["Ann"] * 40])
def test_notes_among_novels_neither_shorten_the_segments_nor_lead(notes):
    found = stylome.contrast(by_authors(*NOVELS, *((who, "muslin " * 62) for who in notes)), by="author")
    assert found.settings["segment"] == 2000
    assert (found.words[0], found.words[-1]) == ("upon", "whilst")
    assert found.words[1:4] == ("a", "b", "c")


def test_a_side_of_one_note_is_refused_and_one_of_many_is_joined():
    with pytest.raises(InputError, match="only 62 words"):
        stylome.contrast(by_authors(*NOVELS, ("Cy", "muslin " * 62)), by="author=Cy")
    found = stylome.contrast(by_authors(*NOVELS, *[("Cy", "muslin " * 62)] * 50), by="author=Cy")
    assert (found.settings["segment"], found.sides[0].segments) == (310, 10)


def test_one_author_s_messages_are_joined_in_order():
    rows = [("Nora", "lol"), ("Nora", "👍"), ("Nora", "ok ok"), ("Al", "ok"), ("Nora", "ok"), ("Bo", "yes")]
    found = stylome.contrast(by_authors(*rows), by="author=Nora", segment=2)
    # Nora: "lol ok" and "ok ok". The others fill one segment only together.
    assert dict(zip(found.words, found.scores, strict=True)) == {"lol": 0.5, "ok": 0, "yes": -1}


def test_words_are_whole_unless_other_tokens_are_chosen():
    these = Corpus(["I don’t like 'em, 'the' man said. " * 3])
    found = stylome.contrast(these, THOSE, segment=4)
    assert {"don't", "'em", "the"} <= set(found.words) and not {"don", "t", "em"} & set(found.words)
    assert {line[2] for line in found.lines["don't"] + found.lines["'em"]} == {"don’t", "'em"}
    assert {"don", "t", "em"} <= set(stylome.contrast(these, THOSE, segment=4, tokens="letters").words)
    assert "she's" not in stylome.contrast(Corpus(["she's here"]), THOSE, leave_out="pronouns").words


def test_each_kind_of_a_sum_scores_as_it_does_alone():
    these, those = Corpus(["x, a; x, b,"]), Corpus(["x; b; b, b;"])
    alone = pandas.concat(
        [scores(these, those, features=kind, method="keyness") for kind in ("words", "punctuation")]
    )
    together = scores(these, those, features="words+punctuation", method="keyness")
    assert together.to_dict() == alone.to_dict() and together["punctuation:,"] > 0


MIXED = by_authors(("Ann", "x x"), ("Bob", "y y"), ("Disputed", "z z"), genre=["ode", "tale", "tale"])


@pytest.mark.parametrize(
    ("corpora", "options", "words"),
    [
        ([MIXED], {"by": "author=Ann"}, "xy"),
        ([MIXED], {"by": "genre=ode"}, "xy"),
        ([MIXED[:1], MIXED[1:]], {}, "xy"),
        ([MIXED[:1], MIXED[2:]], {}, "xz"),
        ([MIXED], {"by": "author=Ann,Disputed"}, "xz"),
        ([MIXED], {"by": "author=Ann,unknown"}, "xz"),
        ([MIXED], {"by": "author=Ann", "where": "author=Ann,Disputed"}, "xz"),
        ([MIXED], {"by": "author=Ann", "with_unknown": True}, "xyz"),
        ([MIXED[:1], MIXED[1:]], {"with_unknown": True}, "xyz"),
    ],
)
def test_unknown_authors_count_only_when_asked_for(corpora, options, words):
    assert sorted(stylome.contrast(*corpora, **options).words) == list(words)

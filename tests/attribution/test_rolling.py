from itertools import pairwise, product

import numpy as np
import pytest
from made_up_authors import books, prose

import stylome
from stylome.attribution.segmentation import best_path, state_probabilities
from stylome.text.tokeniser import Tokeniser

pytestmark = pytest.mark.filterwarnings("error", "ignore::stylome.StylomeWarning")
KNOWN = stylome.Corpus(books(("Ann", "Bob", "Cy", "Di")))


@pytest.mark.parametrize("seed", range(10))
def test_paths_agree_with_trying_every_path(seed):
    random = np.random.default_rng(seed)
    evidence, price = random.normal(0, 2, (6, 3)), random.uniform(0.2, 4)
    paths = np.array(list(product(range(3), repeat=6)))
    scores = evidence[np.arange(6), paths].sum(axis=1) - price * np.count_nonzero(np.diff(paths), axis=1)
    assert best_path(evidence, price).tolist() == paths[scores.argmax()].tolist()
    weights = np.exp(scores) / np.exp(scores).sum()
    expected = np.array([np.bincount(states, weights) for states in paths.T])
    assert state_probabilities(evidence, price) == pytest.approx(expected)


def test_segments_cover_the_tokenisers_words_once_and_turn_within_a_block():
    text = f"_It’s_ 1,200 well-known: {prose(0, 9, 2130)}. {prose(2, 9, 1900)}. {prose(0, 8, 1500)}."
    found = stylome.rolling(stylome.Corpus([text]), candidates=KNOWN).to_dict()
    segments, words = found["segments"], Tokeniser().words(text).strings()
    assert [segment["author"] for segment in segments] == ["Ann", "Cy", "Ann"]
    assert (segments[0]["start"], segments[-1]["end"], found["words"]) == (0, len(words), len(words))
    assert all(one["end"] == other["start"] for one, other in pairwise(segments))
    assert segments[1]["start"] == pytest.approx(2134, abs=60)
    assert segments[1]["opening"].split()[0].strip(".") == words[segments[1]["start"]]


def test_without_candidates_two_hands_part_and_one_does_not():
    two = stylome.rolling(stylome.Corpus([f"{prose(0, 0, 6000)} {prose(1, 0, 4000)}"])).segments
    assert [segment.start for segment in two] == pytest.approx([0, 6000], abs=150)
    for text in (prose(0, 0, 10_000), "la " * 5000):
        assert len(stylome.rolling(stylome.Corpus([text])).segments) == 1


def test_without_candidates_an_insertion_is_found_and_both_error_rates_are_given():
    result = stylome.rolling(stylome.Corpus([f"{prose(0, 0, 4000)} {prose(1, 0, 4000)} {prose(0, 1, 3000)}"]))
    assert [segment.start for segment in result.segments] == pytest.approx([0, 4000, 8000], abs=150)
    assert [segment.style for segment in result.segments] == [1, 2, 1]
    rates = result.to_dict()["error_rates"]
    assert 0 < rates["false_alarms"] < 0.08 < rates["misses"] < 0.6
    assert f"misplaced the change in {rates['misses']:.0%}".encode() in result.to_bytes(".html")


def test_a_text_that_only_repeats_itself_is_not_said_to_have_one_style():
    assert (
        stylome.rolling(stylome.Corpus([f"{prose(0, 0, 300)} " * 5])).page().answer.startswith("Inconclusive")
    )


def test_without_candidates_a_thousand_words_are_enough():
    assert stylome.rolling(stylome.Corpus([prose(0, 0, 1000)])).words == 1000
    with pytest.raises(stylome.InputError, match="takes 1,000"):
        stylome.rolling(stylome.Corpus([prose(0, 0, 999)]))


def test_a_short_text_is_refused():
    with pytest.raises(stylome.InputError, match="takes 500"):
        stylome.rolling(stylome.Corpus([prose(0, 0, 400)]), candidates=KNOWN)


@pytest.mark.parametrize(
    ("given", "read"),
    [(None, [1, 2, 10]), ([1, 10, 2], [1, 2, 10]), ([10, 1, 2], [1, 2, 10]), ([2, 1, 10], [2, 1, 10])],
    ids=["folder", "glob", "glob in a locale", "chosen"],
)
def test_parts_are_read_by_their_numbers_unless_an_order_was_chosen(tmp_path, given, read):
    for part in read:
        (tmp_path / f"part{part}.txt").write_text(prose(0, part, 1100))
    result = stylome.rolling([tmp_path / f"part{part}.txt" for part in given] if given else tmp_path)
    assert [part.name for part in result.parts] == [f"part{part}" for part in read]


def test_a_text_is_not_rolled_against_itself(tmp_path):
    for name, text in {**books(), "Ann_Mixed": f"{prose(0, 9)} {prose(1, 9)}"}.items():
        (tmp_path / f"{name}.txt").write_text(text)
    result = stylome.rolling(tmp_path / "Ann_Mixed.txt", candidates=tmp_path)
    assert [segment.author for segment in result.segments] == ["Ann", "Bob"]
    with pytest.raises(stylome.InputError, match="own files"):
        stylome.rolling(tmp_path, candidates=tmp_path)


@pytest.mark.parametrize("method", ["delta", "svm", "nsc"])
def test_a_classic_method_moves_a_window_along_the_text(method):
    text = stylome.Corpus([f"{prose(0, 9, 1500)}. {prose(2, 9, 1500)}."])
    found = stylome.rolling(text, candidates=KNOWN, method=method, window=600, top=100).to_dict()
    assert [segment["author"] for segment in found["segments"]] == ["Ann", "Cy"]
    assert found["segments"][1]["start"] == pytest.approx(1500, abs=100)
    assert len(found["blocks"]) == (3000 - 600) // 60 + 1
    first = stylome.attribute(stylome.Corpus([prose(0, 9, 600)]), candidates=KNOWN, method=method, top=100)
    scores = found["blocks"][0]["scores"]
    assert sorted(scores, key=scores.get, reverse=True)[0] == first.results[0].ranking[0][0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"candidates": KNOWN, "window": 500}, "takes no window"),
        ({"method": "delta"}, "needs candidates"),
        ({"candidates": KNOWN, "method": "delta", "window": 5000}, "longer than the text"),
    ],
)
def test_options_that_do_not_fit_are_refused(options, message):
    with pytest.raises(stylome.InputError, match=message):
        stylome.rolling(stylome.Corpus([prose(0, 9, 1000)]), **options)


def test_the_answer_names_the_place_of_a_change_and_the_words_that_differ():
    def speaking(author, work, pronoun):
        words = prose(author, work, 1200).split()
        return " ".join(f"{word} {pronoun}" if i % 20 == 0 else word for i, word in enumerate(words))

    parts = stylome.Corpus({"first": speaking(0, 9, "ye"), "second": speaking(2, 9, "you")})
    result = stylome.rolling(parts, candidates=KNOWN, closed_set=True)
    assert "from perhaps Ann to Cy at the start of second" in result.page().answer
    assert result.segments[1].start == 1260
    first, second = result.segments
    assert first.more_often and set(first.more_often) & set(second.less_often)
    assert all(
        parts[0].text.split().count(word) > parts[1].text.split().count(word) for word in first.more_often
    )

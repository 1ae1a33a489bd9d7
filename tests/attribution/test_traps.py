"""A small case of each way in which something other than the author can make texts alike."""

import re

import numpy as np
import pytest
from made_up_authors import books, prose

import stylome
from stylome.attribution.classifiers import CLASSIFIERS
from stylome.style.markers import markers_intrinsic
from stylome.text.normalised import NormalisedText

pytestmark = pytest.mark.filterwarnings("error", "ignore::stylome.StylomeWarning")
AUTHORS = ("Ann", "Bob", "Cy", "Di")
every_method = pytest.mark.parametrize("method", CLASSIFIERS)


def answers(texts, known, **options):
    return stylome.attribute(stylome.Corpus(texts), candidates=stylome.Corpus(known), **options).results


def segments(text, known):
    return stylome.rolling(stylome.Corpus([text]), candidates=stylome.Corpus(known)).segments


def reprinted(text):
    return re.sub(r"l\b", "lle", text).replace("i", "y")


def on_subject(text, subject, seed):
    """Put one of the subject's terms after every sixth word."""
    letters = np.random.default_rng(subject).choice(list("cfhtvwxzaeo"), (60, 7))
    terms = np.random.default_rng(seed).choice(["".join(term) for term in letters], len(text))
    return " ".join(word if i % 6 else f"{word} {terms[i]}" for i, word in enumerate(text.split()))


@every_method
def test_a_colleague_is_not_taken_for_the_candidate_on_that_subject(method):
    known = {name: on_subject(text, i // 3, i) for i, (name, text) in enumerate(books(AUTHORS).items())}
    found = answers(
        [on_subject(prose(20 + i, 0, 600), i % 4, 50 + i) for i in range(8)], known, method=method
    )
    assert [answer.author for answer in found] == [None] * 8


@every_method
def test_an_edition_is_not_taken_for_a_hand(method):
    known = {name: reprinted(text) if "Ann" in name else text for name, text in books(AUTHORS).items()}
    found = answers(
        [prose(0, 9), *(reprinted(prose(author, 9)) for author in (1, 2, 3))], known, method=method
    )
    assert [answer.ranking[0][0] for answer in found] == list(AUTHORS)
    assert all("edition" in answer.reason for answer in found)


def test_rolling_follows_the_hands_and_not_the_editions():
    known = {name: reprinted(text) if "Ann" in name else text for name, text in books(AUTHORS[:2]).items()}
    found = segments(reprinted(f"{prose(0, 9)} {prose(1, 9)}"), known)
    assert [segment.author for segment in found] == ["Ann", "Bob"]


@every_method
def test_the_only_candidate_in_a_genre_does_not_get_all_its_texts(method):
    def verse(text):
        return re.sub(r"((?:\w+ ){4}\w+) ", r"O \1, and so!\n", text)

    known = {name: verse(text) if "Ann" in name else text for name, text in books(AUTHORS).items()}
    found = answers([verse(prose(author, 9)) for author in (1, 2, 3)], known, method=method)
    assert "Ann" not in [answer.author for answer in found]


@pytest.mark.parametrize("count", [2, 4])
def test_more_words_do_not_make_an_outsider_an_insider(count):
    known, texts = books(AUTHORS[:count]), [prose(author, 0, 10_000) for author in range(20, 24)]
    assert [answer.author for answer in answers(texts, known)] == [None] * 4
    assert not [s for text in texts for s in segments(text, known) if s.author and s.probability >= 0.8]
    name, probability = answers([prose(1, 9, 10_000)], known)[0].ranking[0]
    assert name == "Bob" and probability > 0.7


@every_method
def test_the_same_words_give_the_same_answer_however_they_are_packaged(method):
    rows, asked = books(AUTHORS, works=20, words=90), [prose(1, 30 + i, 90) for i in range(6)]
    files = {f"{a}_All": "\n".join(text for name, text in rows.items() if a in name) for a in AUTHORS}
    (pooled,), (whole,) = (
        answers(asked, rows, pool=True, method=method),
        answers(["\n".join(asked)], files, method=method),
    )
    assert dict(pooled.ranking) == pytest.approx(dict(whole.ranking), abs=1e-4)


def test_a_signature_is_set_aside_and_changes_nothing():
    signature = "\n\nKind regards,\nAnn\nAccounts Payable | Northbridge Holdings Ltd\n"
    known = {n: text + signature * ("Ann" in n) for n, text in books(AUTHORS, works=8, words=200).items()}
    texts = stylome.Corpus([f"{prose(1, 9, 300)}{signature}", prose(1, 9, 300)])
    result = stylome.attribute(texts, candidates=stylome.Corpus(known))
    signed, plain = result.to_dict()["results"]
    assert (signed["set_aside"][0]["start"], signed["set_aside"][-1]["end"]) == (300, 308)
    assert signed["ranking"][0] == pytest.approx(plain["ranking"][0], abs=0.01)
    assert b"What was set aside" in result.to_bytes(".html")


def test_rolling_does_not_give_a_quotation_to_the_quoted():
    known = books(AUTHORS)
    text = f"{prose(1, 9)} {known['Ann_A']} {prose(1, 8)} {prose(2, 9)}"
    found = stylome.rolling(stylome.Corpus([text]), candidates=stylome.Corpus(known)).to_dict()
    assert [segment["author"] for segment in found["segments"]] == ["Bob", "Cy"]
    assert found["segments"][1]["start"] == pytest.approx(4500, abs=80)
    (quotation,) = found["set_aside"]
    assert quotation == pytest.approx({"start": 1500, "end": 3000, "kind": "shared"}, abs=10)


def test_rolling_names_nobody_for_a_copy():
    known = books(AUTHORS)
    result = stylome.rolling(stylome.Corpus([known["Ann_A"]]), candidates=stylome.Corpus(known))
    assert [segment.author for segment in result.segments] == [None] and "a copy" in result.reason


def test_names_and_subject_words_are_no_markers():
    words = "the of and to in that it was for on with as Prague said bank shares".split()
    known, questioned = (
        NormalisedText.of(" ".join(np.random.default_rng(seed).choice(words, 2_000))) for seed in (0, 1)
    )
    assert {marker.feature for marker in markers_intrinsic([known], questioned)} <= set(words[:12])
    assert len(markers_intrinsic([known], questioned)) >= 8

import textwrap

import pytest
from made_up_authors import books, prose

import stylome
from stylome.attribution import own_works

pytestmark = pytest.mark.filterwarnings("error", "ignore::stylome.StylomeWarning")
KNOWN = books(("Ann", "Bob", "Cy", "Di", "Ed"))


def answer_to(text, known=KNOWN, **options):
    return stylome.attribute(stylome.Corpus({"q": text}), candidates=stylome.Corpus(known), **options)


def saved(folder, texts):
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    return folder


@pytest.mark.parametrize("method", ["auto", "delta"])
@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (prose(0, 9, 10), "too short"),
        (KNOWN["Ann_A"][:3000], "a copy"),
        ((prose(0, 9, 15) + " ") * 40, "repeats itself"),
        (prose(0, 9, 500).translate(str.maketrans("aeiou", "аеиоу")), "another language"),
    ],
    ids=["short", "copy", "repeated", "foreign"],
)
def test_a_text_that_shows_no_style_gets_no_verdict(method, text, reason):
    (answer,) = answer_to(text, method=method).results
    assert answer.verdict == "inconclusive" and reason in answer.reason
    assert answer.ranking[0][1] == pytest.approx(answer.ranking[-1][1], abs=0.01)


def test_absent_authors_are_not_named_unless_the_set_is_closed():
    strangers = stylome.Corpus([prose(author, 0, 800) for author in range(20, 30)])
    known = stylome.Corpus(KNOWN)
    assert sum(a.author is not None for a in stylome.attribute(strangers, candidates=known).results) <= 2
    closed = stylome.attribute(strangers, candidates=known, closed_set=True).results
    assert {answer.none_probability for answer in closed} == {0}


def test_a_long_quotation_does_not_pass_for_the_quoted_authors_style():
    result = answer_to(f"{prose(1, 9, 600)} {KNOWN['Ann_A']}")
    assert result.results[0].author == "Bob" and "copying is not style" in result.warnings[0]


def test_wrapping_and_quotation_marks_change_nothing():
    text = f'"{prose(0, 9, 300)}," {prose(0, 8, 300)}\'s.'
    retyped = textwrap.fill(f"“{prose(0, 9, 300)},” {prose(0, 8, 300)}’s.", 40).replace("\n", "\r\n")
    assert answer_to(retyped).results[0].ranking == answer_to(text).results[0].ranking


def test_one_work_each_is_said_to_be_unmeasured():
    result = answer_to(prose(0, 9), books(works=1))
    assert result.results[0].held_out is None and list(result.single_work) == ["Ann", "Bob", "Cy"]
    assert b"could not be measured" in result.to_bytes(".html")


def test_a_file_among_the_candidates_is_judged_without_its_work(tmp_path):
    inside = stylome.attribute(saved(tmp_path, KNOWN) / "Bob_B.txt", candidates=tmp_path).results[0]
    rest = {name: text for name, text in KNOWN.items() if name != "Bob_B"}
    assert inside.ranking == answer_to(KNOWN["Bob_B"], rest).results[0].ranking
    assert inside.author == "Bob"


def test_in_a_large_corpus_such_files_are_left_out_in_groups(tmp_path, monkeypatch):
    monkeypatch.setattr(own_works, "_MOST_SINGLY", 10)
    folder = saved(tmp_path, books(works=4, words=500))
    answers = stylome.attribute(folder, candidates=folder).results
    assert all(a.ranking[0][0] == a.document.author and not a.copies for a in answers)


def test_the_report_shades_each_passage_towards_its_author():
    result = answer_to(f"{prose(0, 9, 1000)} {prose(1, 9, 500)}")
    (answer,) = result.results
    assert [name for name, _ in answer.ranking[:2]] == ["Ann", "Bob"]
    assert sum((leaning > 0) == (end <= 1000) for _, end, leaning in answer.passage_scores) >= 13
    assert b"The questioned text: Ann against Bob" in result.to_bytes(".html")


@pytest.mark.parametrize(
    ("known", "options", "message"),
    [
        (books(("Ann",)), {}, "at least two"),
        ({**books(("Ann",)), "Bob_A": "too few words"}, {}, "under 40 words"),
        (books(), {"top": 100}, "chooses its own features"),
        (books(), {"method": "svm", "measure": "burrows"}, "delta and knn"),
        (books(), {"method": "detla"}, "Did you mean 'delta'"),
    ],
)
def test_what_cannot_be_answered_is_refused(known, options, message):
    with pytest.raises(stylome.InputError, match=message):
        answer_to(prose(0, 9), known, **options)


def test_a_candidate_with_much_text_is_not_named_for_one_with_little():
    known = {"Ann_A": prose(0, 0, 100), **{f"Bob_{work}": prose(1, ord(work), 20_000) for work in "ABC"}}
    (answer,) = answer_to(prose(0, 9, 600), known, method="delta").results
    assert answer.author != "Bob" and answer.held_out is None


def test_an_option_that_the_method_would_ignore_is_refused():
    with pytest.raises(stylome.InputError, match="neighbours= is for method='knn'"):
        answer_to(prose(0), method="delta", neighbours=5)

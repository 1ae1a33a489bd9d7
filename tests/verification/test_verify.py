import json
import textwrap

import numpy as np
import pytest
from made_up_authors import books, prose
from scipy import stats

import stylome
from stylome import Corpus
from stylome.advice import Option
from stylome.corpus.texts import Text
from stylome.errors import InputError
from stylome.runtime.context import running
from stylome.scoring.folds import plain_folds
from stylome.verification.calibration import TrialSet, calibrated
from stylome.verification.guards.conditions import Conditions
from stylome.verification.guards.copies import by_works_to_drop
from stylome.verification.intervals import interval
from stylome.verification.scorers import SCORERS

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo"]
REFERENCE = books(NAMES, 2, 900)
KNOWN = {"letter_one": prose(50, 0, 900), "letter_two": prose(50, 1, 900)}
ASKED = {"own": prose(50, 2, 700), "other": prose(51, 2, 700)}
GREEK = str.maketrans("bdgklmnprsaeiou", "βδγκλμνπρσαειου")


def case(questioned=ASKED, known=KNOWN, reference=REFERENCE, **options):
    return stylome.verify(
        Corpus(questioned), known=Corpus(known), reference=reference and Corpus(reference), **options
    )


def ratios(result):
    return {finding.document.name: finding.log10_lr for finding in result.results}


@pytest.fixture(scope="module")
def plain():
    return case(prior=0.2)


def test_the_answer_has_its_verdict_trials_features_and_passages(plain):
    own, other = json.loads(json.dumps(plain.to_dict(), allow_nan=False))["results"]
    assert other["log10_lr"] < -0.5 < 0.5 < own["log10_lr"] <= np.log10(5 * len(NAMES))
    odds = 10 ** own["log10_lr"] / 4
    assert own["probability"] == pytest.approx(odds / (1 + odds))
    assert own["trials"]["source"] == "reference"
    assert own["features"]
    edges = [(passage["start"], passage["end"]) for passage in own["passages"]]
    assert [start for start, _ in edges] + [700] == [0] + [end for _, end in edges]
    assert b"<svg" in plain.to_bytes(".html")


def test_batch_order_and_jobs_play_no_part(plain):
    known, reference = (dict(reversed(texts.items())) for texts in (KNOWN, REFERENCE))
    assert ratios(case({"own": ASKED["own"]}, known, reference, jobs=1))["own"] == ratios(plain)["own"]


def test_wrapping_and_quote_forms_play_no_part():
    typed = ASKED["own"].replace(" bal ", ' "bal" -- ').replace(" bam ", " bam's... ")
    printed = (
        typed.replace(' "', " “").replace('"', "”").replace("--", "—").replace("'", "’").replace("...", "…")
    )
    found = ratios(case({"typed": typed, "printed": textwrap.fill(printed, 40).replace("\n", "\r\n")}))
    assert found["typed"] == found["printed"]


def test_the_cases_texts_and_second_copies_leave_the_reference(plain):
    extra = {"Zoe_A": KNOWN["letter_one"], "Zoe_B": prose(50, 7, 900), "Ann_Copy": REFERENCE["Ann_A"]}
    result = case({"own": ASKED["own"]}, reference={**REFERENCE, **extra, "Yan_A": ASKED["own"]})
    assert ratios(result)["own"] == ratios(plain)["own"]
    assert all(name in " ".join(result.warnings) for name in [*extra, "Yan_A"])


def test_short_known_messages_are_found_in_the_reference():
    known = {f"note{i}": prose(50, i, 14) for i in range(30)}
    found = ratios(case(known=known, reference={**REFERENCE, **known}))
    assert found == ratios(case(known=known))


def test_the_known_folder_may_lie_inside_the_reference(tmp_path):
    for name, text in {**REFERENCE, "Zoe_A": KNOWN["letter_one"], "Zoe_B": KNOWN["letter_two"]}.items():
        path = tmp_path / "all" / f"{name.replace('_', '/')}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    inside = stylome.verify(Corpus(ASKED), known=tmp_path / "all/Zoe", reference=tmp_path / "all")
    moved = (tmp_path / "all/Zoe").rename(tmp_path / "Zoe")
    assert ratios(inside) == ratios(stylome.verify(Corpus(ASKED), known=moved, reference=tmp_path / "all"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (prose(50, 3, 10), "too short"),
        (ASKED["own"].translate(GREEK), "another language"),
        (KNOWN["letter_two"], "shared with the known"),
        ("bal " * 300, "repeats itself"),
    ],
    ids=["short", "foreign", "copy", "repetitive"],
)
def test_no_evidence_comes_with_its_reason(text, reason):
    (finding,) = case({"q": text}).results
    assert (finding.verdict, finding.log10_lr) == ("inconclusive", 0)
    assert reason in finding.reason


def test_a_copied_passage_is_reported_and_is_not_style(plain):
    (finding,) = case({"q": f"{KNOWN['letter_one']} {ASKED['other']}"}).results
    assert finding.shared == [(0, 900)]
    assert finding.log10_lr == pytest.approx(ratios(plain)["other"], abs=0.05)


def test_messages_too_short_alone_count_when_pooled_in_any_order():
    messages = {f"m{i}": prose(50, 10 + i, 30) for i in range(20)}
    assert set(ratios(case(messages)).values()) == {0}
    pooled = ratios(case(messages, pool=True))
    assert pooled["pooled"] > 0
    assert pooled == ratios(case(dict(reversed(messages.items())), pool=True))


@pytest.mark.parametrize("method", SCORERS)
@pytest.mark.parametrize(
    "reference",
    [
        {name: text.translate(GREEK) for name, text in REFERENCE.items()},
        dict.fromkeys(REFERENCE, REFERENCE["Ann_A"]),
        {name: f"spam{name[:2]}{name[-1]} spam " * 100 for name in REFERENCE},
        {name: text[:240] for name, text in REFERENCE.items()},
        books(NAMES[:3], 1, 900),
        books(NAMES[:1], 5, 900),
    ],
    ids=["foreign", "identical", "repetitive", "very short", "three texts", "one author"],
)
def test_a_poor_reference_never_makes_a_stranger_the_same(method, reference):
    result = case({"other": ASKED["other"]}, reference=reference, method=method)
    assert result.results[0].verdict != "same"
    json.dumps(result.to_dict(), allow_nan=False)


@pytest.mark.parametrize("reference", [None, books(NAMES[:2], 1, 300)], ids=["none", "scraps"])
def test_without_a_usable_reference_there_is_no_verdict_and_the_report_says_so(reference):
    result = case(reference=reference)
    assert all(
        f.verdict == "inconclusive" and f.reason.options == [Option("reference")] for f in result.results
    )
    assert result.page().method.startswith("With no reference")
    assert bool(result.warnings) == bool(reference)


def test_trials_take_over_once_the_reference_has_enough_authors():
    unnamed = {f"text{chr(97 + i)}": text for i, text in enumerate(REFERENCE.values())}
    references = [unnamed, books(NAMES[:5], 2, 900), books(NAMES[:6], 2, 900)]
    sources = [case(reference=reference).results[0].trials.source for reference in references]
    assert sources == ["built-in", "built-in", "reference"]


def test_weights_move_from_the_prior_to_the_trials_as_those_are_worth_more():
    same = np.arange(4000) % 2 == 0
    scores = np.random.default_rng(0).normal(np.where(same, 1.5, -1.5))  # the true log ratio is 3 × score
    outcomes = TrialSet(np.c_[scores, np.ones(4000)], same, plain_folds(4000, 2))
    slopes = [
        calibrated(np.array([1.0, 0]), outcomes, worth, 2, "").weights[0] for worth in (0.1, 30, 300, 1e5)
    ]
    assert slopes == sorted(slopes)
    assert (slopes[0], slopes[-1]) == pytest.approx((1, 3), rel=0.08)


def test_the_guard_goes_by_the_best_rival_explanation_and_only_ever_weakens():
    likelihoods, odds = np.full((2, 6), 1e-12), np.full((2, 6), 0.1)
    likelihoods[0, 0] = 1
    assert Conditions(np.log(likelihoods), odds).shrink(2) == pytest.approx(2)
    likelihoods[1, 1] = 0.9  # a colleague would give nearly the same figures
    conditions = Conditions(np.log(likelihoods), odds)
    assert conditions.shrink(2) == pytest.approx(-np.log10(0.1 * 0.9))
    assert conditions.likeliest(2) == "subject"
    assert -1 <= conditions.shrink(-1) < 0 < conditions.shrink(0.01) <= 0.01


def test_the_interval_is_the_jackknifes():
    sample = np.array([0.2, 0.9, 0.4, 0.7, 0.3])
    replicates = [np.delete(sample, i).mean() for i in range(5)]
    expected = stats.t.interval(0.9, 4, sample.mean(), stats.sem(sample))
    assert interval(sample.mean(), replicates, 2) == pytest.approx(expected, abs=1e-3)


def test_where_chooses_among_the_reference():
    chosen = case(where="author=" + ",".join(NAMES[:7]))
    assert ratios(chosen) == ratios(case(reference=books(NAMES[:7], 2, 900)))


@pytest.mark.parametrize("options", [{"prior": 1}, {"prior": float("nan")}, {"method": "x"}, {"model": "m"}])
def test_bad_options_are_refused(options):
    with pytest.raises(InputError, match=next(iter(options))):
        case(**options)


def test_passages_are_weakened_with_the_whole():
    foreign = {name: text.translate(GREEK) for name, text in REFERENCE.items()}
    (finding,) = case({"other": ASKED["other"]}, reference=foreign).results
    assert "unlike the reference" in finding.reason
    assert max(passage.log10_lr for passage in finding.passages) < 0.5


def test_copies_in_a_large_reference_share_a_bounded_number_of_fits():
    texts = [Text.of(prose(number, 0, 60), f"{number:03}") for number in range(100)]
    with running(warnings=[]):
        groups = by_works_to_drop(texts, texts)
        alone = by_works_to_drop(texts[7:8], texts)
    assert len(groups) == 40
    assert all(f"{number:03}" in works for works, numbers in groups.items() for number in numbers)
    assert alone == {frozenset({"007", "047", "087"}): [0]}

import random
import re

import pytest
from made_up_authors import books, prose

import stylome
from stylome.report.wording import chance, distinct, pointing_to, times
from stylome.scoring.verdicts import strength_of, verdict_of


def test_rounding_never_contradicts_a_verdict_or_a_strength():
    numbers = random.Random(0)
    for _ in range(2_000):
        log10_lr = numbers.choice([0.30103, 1, 2, 3]) + numbers.uniform(-0.01, 0.01)
        shown = float(times(-log10_lr).replace(",", ""))
        assert (shown >= 10) == (verdict_of(log10_lr) == "same")
        assert (
            strength_of(log10_lr)
            == {0: "no", 1: "weak", 2: "moderate", 3: "moderately strong", 4: "strong"}[
                sum(shown >= limit for limit in (2, 10, 100, 1_000))
            ]
        )
    assert list(map(chance, [0.7996, 0.8, 0.9996, 1.0, 0.0004])) == ["79%", "80%", ">99%", ">99%", "<1%"]


@pytest.mark.parametrize(
    ("found", "sentence"),
    [
        ({"Ann": 3}, "The style points to Ann for all 3 texts."),
        ({"Bo": 1, "Ann": 2}, "The style points to Ann for 2 of the 3 texts and to Bo for 1."),
        ({"Bo": 1}, "The style points to Bo for 1 of the 3 texts. It is inconclusive for 2."),
    ],
)
def test_several_texts_name_whom_they_point_to(found, sentence):
    assert pointing_to(found, 3) == sentence


@pytest.mark.parametrize("seed", range(5))
def test_long_names_stay_distinct(seed):
    choose = random.Random(seed).choice
    names = list({"x" * 30 + "".join(choose("ab") + "-" * 19 for _ in range(4)) + "y" * 30 for _ in range(9)})
    labels = distinct([*names, "short", names[0]])
    assert len(set(labels)) == len(names) + 1 and labels[-2:] == ["short", labels[0]]
    assert max(map(len, labels)) <= 48


def test_many_answers_begin_with_a_summary_in_which_each_figure_has_its_name():
    texts = {f"text {number}": prose(number % 4, 9 + number, 120) for number in range(26)}
    result = stylome.attribute(texts, candidates=books(words=500))
    overview, (first, second, *_) = result.page().summary[0], result.results[0].ranking
    assert overview.rows[0][3:5] == [f"{name} ({chance(own)})" for name, own in (first, second)]
    assert "first 25 texts only" in overview.note
    headings = re.findall("<h2[^>]*>(.*?)</h2>", result.to_bytes(".html").decode())
    assert headings[:4] == ["What to do next", "Summary", "How far to trust it", "The evidence"]


def test_a_font_that_matplotlib_has_not_listed_is_found(monkeypatch):
    from matplotlib.font_manager import fontManager

    from stylome.report.figures import fonts

    if fonts._family_with("漢") is None:
        pytest.skip("No Chinese font is installed.")
    monkeypatch.setattr(
        fontManager, "ttflist", [own for own in fontManager.ttflist if "mpl-data" in own.fname]
    )
    fonts._families.cache_clear()
    assert fonts._family_with.__wrapped__("漢")

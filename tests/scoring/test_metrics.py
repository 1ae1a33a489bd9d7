import numpy as np
import pytest
from sklearn import metrics as sk
from sklearn.isotonic import IsotonicRegression

from stylome.scoring import metrics
from stylome.scoring.verdicts import pan_answers, strength_of, verdict_of


@pytest.mark.parametrize("seed", range(10))
def test_curves_and_costs_equal_scikit_learns_with_ties_and_weights(seed):
    rng = np.random.default_rng(seed)
    same = rng.random(80) < 0.3
    scores, weights = np.round(rng.normal(same, 1), 1), rng.random(80)
    assert metrics.auc(scores, same, weights) == pytest.approx(
        sk.roc_auc_score(same, scores, sample_weight=weights)
    )
    false, true, _ = sk.roc_curve(same, scores, drop_intermediate=False)
    assert np.allclose(metrics.roc_points(scores, same), (false, true))
    balanced = weights / np.where(same, weights[same].sum(), weights[~same].sum())
    chances = pan_answers(scores, band=0)
    best = IsotonicRegression().fit_transform(scores, same, sample_weight=balanced)
    for ours, theirs in ((metrics.cllr, chances), (metrics.min_cllr, best)):
        expected = sk.log_loss(same, theirs, sample_weight=balanced) / np.log(2)
        assert ours(scores, same, weights) == pytest.approx(expected)
    assert metrics.brier(chances, same) == pytest.approx(sk.brier_score_loss(same, chances))


def test_unanswered_trials_by_hand():
    answers, same = [0.9, 0.8, 0.5, 0.2, 0.1], [True, False, True, False, True]
    assert metrics.c_at_1(answers, same) == pytest.approx((2 + 2 / 5) / 5)
    assert metrics.f05u(answers, same) == pytest.approx(1.25 / (1.25 + 0.5 + 1))
    assert metrics.f1(answers, same) == 0.5


def test_equal_error_rate_by_hand():
    assert metrics.equal_error_rate([1, 2, 3, 5, 4, 6, 7, 8], [0, 0, 0, 0, 1, 1, 1, 1]) == 0.25
    assert metrics.equal_error_rate([1, 1], [0, 1]) == 0.5


@pytest.mark.parametrize("measure", [metrics.auc, metrics.equal_error_rate, metrics.cllr, metrics.min_cllr])
def test_one_kind_of_trial_gives_nan(measure):
    assert np.isnan(measure([0.1, 0.7], [True, True]))
    assert np.isnan(measure([], []))


def test_macro_f1_leaves_out_none_and_idle_candidates():
    true, predicted = ["a", "a", "b", None, None], ["a", "c", "b", "b", None]
    expected = sk.f1_score(
        list(map(str, true)), list(map(str, predicted)), labels=["a", "b"], average="macro"
    )
    assert metrics.macro_f1(predicted, true) == pytest.approx(expected)


def test_clustering_measures_by_hand():
    assert metrics.bcubed([1, 1, 1, 2], "aabb") == pytest.approx((2 / 3, 3 / 4, 12 / 17))
    assert metrics.average_precision([True, False, True], 3) == pytest.approx((1 + 2 / 3) / 3)


def test_repeating_trials_within_groups_does_not_narrow_an_interval():
    values = np.random.default_rng(0).normal(size=100)
    once = metrics.bootstrap_intervals(lambda at: {"mean": values[at].mean()}, range(100))["mean"]
    often = metrics.bootstrap_intervals(lambda at: {"mean": values[at // 5].mean()}, np.arange(500) // 5)
    assert often["mean"] == pytest.approx(once)
    assert once[1] - once[0] == pytest.approx(2 * 1.96 * values.std() / 10, rel=0.15)


def test_answers_are_withheld_only_near_even_odds():
    assert pan_answers([-1, 0.01, np.log10(3), 400]) == pytest.approx([1 / 11, 0.5, 0.75, 1])


@pytest.mark.parametrize("judge", [verdict_of, strength_of, pan_answers])
@pytest.mark.parametrize("number", [np.nan, np.inf, -np.inf])
def test_a_number_that_is_not_finite_decides_nothing(judge, number):
    with pytest.raises(FloatingPointError):
        judge(number)

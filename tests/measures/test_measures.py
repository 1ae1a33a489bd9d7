import pickle
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import stats
from scipy.spatial import distance

from stylome.errors import InputError
from stylome.measures.nearest import nearest_rows
from stylome.measures.pairs import FittedMeasure, all_pairs, condensed_pairs
from stylome.measures.table import MEASURES
from stylome.runtime.context import running

each_measure = pytest.mark.parametrize("measure", MEASURES)
ABOVE_ZERO_FOR_COPIES = ("kendall-a", "cross-entropy")


def tied_frequencies(texts, features, seed=0):
    return np.random.default_rng(seed).poisson(np.linspace(12, 0.5, features), (texts, features)) / 7


def across(known, others, measure):
    return FittedMeasure.of(measure, known).between(others, known)


def pair_counts(a, b):
    signs = [np.sign(a[i] - a[j]) * np.sign(b[i] - b[j]) for i, j in combinations(range(len(a)), 2)]
    return signs.count(1), signs.count(-1), len(signs)


def gamma(a, b):
    concordant, discordant, _ = pair_counts(a, b)
    return 1 - (concordant - discordant) / (concordant + discordant)


def tau_a(a, b):
    concordant, discordant, pairs = pair_counts(a, b)
    return 1 - (concordant - discordant) / pairs


def smoothed(x):
    shares = x / x.sum(1, keepdims=True)
    return 0.99 * shares + 0.01 * shares.mean(0)


def z(x):
    return stats.zscore(x, ddof=1)


def kl(p, q):
    return (stats.entropy(p, q) + stats.entropy(q, p)) / 2


EXPECTED = {
    "euclidean": distance.pdist,
    "pearson": lambda x: distance.pdist(x, "correlation"),
    "spearman": lambda x: distance.pdist(x, lambda a, b: 1 - stats.spearmanr(a, b)[0]),
    "footrule": lambda x: 3 * distance.pdist(stats.rankdata(x, axis=1), "cityblock") / (x.shape[1] ** 2 - 1),
    "gamma": lambda x: distance.pdist(x, gamma),
    "kendall-a": lambda x: distance.pdist(x, tau_a),
    "kendall-b": lambda x: distance.pdist(x, lambda a, b: 1 - stats.kendalltau(a, b)[0]),
    "kl": lambda x: distance.pdist(smoothed(x), kl),
    "cross-entropy": lambda x: distance.pdist(
        smoothed(x), lambda p, q: kl(p, q) + (stats.entropy(p) + stats.entropy(q)) / 2
    ),
    "cosine": lambda x: distance.pdist(x, "cosine"),
    "extended-jaccard": lambda x: distance.pdist(x, lambda a, b: 1 - a @ b / (a @ a + b @ b - a @ b)),
    "manhattan": lambda x: distance.pdist(x, "cityblock"),
    "canberra": lambda x: distance.pdist(x, lambda a, b: distance.canberra(a, b) / np.mean(a + b > 0)),
    "minmax": lambda x: distance.pdist(x, lambda a, b: 1 - np.minimum(a, b).sum() / np.maximum(a, b).sum()),
    "burrows": lambda x: distance.pdist(z(x), "cityblock") / x.shape[1],
    "argamon": lambda x: distance.pdist(z(x)) / x.shape[1],
    "eder": lambda x: distance.pdist(z(x), "cityblock", w=1 - (np.arange(x.shape[1]) - 1) / x.shape[1]),
    "eder-simple": lambda x: distance.pdist(np.sqrt(x), "cityblock"),
    "cosine-delta": lambda x: distance.pdist(z(x), "cosine"),
    "entropy": lambda x: distance.pdist(np.log(x + 2) / stats.entropy(x + 1), "cityblock"),
}


@each_measure
@pytest.mark.parametrize("features", [20, 21])
def test_matches_its_formula_with_ties(measure, features):
    assert measure in EXPECTED, "Add an independent formula for it to EXPECTED."
    x = tied_frequencies(9, features)
    np.testing.assert_allclose(condensed_pairs(x, measure), EXPECTED[measure](x), atol=1e-12)


@pytest.mark.parametrize("features", [2, 3, 64, 200, 1001, 2000, 2001])
def test_tau_b_matches_scipy_by_bits_and_by_tree(features):
    x = np.vstack([tied_frequencies(3, features), np.random.default_rng(1).random((2, features))])
    expected = EXPECTED["kendall-b"](x)
    np.testing.assert_allclose(condensed_pairs(x, "kendall-b"), expected, atol=1e-12)
    np.testing.assert_allclose(across(x, x, "kendall-b"), distance.squareform(expected), atol=1e-12)


@each_measure
def test_all_forms_agree_over_several_blocks_and_any_jobs(measure):
    x = tied_frequencies(300, 12)
    with running(jobs=1):
        square = all_pairs(x, measure)
    with running(jobs=3):
        np.testing.assert_array_equal(distance.squareform(square), condensed_pairs(x, measure))
        rows, distances = nearest_rows(x, measure, 4)
    apart = ~np.eye(len(x), dtype=bool)
    np.testing.assert_allclose(across(x, x, measure)[apart], square[apart], atol=1e-12)
    others = np.where(apart, square, np.inf)
    np.testing.assert_allclose(distances, np.sort(others)[:, :4], atol=1e-12)
    np.testing.assert_allclose(distances, np.take_along_axis(others, rows, 1), atol=1e-12)


@pytest.mark.parametrize("count", [3, 600])
def test_the_nearest_are_scipys_over_many_tiles_and_the_earlier_wins_a_tie(count):
    x = np.random.default_rng(0).integers(1, 9, (2100, 3)).astype(float)
    others = distance.cdist(x, x, "cityblock") + np.diag(np.full(len(x), np.inf))
    expected = np.argsort(others, axis=1, kind="stable")[:, :count]
    np.testing.assert_array_equal(nearest_rows(x, "manhattan", count).rows, expected)


def test_single_precision_loses_no_neighbour_among_copies_and_near_copies():
    random = np.random.default_rng(0)
    x = random.random((2100, 8))
    x[100:120], x[200:220] = x[0], x[1] + 1e-4 * random.random((20, 8))
    others = distance.cdist(x, x, "cosine").round(14) + np.diag(np.full(len(x), np.inf))
    rows, distances = nearest_rows(x, "cosine", 3)
    np.testing.assert_allclose(distances, np.sort(others)[:, :3], rtol=0, atol=1e-13)
    np.testing.assert_allclose(distances, np.take_along_axis(others, rows, 1), rtol=0, atol=1e-13)
    assert rows[110].tolist() == [0, 100, 101]


@each_measure
def test_nothing_is_learnt_from_the_second_set(measure):
    known, others = tied_frequencies(6, 15), 5 * tied_frequencies(4, 15, seed=1)
    np.testing.assert_allclose(across(known, others, measure)[:1], across(known, others[:1], measure))


@each_measure
def test_a_fitted_measure_can_go_to_another_process(measure):
    x = tied_frequencies(5, 8)
    sent = pickle.loads(pickle.dumps(FittedMeasure.of(measure, x)))
    np.testing.assert_array_equal(sent.between(x, x), across(x, x, measure))


@given(arrays(float, array_shapes(min_dims=2, max_dims=2, max_side=4), elements=st.sampled_from([0, 0.1, 3])))
def test_degenerate_tables_give_distances_and_copies_lie_at_zero(x):
    for measure in MEASURES:
        with np.errstate(all="raise"):
            square, outside = all_pairs(np.vstack([x, x[:1]]), measure), across(x, x + 1, measure)
        assert np.isfinite(square).all() and (square >= 0).all(), measure
        assert np.isfinite(outside).all() and (outside >= 0).all(), measure
        assert square[0, -1] == 0 or measure in ABOVE_ZERO_FOR_COPIES, measure


@pytest.mark.parametrize("features", [10, 2001])
def test_a_text_that_ties_everything_is_unrelated_to_the_others(features):
    x = np.vstack([tied_frequencies(1, features), np.zeros((2, features))])
    assert condensed_pairs(x, "gamma").tolist() == condensed_pairs(x, "kendall-b").tolist() == [1, 1, 0]


def test_a_constant_column_adds_nothing_to_delta():
    x = tied_frequencies(7, 5)
    padded = np.column_stack([x, np.full(7, 0.1)])
    np.testing.assert_allclose(all_pairs(padded, "cosine-delta"), all_pairs(x, "cosine-delta"))


def test_a_misspelt_measure_is_refused_with_a_hint():
    with pytest.raises(InputError, match="Did you mean 'burrows'"):
        all_pairs(np.eye(2), "burows")

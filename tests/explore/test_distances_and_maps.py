import numpy as np
import pytest
from made_up_authors import books
from scipy.spatial.distance import pdist, squareform
from scipy.stats import zscore
from sklearn.decomposition import PCA

import stylome
from stylome import Corpus, InputError
from stylome.explore.maps import TITLES, classical_scaling, principal_components
from stylome.explore.neighbours import network_edges

BOOKS = Corpus(books())


def test_nearest_lists_the_smallest_distances_of_each_row():
    full = stylome.distances(BOOKS).to_frame().set_index("document")
    edges = stylome.distances(BOOKS, nearest=2).to_frame()
    for name, own in edges.groupby("source"):
        expected = full[name].drop(name).nsmallest(2)
        assert own.target.tolist() == expected.index.tolist()
        np.testing.assert_allclose(own.distance, expected)


def test_network_weights_sum_both_directions_over_all_counts():
    points = np.array([[0.0, 0], [1, 9], [3, 0]])
    # By one feature 0→1, 1→0 and 2→1; by two, 0→2, 1→0 and 2→0.
    edges = network_edges(points, [1, 2], "manhattan", 1).tolist()
    assert edges == [[0, 1, 3], [0, 2, 2], [1, 0, 3], [1, 2, 1], [2, 0, 2], [2, 1, 1]]


def test_z_scores_of_two_texts_come_with_a_warning():
    assert any("too few" in warning for warning in stylome.distances(Corpus(books(["Ann"], 2))).warnings)


@pytest.mark.parametrize("top", [5, 40])
def test_pca_matches_scikit_learn(top):
    scaled = zscore(stylome.features(BOOKS, top=top).frequencies, ddof=1)
    expected, found = PCA(2).fit(scaled), stylome.map(BOOKS, method="pca", top=top)
    np.testing.assert_allclose(found.explained, expected.explained_variance_ratio_)
    np.testing.assert_allclose(found.loadings.T, expected.components_, atol=1e-10)
    np.testing.assert_allclose(found.coordinates, expected.transform(scaled), atol=1e-10)


@pytest.mark.parametrize("texts", [10, 1001])
def test_mds_recovers_points_on_a_plane(texts):
    distances = pdist(np.random.default_rng(0).random((texts, 2)))
    plane = classical_scaling(squareform(distances))
    np.testing.assert_allclose(pdist(plane.coordinates), distances, atol=1e-9)
    assert plane.fidelity == pytest.approx(1)


def test_one_feature_gives_one_axis():
    plane = principal_components(np.array([[1.0], [2], [6]]))
    np.testing.assert_allclose(plane.coordinates, [[-2, 0], [-1, 0], [3, 0]])


@pytest.mark.parametrize("method", TITLES)
def test_every_map_puts_a_text_nearest_to_its_author_and_copes_with_copies(method):
    apart = squareform(pdist(stylome.map(BOOKS, method=method).coordinates)) + np.diag(np.full(9, np.inf))
    assert (apart.argmin(1) // 3).tolist() == [0, 0, 0, 1, 1, 1, 2, 2, 2]
    assert np.isfinite(stylome.map(Corpus(["a b b"] * 3), method=method).coordinates).all()


def test_a_measure_is_never_ignored():
    with pytest.raises(InputError, match="takes no measure="):
        stylome.map(BOOKS, method="pca", measure="burrows")

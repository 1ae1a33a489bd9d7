import numpy as np
import pytest
from made_up_authors import books, prose
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score, silhouette_score

import stylome
from stylome.explore.groups import Grouping
from stylome.explore.silhouette import silhouettes
from stylome.explore.trees import single_tree
from stylome.style import distances as style_distances

pytestmark = pytest.mark.filterwarnings("error", "ignore::stylome.errors.StylomeWarning")


@pytest.mark.parametrize("method", ["ward", "average", "single"])
def test_silhouettes_are_scikit_learns(method):
    distances = pdist(np.random.default_rng(0).normal(size=(30, 3)))
    merges, counts = linkage(distances, method), np.arange(2, 20)
    expected = [
        silhouette_score(squareform(distances), fcluster(merges, count, "maxclust"), metric="precomputed")
        for count in counts
    ]
    assert silhouettes(distances, merges, counts) == pytest.approx(expected)


@pytest.mark.parametrize(("most_words", "features"), [(600_000, "style views"), (1_000, "words")])
def test_either_default_finds_the_authors_and_their_number(monkeypatch, most_words, features):
    monkeypatch.setattr(style_distances, "MOST_WORDS", most_words)
    tree = stylome.cluster(stylome.Corpus(books(("Ann", "Bob", "Cy", "Di"))), clusters="auto")
    assert tree.settings["features"] == features
    assert adjusted_rand_score(np.repeat(range(4), 3), tree.clusters) == 1


@pytest.mark.parametrize("text", ["the cat", prose(0)], ids=["tiny", "long"])
@pytest.mark.parametrize("copies", [2, 3, 9])
def test_copies_are_one_cluster(text, copies):
    tree = stylome.cluster(stylome.Corpus([text] * copies), clusters="auto")
    assert set(tree.clusters) == {1} and not tree.linkage[:, 2].any()


@pytest.mark.parametrize("texts", [["x", "y"], ["a b", "c d", "a d"], [prose(i, 0, 20) for i in range(3)]])
def test_tiny_texts_that_differ_are_apart(texts):
    heights = stylome.cluster(stylome.Corpus(texts)).linkage[:, 2]
    assert np.isfinite(heights).all() and heights.all()


@pytest.mark.parametrize("most_words", [600_000, 1_000])
def test_the_bootstrap_tests_the_tree_that_is_shown(monkeypatch, most_words):
    monkeypatch.setattr(style_distances, "MOST_WORDS", most_words)
    corpus = stylome.Corpus(books(("Ann", "Bob", "Cy"), 2, 800))
    plain, tested = stylome.cluster(corpus), stylome.cluster(corpus, bootstrap=20)
    assert (plain.linkage == tested.linkage).all() and plain.method == tested.method
    assert min(tested.support.of_groups.values()) > 0.8


def test_a_consensus_of_resamples_takes_the_style_views_and_an_embedding():
    corpus = stylome.Corpus(books(("Ann", "Bob", "Cy"), 2, 500))
    tree = stylome.cluster(
        corpus,
        bootstrap=20,
        consensus=0.5,
        embedding=lambda texts: np.array([[text.count(letter) for letter in "aeiou"] for text in texts]),
    )
    assert tree.settings["features"] == "style views" and all(tree.whole_groups.values())


def whitened(pieces, owners):
    gram = (pieces @ pieces.T).astype(np.float32)
    return style_distances.WhitenedTexts.from_gram(gram, owners, np.eye(owners[-1] + 1, dtype=bool))


@pytest.mark.parametrize("seed", range(3))
def test_a_piece_s_influence_is_what_fitting_without_it_changes(seed):
    owners = np.repeat(range(4), [3, 1, 5, 2])
    pieces = np.random.default_rng(seed).normal(size=(len(owners), 30)) / 30**0.5

    def by_least_squares(kept):
        members = np.eye(4)[owners[kept]]
        covariance = pieces[kept] @ pieces[kept].T + 0.1 * np.eye(len(members))
        return np.linalg.inv(members.T @ np.linalg.solve(covariance, members))

    texts, everything = whitened(pieces, owners), np.arange(len(owners))
    for piece in np.flatnonzero(owners != 1):
        change = by_least_squares(everything != piece) - by_least_squares(everything)
        weights = texts.weights[piece]
        assert np.outer(weights, weights) / texts.precisions[piece] == pytest.approx(change, abs=1e-4)


@pytest.mark.parametrize("sizes", [[1] * 12, [2] * 12, [8] * 12, [1] * 10 + [15] * 2])
def test_random_texts_get_low_support_however_few_their_pieces(sizes):
    random, owners = np.random.default_rng(0), np.repeat(range(12), sizes)
    texts = whitened(random.normal(size=(len(owners), 400)) / 20, owners)
    resamples = [linkage(texts.resampled(random), "ward") for _ in range(40)]
    tree = single_tree((), Grouping("author", ()), linkage(texts.distances(), "ward"), "", resamples)
    assert tree.support.of_merges[:-1].mean() < 0.35

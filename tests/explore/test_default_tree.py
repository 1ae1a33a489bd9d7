import numpy as np
import pytest
from made_up_authors import books, prose
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import adjusted_rand_score, silhouette_score

import stylome
from stylome.explore.silhouette import silhouettes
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

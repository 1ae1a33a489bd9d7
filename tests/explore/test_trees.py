import re
from collections import Counter

import numpy as np
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up_authors import books, prose
from scipy.cluster import hierarchy
from scipy.spatial.distance import pdist

import stylome
from stylome import Corpus, InputError
from stylome.corpus.document import Document, InMemory
from stylome.explore.groups import Grouping
from stylome.explore.linkage import LINKAGES, cut_tree, link
from stylome.explore.trees import consensus_tree, single_tree
from stylome.report.outline import drawing, newick, outline

BOOKS = Corpus(books())


def leaves(names):
    documents = tuple(Document(name, None, name, InMemory("", name)) for name in names)
    return documents, Grouping.of(documents)


def branches(merges):
    return [frozenset(node.pre_order()) for node in hierarchy.to_tree(merges, rd=True)[1][len(merges) + 1 :]]


@pytest.mark.parametrize("linkage", LINKAGES)
def test_authors_get_a_cluster_each(linkage):
    tree = stylome.cluster(BOOKS, linkage=linkage, clusters=3)
    assert tree.whole_groups == {"Ann": True, "Bob": True, "Cy": True}
    assert tree.to_frame().cluster.tolist() == [1, 1, 1, 2, 2, 2, 3, 3, 3]
    assert tree.to_frame().groupby("author").cluster.nunique().tolist() == [1, 1, 1]


def test_the_measure_and_the_linkage_are_honoured():
    expected = hierarchy.linkage(pdist(stylome.features(BOOKS, top=30).frequencies, "cityblock"), "average")
    found = stylome.cluster(BOOKS, top=30, measure="manhattan", linkage="average").to_dict()
    np.testing.assert_allclose(found["linkage"], expected)


def test_an_unknown_text_splits_no_author_and_a_misnamed_one_does():
    assert all(stylome.cluster(Corpus({**books(), "Unknown_X": prose(0, 9)})).whole_groups.values())
    assert not stylome.cluster(Corpus({**books(), "Bob_X": prose(0, 9)})).whole_groups["Bob"]


def test_support_is_high_for_authors_and_low_for_chance_whatever_the_jobs():
    corpus = Corpus(books(works=5, words=600))
    tree, again = (stylome.cluster(corpus, bootstrap=50, jobs=jobs) for jobs in (1, 3))
    assert tree.to_dict() == again.to_dict()
    assert tree.support.of_all_groups > 0.9
    assert tree.support.of_merges[tree.linkage[:, 3] < 5].mean() < 0.6


@given(st.integers(0, 1000), st.integers(2, 9), st.sampled_from([0.5, 0.75, 1]))
def test_a_consensus_has_exactly_the_branches_with_enough_votes(seed, texts, strength):
    random = np.random.default_rng(seed)
    points = random.random((texts, 2))
    trees = [link(pdist(points + random.normal(0, 0.1, points.shape)), "average") for _ in range(4)]
    votes = Counter(branch for tree in trees for branch in branches(tree))
    tree = consensus_tree(*leaves(map(str, range(texts))), trees, "", strength)
    found = zip(branches(tree.linkage), tree.support.of_merges, tree.forks, strict=True)
    assert {branch: share for branch, share, fork in found if fork} == {
        branch: count / 4 for branch, count in votes.items() if count > 2 and count / 4 >= strength
    }
    assert newick(tree).count("(") == tree.forks.sum()


@pytest.mark.parametrize("clusters", [1, 2, 3, 5])
def test_a_cut_gives_as_many_clusters_as_asked_even_among_ties(clusters):
    assert set(cut_tree(link(np.ones(10), "complete"), clusters)) == set(range(1, clusters + 1))


@given(st.lists(st.text(min_size=1, max_size=6), min_size=2, max_size=5))
def test_any_name_survives_newick(names):
    merges = link(pdist(np.arange(len(names))[:, None] ** 2), "single")
    text = newick(single_tree(*leaves(names), merges, ""))
    tokens = re.findall(r"'(?:[^']|'')*'|[(),;]|:[0-9.e+-]+|[^\s()\[\]':;,_]+", text)
    assert "".join(tokens) == text
    labels = [token for token in tokens if token[0] not in "(),;:"]
    assert sorted(t[1:-1].replace("''", "'") if t[0] == "'" else t for t in labels) == sorted(names)


def test_newick_and_the_terminal_show_a_small_tree():
    tree = single_tree(*leaves("abc"), link(np.array([1.0, 4, 4]), "single"), "")
    assert newick(tree) == "(c:4,(a:1,b:1):3);"
    lines = [re.sub("─+", "─", art) + label for art, label, _ in drawing(outline(tree)).lines]
    assert [" ".join(line.split()) for line in lines] == ["┌─ c", "└─┬─ a", "└─ b"]


def test_a_large_deep_tree_is_folded_for_pictures_and_whole_in_files():
    merges = link(pdist(np.arange(1500)[:, None] ** 2), "single")
    tree = single_tree(*leaves(f"t{i}" for i in range(1500)), merges, "")
    rows = outline(tree).rows
    assert len(rows) == 60
    assert rows[-1].label.startswith("1,441 texts")
    assert newick(tree).count("t") == 1500


def test_a_column_groups_the_texts():
    frame = pandas.DataFrame({"text": list(books().values()), "Era": ["old"] * 3 + ["new"] * 3 + ["mid"] * 3})
    assert stylome.cluster(frame, colour="era").whole_groups == {"old": True, "new": True, "mid": True}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"clusters": 10}, "from 1 to 9"),
        ({"clusters": "many"}, "whole number"),
        ({"linkage": "wart"}, "Did you mean 'ward'"),
        ({"top": "100:50:10"}, "rising range"),
        ({"top": "1000:3000:1000"}, "at least 3 trees"),
        ({"top": "10:50:10", "clusters": 2}, "no heights"),
        ({"colour": "genre"}, "Unknown column"),
    ],
)
def test_impossible_options_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        stylome.cluster(BOOKS, **options)


def test_too_few_and_too_many_texts_are_refused():
    with pytest.raises(InputError, match="at least 2 texts"):
        stylome.cluster(Corpus(["alone"]))
    with pytest.raises(InputError, match="nearest=5"):
        stylome.cluster(Corpus(leaves(map(str, range(20_001)))[0]))

"""Dinu and Popescu's trees, and the numbers of R's stylo."""

import numpy as np
import pandas
import pytest

import stylome

STYLO_MEASURES = (
    "delta argamon eder simple wurzburg cosine manhattan euclidean canberra minmax entropy".split()
)


def ordinal_tree(corpora, measure):
    return stylome.cluster(
        corpora / "ordinal-books", features="mosteller-wallace", measure=measure, linkage="complete"
    )


@pytest.mark.parametrize("measure", ["kendall-b", "kendall-a", "spearman", "gamma"])
def test_ordinal_measures_put_each_author_in_one_branch(corpora, measure):
    groups = ordinal_tree(corpora, measure).whole_groups
    assert len(groups) == 11
    assert all(groups.values())


@pytest.mark.parametrize("measure", ["euclidean", "pearson"])
def test_plain_frequencies_split_melville(corpora, measure):
    assert not ordinal_tree(corpora, measure).whole_groups["Melville"]


def test_the_red_chamber_parts_after_chapter_80_by_default(corpora):
    clusters = stylome.cluster(corpora / "red-chamber", clusters=2).clusters
    assert (clusters[:80] == clusters[0]).sum() + (clusters[80:] != clusters[0]).sum() >= 115


@pytest.fixture(scope="module", params=["stylo's table", "the texts"])
def table(request, stylo_reference, tmp_path_factory):
    if request.param == "stylo's table":
        return stylo_reference / "table_with_frequencies.txt"
    path = tmp_path_factory.mktemp("stylo") / "table.txt"
    stylome.features(request.getfixturevalue("corpora") / "british-fiction", tokens="stylo").save(path)
    return path


@pytest.mark.parametrize("measure", STYLO_MEASURES)
def test_distances_match_stylo(stylo_reference, table, measure):
    expected = pandas.read_csv(stylo_reference / f"dist_{measure}.csv", index_col=0)
    found = stylome.distances(table=table, measure=measure).to_dict()
    assert found["documents"] == expected.index.tolist()
    np.testing.assert_allclose(found["distances"], expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize(("linkage", "in_r"), [("ward-d", "ward.D"), ("ward", "ward.D2")])
def test_merges_match_r(stylo_reference, table, linkage, in_r):
    expected = pandas.read_csv(stylo_reference / f"hclust_delta_{in_r}.csv")
    merges = stylome.cluster(table=table, measure="delta", linkage=linkage).linkage
    pairs = expected[["a", "b"]].to_numpy()
    np.testing.assert_array_equal(merges[:, :2], np.sort(np.where(pairs < 0, -pairs - 1, pairs + len(pairs))))
    np.testing.assert_allclose(merges[:, 2], expected.height, rtol=0, atol=1e-9)


def test_edges_match_stylo(stylo_reference, table):
    ours = stylome.distances(table=table, measure="delta", network=True).to_bytes(".csv").decode()
    assert ours.splitlines() == (stylo_reference / "delta_EDGES.csv").read_text().splitlines()


def test_stylo_s_word_list_gives_its_table_in_its_layout(corpora, stylo_reference):
    words = f"@{stylo_reference / 'wordlist.txt'}"
    ours = stylome.features(corpora / "british-fiction", tokens="stylo", features=words).to_bytes(".txt")
    theirs = (stylo_reference / "table_with_frequencies.txt").read_text().splitlines()
    header, *rows = ours.decode().splitlines()
    assert header == theirs[0]
    assert [row.split()[0] for row in rows] == [row.split()[0] for row in theirs[1:]]

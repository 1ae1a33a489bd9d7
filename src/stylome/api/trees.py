"""`cluster`."""

from dataclasses import replace
from functools import partial

from stylome.api.call import Call, analysis
from stylome.api.counting import (
    checked_measure,
    counts_within,
    described,
    feature_counts,
    table_of,
)
from stylome.api.options import COUNTING
from stylome.api.tree_defaults import LONG_TEXTS_TOP, left_open, short_text_distances
from stylome.arrays import Floats
from stylome.corpus.reader import CorpusLike
from stylome.errors import InputError, check_choice, check_range
from stylome.explore.groups import Grouping
from stylome.explore.linkage import LINKAGES, MOST_TEXTS, cut_tree, link, link_resamples, link_vectors
from stylome.explore.silhouette import best_count
from stylome.explore.trees import Tree, consensus_tree, single_tree
from stylome.measures.pairs import condensed_pairs
from stylome.runtime.context import warn
from stylome.runtime.executor import parallel_map
from stylome.vectors.choice import DEFAULT_TOP

_MAJORITY = 0.5
_FEWEST_FOR_CONSENSUS = 3
_MOST_RESAMPLES = 10_000
_TOO_MANY = "For each text's nearest neighbours, use `stylome distances --nearest 5`."


@analysis(COUNTING)
def cluster(
    call: Call,
    corpus: CorpusLike | None = None,
    *,
    top: int | str | None = None,
    measure: str | None = None,
    linkage: str = "ward",
    clusters: int | str | None = None,
    bootstrap: int | None = None,
    consensus: float | None = None,
    colour: str | None = None,
) -> Tree:
    """A tree of the texts, cut into `clusters` groups if that is given (a number, or `auto`).

    `bootstrap` resamples blocks of the texts so many times, for the support of each branch. A range of `top`
    gives the consensus of its trees, and `consensus` is the share of the trees that a branch needs.
    """
    counts = feature_counts(top)
    by_consensus = len(counts) > 1 or consensus is not None
    _check_clusters(clusters, by_consensus)
    check_choice("--linkage", linkage, LINKAGES)
    check_range("bootstrap", bootstrap, 0, _MOST_RESAMPLES)
    check_range("consensus", consensus, _MAJORITY, 1)
    ours = left_open(call)
    usual_top = LONG_TEXTS_TOP if ours else DEFAULT_TOP
    table = table_of(call, counts, fewest=2, most=MOST_TEXTS, instead=_TOO_MANY, usual_top=usual_top)
    about = table.documents, Grouping.of(table.documents, colour)
    if ours and (found := short_text_distances(call, table)):
        distances, compared = found
        tree = single_tree(*about, link(distances, linkage), f"{compared}, with {linkage} linkage")
        return _cut(tree, distances, clusters)
    measure, title = checked_measure(call, table)
    counts = counts_within(counts, table)
    method = f"{title} on {described(table, counts)}, with {linkage} linkage"
    resamples = None
    if bootstrap and table.blocks:
        resamples = link_resamples(table.blocks, counts, measure, linkage, bootstrap, call.seed)
    if by_consensus:
        _check_voters(bootstrap or len(counts), len(table.features))
        call.settle(consensus=consensus or _MAJORITY)
        by_count = partial(link_vectors, table.frequencies, measure, linkage)
        trees = resamples or parallel_map(by_count, counts, "Building trees")
        tree = consensus_tree(*about, trees, method, consensus or _MAJORITY)
        return replace(tree, resampled=bool(bootstrap))
    distances = condensed_pairs(table.frequencies, measure)
    tree = single_tree(*about, link(distances, linkage), method, resamples or ())
    return _cut(replace(tree, resampled=bool(bootstrap)), distances, clusters)


def _cut(tree: Tree, distances: Floats, wanted: int | str | None) -> Tree:
    if wanted is None:
        return tree
    if wanted == "auto":
        warn(
            "The number of clusters is an estimate, and 1 only for copies. Genre and topic make clusters "
            "too, above all where each author has many texts."
        )
        wanted = best_count(distances, tree.linkage)
    return replace(tree, clusters=cut_tree(tree.linkage, int(wanted)))


def _check_clusters(clusters: int | str | None, by_consensus: bool) -> None:
    if clusters is None:
        return
    if clusters != "auto" and not (str(clusters).isdecimal() and int(clusters)):
        raise InputError(f"--clusters is '{clusters}'. Give a whole number above 0, or auto.")
    if by_consensus:
        raise InputError(
            "A consensus tree has no heights to cut at. For --clusters, give one number as --top."
        )


def _check_voters(trees: int, features: int) -> None:
    if trees < _FEWEST_FOR_CONSENSUS:
        raise InputError(
            f"A consensus needs at least {_FEWEST_FOR_CONSENSUS} trees, and these settings give {trees} with "
            f"the {features:,} features at hand. Use a range such as --top 100:1000:100, or --bootstrap 200."
        )

"""`cluster`: a tree of the texts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial

from stylome.advice import Analysis, Option, Phrase
from stylome.api.call import Call, analysis, current_call
from stylome.api.counting import (
    Features,
    MeasureLike,
    TableLike,
    TopRange,
    checked_measure,
    counts_within,
    described,
    feature_counts,
    table_of,
)
from stylome.api.options import COUNTING
from stylome.api.result_types import (
    ClusterResult,
)
from stylome.arguments import Texts, Where
from stylome.arrays import Floats
from stylome.corpus.collection import Corpus
from stylome.corpus.texts import load_texts
from stylome.errors import InputError, check_choice, check_range
from stylome.explore.groups import Grouping
from stylome.explore.linkage import (
    LINKAGES,
    MOST_TEXTS,
    cut_tree,
    link,
    link_draws,
    link_resamples,
    link_vectors,
)
from stylome.explore.silhouette import best_count
from stylome.explore.trees import Tree, consensus_tree, single_tree
from stylome.measures.pairs import condensed_pairs
from stylome.runtime.context import warn
from stylome.runtime.executor import parallel_map
from stylome.style.views.given import Embedder
from stylome.vectors.choice import DEFAULT_TOP
from stylome.vectors.frequencies import FrequencyTable
from stylome.vectors.wordlists import Words

_MAJORITY = 0.5
_FEWEST_FOR_CONSENSUS = 3
_MOST_RESAMPLES = 10_000
_TOO_MANY = Phrase(
    "For each text's nearest neighbours, use {} with {}.", Analysis("distances"), Option("nearest", 5)
)
_LONG_TEXTS_TOP = 2_000
_FEWEST_TEXTS = 5
_DISTANCE_OPTIONS = {*COUNTING, "top", "measure"} - {"keep_typography"}


@analysis
def cluster(
    corpus: Texts | None = None,
    *,
    top: TopRange | None = None,
    measure: MeasureLike | None = None,
    linkage: str = "ward",
    clusters: int | str | None = None,
    bootstrap: int | None = None,
    consensus: float | None = None,
    colour: str | None = None,
    embedding: Embedder | None = None,
    table: TableLike | None = None,
    features: Features | None = None,
    start: int | None = None,
    culling: float | None = None,
    leave_out: Words | None = None,
    tokens: str = "letters",
    sample: int | None = None,
    random_samples: int | None = None,
    keep_typography: bool = False,
    where: Where | None = None,
    split: str | None = None,
    join: str | None = None,
    spelling: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    encoding: str | None = None,
    skip_unreadable: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> ClusterResult:
    """Build a tree of the texts by hierarchical clustering.

    Unless an option chooses the features, the measure or samples, the distances are chosen to suit the
    corpus: the style views for short texts, and Cosine Delta on 2,000 words for long ones.

    Parameters
    ----------
    top : int, str or list of int
        How many of the most frequent features to use. Several numbers, as a list or as in "100:1000:100",
        give the consensus of their trees.
    clusters : int or "auto"
        Cut the tree into this many clusters. "auto" cuts where the mean silhouette is highest.
    bootstrap : int
        Build this many more trees from resampled parts of the texts, to give each branch its support. The
        tree itself stays the same.
    consensus : float
        Keep only the branches that this share of the trees has, from 0.5 to 1.

    Returns
    -------
    Result
        With `documents`; `linkage`, in SciPy's format; and `clusters` or `support` if they were asked for.

    Examples
    --------
    >>> tree = stylome.cluster("messages", top=200, clusters=3)
    >>> len(set(tree.clusters))
    3
    >>> tree.save("tree.nwk")
    """
    call = current_call()
    tree = _tree(call, feature_counts(top), linkage, clusters, bootstrap, consensus)
    return call.result(ClusterResult, tree)


@dataclass(frozen=True)
class _Comparison:
    """A way to compare the texts. A tree and the trees that test it come from the same one."""

    description: str
    distances: Callable[[], Floats]
    other_trees: Iterable[Floats]
    """The linkage matrices of the resamples, or else of each number of features if there are several."""


def _tree(
    call: Call,
    counts: list[int],
    linkage: str,
    clusters: int | str | None,
    bootstrap: int | None,
    consensus: float | None,
) -> Tree:
    by_consensus = len(counts) > 1 or consensus is not None
    _check_clusters(clusters, by_consensus)
    check_choice(Option("linkage"), linkage, LINKAGES)
    check_range("bootstrap", bootstrap, 0, _MOST_RESAMPLES)
    check_range("consensus", consensus, _MAJORITY, 1)
    automatic = not call.given(_DISTANCE_OPTIONS)
    default_top = _LONG_TEXTS_TOP if automatic else DEFAULT_TOP
    table = table_of(call, counts, fewest=2, most=MOST_TEXTS, instead=_TOO_MANY, default_top=default_top)
    about = table.documents, Grouping.of(table.documents, call.options["colour"])
    counts = counts_within(counts, table)
    if by_consensus:
        _check_tree_count(bootstrap or len(counts), len(table.features))
    comparison = _by_style(call, table, linkage) if automatic else None
    comparison = comparison or _by_frequencies(call, table, counts, linkage)
    method = f"{comparison.description}, with {linkage} linkage"
    if by_consensus:
        call.settle(consensus=consensus or _MAJORITY)
        tree = consensus_tree(*about, comparison.other_trees, method, consensus or _MAJORITY)
        return replace(tree, resampled=bool(bootstrap))
    distances = comparison.distances()
    tree = single_tree(*about, link(distances, linkage), method, comparison.other_trees)
    return _with_clusters(replace(tree, resampled=bool(bootstrap)), distances, clusters)


def _by_frequencies(call: Call, table: FrequencyTable, counts: list[int], linkage: str) -> _Comparison:
    if call.options["embedding"]:
        raise InputError(
            Phrase("{} joins the style views, which this tree does not use.", Option("embedding")),
            "Give fewer or shorter texts, and no option that chooses features, a measure or samples.",
        )
    measure, title = checked_measure(call, table)
    trees: Iterable[Floats] = ()
    if table.blocks:
        trees = link_resamples(table.blocks, counts, measure, linkage, call.options["bootstrap"], call.seed)
    elif len(counts) > 1:
        by_count = partial(link_vectors, table.frequencies, measure, linkage)
        trees = parallel_map(by_count, counts, "Building trees")
    distances = partial(condensed_pairs, table.frequencies, measure)
    return _Comparison(f"{title} on {described(table, counts)}", distances, trees)


def _by_style(call: Call, table: FrequencyTable, linkage: str) -> _Comparison | None:
    """Compare the texts in the style views, or return None if they do not suit those."""
    from stylome.style import distances as likeness

    assert table.totals is not None
    if table.totals.sum() > likeness.MOST_WORDS or len(table.documents) > likeness.MOST_TEXTS:
        return None
    texts = load_texts(Corpus(table.documents), call.options["keep_typography"])
    whitened = likeness.WhitenedTexts.of([text.normalised for text in texts], call.options["embedding"])
    if (whitened.distances() == 1).all():  # too few features recur for any view to be used
        return None
    if len(texts) < _FEWEST_TEXTS:
        warn(
            f"The distances are relative to this corpus, and mean little with under {_FEWEST_TEXTS} texts.",
            Phrase("Add more texts, or use {}.", Analysis("verify")),
        )
    call.settle(features="style views", top=None, measure="whitened cosine")
    times = call.options["bootstrap"]
    trees = link_draws(whitened.resampled, linkage, times, call.seed) if times else ()
    return _Comparison(likeness.DESCRIPTION, whitened.distances, trees)


def _with_clusters(tree: Tree, distances: Floats, wanted: int | str | None) -> Tree:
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
        raise InputError(
            Phrase("{} is not a number of clusters.", Option("clusters", clusters)),
            "Give a whole number above 0, or auto.",
        )
    if by_consensus:
        raise InputError(
            "A consensus tree has no heights to cut at.",
            Phrase("For {}, give one number as {}.", Option("clusters"), Option("top")),
        )


def _check_tree_count(trees: int, features: int) -> None:
    if trees < _FEWEST_FOR_CONSENSUS:
        raise InputError(
            f"A consensus needs at least {_FEWEST_FOR_CONSENSUS} trees, and these settings give {trees} with "
            f"the {features:,} features at hand.",
            Phrase("Use a range such as {}, or {}.", Option("top", "100:1000:100"), Option("bootstrap", 200)),
        )

"""`features` and `distances`: the frequency table, and the distances between its rows."""

from __future__ import annotations

from stylome.advice import Option, Phrase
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
    one_count,
    table_of,
)
from stylome.api.result_types import (
    DistancesResult,
    FeaturesResult,
)
from stylome.arguments import Texts, Where
from stylome.errors import InputError, check_range
from stylome.explore.groups import Grouping
from stylome.explore.neighbours import Distances, Neighbours, Network, network_edges
from stylome.measures import pairs
from stylome.measures.nearest import nearest_rows
from stylome.vectors.frequencies import WordList
from stylome.vectors.wordlists import Words

_MOST_FOR_ALL_PAIRS = 5_000
_MOST_NEIGHBOURS = 1_000
_NETWORK_NEIGHBOURS = 3


@analysis
def features(
    corpus: Texts | None = None,
    *,
    top: int | str | None = None,
    wordlist: bool = False,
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
) -> FeaturesResult:
    """Count a table of relative frequencies, with a row for each document and a column for each feature.

    Parameters
    ----------
    wordlist : bool
        Whether to give the words alone, to save as ".txt", edit and use again as `features`.

    Returns
    -------
    Result
        With `documents`, `features`, `frequencies` in per cent, and `totals`, each document's count of all
        features. With `wordlist` it has only `features`.

    Examples
    --------
    >>> corpus = stylome.Corpus(["the cat and the dog", "a bird and a bee"])
    >>> stylome.features(corpus, features=["the", "and"]).frequencies.tolist()
    [[40.0, 20.0], [0.0, 20.0]]
    """
    call = current_call()
    counts = table_of(call, one_count(top))
    if not wordlist:
        return call.result(FeaturesResult, counts)
    if any((kind.unit, kind.ngrams.longest) != ("words", 1) for kind in counts.kinds):
        raise InputError(
            Phrase(
                "{} lists single words, but {} asks for n-grams or other features.",
                Option("wordlist", True),
                Option("features", features),
            ),
            "Drop one of them.",
        )
    return call.result(FeaturesResult, WordList(counts.features))


@analysis
def distances(
    corpus: Texts | None = None,
    *,
    top: TopRange | None = None,
    measure: MeasureLike | None = None,
    nearest: int | None = None,
    network: bool = False,
    colour: str | None = None,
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
) -> DistancesResult:
    """Measure the distance between every two texts, or from each text to its nearest neighbours.

    Parameters
    ----------
    top : int, str or list of int
        How many of the most frequent features to use. None uses 500. Several numbers, as a list or as in
        "100:1000:100", give a consensus network.
    nearest : int
        Find only this many neighbours of each text, which works for any number of texts.
    network : bool
        Whether to give the weighted edges of a consensus network, as stylo does.

    Returns
    -------
    Result
        With `documents`, and `distances` of shape (n_texts, n_texts). With `nearest`, `neighbours` and
        `distances` have shape (n_texts, nearest). A network has `edges`: rows of source, target and weight.

    Examples
    --------
    >>> corpus = stylome.Corpus(["the cat and the dog", "a bird and a bee"])
    >>> stylome.distances(corpus, measure="manhattan").distances.tolist()
    [[0.0, 160.0], [160.0, 0.0]]
    """
    call = current_call()
    return call.result(DistancesResult, _distances(call, top, nearest, network, colour))


def _distances(
    call: Call, top: TopRange | None, nearest: int | None, network: bool, colour: str | None
) -> Distances | Neighbours | Network:
    check_range("nearest", nearest, 1, _MOST_NEIGHBOURS)
    counts = feature_counts(top)
    network = network or len(counts) > 1
    most = None if nearest or network else _MOST_FOR_ALL_PAIRS
    table = table_of(
        call,
        counts,
        fewest=2,
        most=most,
        instead=Phrase("Ask for neighbours alone, as in {}.", Option("nearest", 5)),
    )
    measure, title = checked_measure(call, table)
    counts = counts_within(counts, table)
    method = f"{title} on {described(table, counts)}"
    about = table.documents, Grouping.of(table.documents, colour), method
    if not nearest and not network:
        return Distances(*about, pairs.all_pairs(table.frequencies, measure))
    nearest = min(nearest or _NETWORK_NEIGHBOURS, len(table.documents) - 1)
    call.settle(nearest=nearest, network=network)
    if network:
        return Network(*about, network_edges(table.frequencies, counts, measure, nearest))
    return Neighbours(*about, *nearest_rows(table.frequencies, measure, nearest))

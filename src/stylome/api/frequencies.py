"""`features` and `distances`."""

from stylome.api.call import Call, analysis
from stylome.api.counting import (
    checked_measure,
    counts_within,
    described,
    feature_counts,
    one_count,
    table_of,
)
from stylome.api.options import COUNTING
from stylome.corpus.reader import CorpusLike
from stylome.errors import InputError, check_range
from stylome.explore.groups import Grouping
from stylome.explore.neighbours import Distances, Neighbours, Network, network_edges
from stylome.measures import pairs
from stylome.measures.nearest import nearest_rows
from stylome.vectors.frequencies import FrequencyTable, WordList

_MOST_FOR_ALL_PAIRS = 5_000
_MOST_NEIGHBOURS = 1_000
_NETWORK_NEIGHBOURS = 3


@analysis(COUNTING)
def features(
    call: Call,
    corpus: CorpusLike | None = None,
    *,
    top: int | str | None = None,
    wordlist: bool = False,
) -> FrequencyTable | WordList:
    """The table of relative frequencies, in per cent: a row a document, a column a feature.

    With `wordlist`, its words alone, to edit and to use again as `features="@wordlist.txt"`.
    """
    table = table_of(call, one_count(top))
    if not wordlist:
        return table
    if table.ngrams and (table.ngrams.unit, table.ngrams.longest) != ("words", 1):
        raise InputError("--wordlist lists single words, but --features asks for n-grams. Drop one of them.")
    return WordList(table.features)


@analysis(COUNTING)
def distances(
    call: Call,
    corpus: CorpusLike | None = None,
    *,
    top: int | str | None = None,
    measure: str | None = None,
    nearest: int | None = None,
    network: bool = False,
    colour: str | None = None,
) -> Distances | Neighbours | Network:
    """The distance between each two texts or, with `nearest`, from each to so many neighbours alone.

    `network`, or a range of `top`, gives the weighted edges of a consensus network.
    """
    check_range("nearest", nearest, 1, _MOST_NEIGHBOURS)
    counts = feature_counts(top)
    network = network or len(counts) > 1
    most = None if nearest or network else _MOST_FOR_ALL_PAIRS
    table = table_of(
        call, counts, fewest=2, most=most, instead="Ask for neighbours alone, as in --nearest 5."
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

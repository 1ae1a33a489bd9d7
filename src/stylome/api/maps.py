"""`map`."""

from stylome.api.call import Call, analysis
from stylome.api.counting import (
    checked_measure,
    described,
    one_count,
    table_of,
)
from stylome.api.options import COUNTING
from stylome.corpus.reader import CorpusLike
from stylome.errors import InputError, choose
from stylome.explore import maps
from stylome.explore.groups import Grouping
from stylome.measures.pairs import all_pairs
from stylome.vectors.frequencies import FrequencyTable

_MOST_FROM_DISTANCES = 10_000


@analysis(COUNTING)
def map(
    call: Call,
    corpus: CorpusLike | None = None,
    *,
    top: int | str | None = None,
    method: str = "mds",
    measure: str | None = None,
    colour: str | None = None,
) -> maps.Map:
    """The texts on a plane: from their distances by `mds` or `tsne`, or by `pca`, `pca-cov` or `lsa`."""
    title = choose("--method", method, maps.TITLES)
    from_distances = maps.FROM_DISTANCES.get(method)
    if measure and not from_distances:
        raise InputError(f"--method {method} uses no --measure. Drop it, or use --method mds or tsne.")
    most = _MOST_FROM_DISTANCES if from_distances else None
    table = table_of(call, one_count(top), fewest=3, most=most, instead="Use --method pca.")
    grouping = Grouping.of(table.documents, colour)
    source = described(table, [len(table.features)])
    if from_distances:
        measure, measure_title = checked_measure(call, table)
        source = f"{measure_title} on {source}"
        plane = from_distances(all_pairs(table.frequencies, measure), call.seed)
    else:
        plane = _from_frequencies(table, method)
    return maps.Map(table.documents, grouping, f"{title}, from {source}", table.features, **vars(plane))


def _from_frequencies(table: FrequencyTable, method: str) -> maps.Plane:
    if method == "pca":
        return maps.standardised_components(table.frequencies)
    if method == "pca-cov":
        return maps.principal_components(table.frequencies)
    if table.totals is None:
        raise InputError("--method lsa needs counts, and a --table has only frequencies. Give the corpus.")
    return maps.latent_space(table.frequencies, table.totals)

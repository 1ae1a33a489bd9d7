"""`map`: the texts as points on a plane."""

from __future__ import annotations

from stylome.advice import Option, Phrase
from stylome.api.call import Call, analysis, current_call
from stylome.api.counting import (
    Features,
    MeasureLike,
    TableLike,
    checked_measure,
    described,
    one_count,
    table_of,
)
from stylome.api.result_types import (
    MapResult,
)
from stylome.arguments import Texts, Where
from stylome.errors import InputError, choose
from stylome.explore import maps
from stylome.explore.groups import Grouping
from stylome.measures.pairs import all_pairs
from stylome.vectors.frequencies import FrequencyTable
from stylome.vectors.wordlists import Words

_MOST_FROM_DISTANCES = 10_000


@analysis
def map(
    corpus: Texts | None = None,
    *,
    top: int | str | None = None,
    method: str = "mds",
    measure: MeasureLike | None = None,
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
) -> MapResult:
    """Place the texts on a plane, so that texts in a similar style lie close together.

    Parameters
    ----------
    method : {"mds", "tsne", "pca", "pca-cov", "lsa"}
        Classical scaling or t-SNE of the distances under `measure`; or the principal components of the
        z-scores, of the frequencies, or of entropy-weighted log counts.

    Returns
    -------
    Result
        With `documents`, and `coordinates` of shape (n_texts, 2). Principal components also have
        `explained` and `loadings`. The other methods have `fidelity`, the correlation of the drawn distances
        with the measured ones.

    Examples
    --------
    >>> stylome.map("messages", method="pca", top=100).loadings.shape
    (100, 2)
    """
    call = current_call()
    return call.result(MapResult, _map(call, one_count(top), method, colour))


def _map(call: Call, counts: list[int], method: str, colour: str | None) -> maps.Map:
    title = choose(Option("method"), method, maps.TITLES)
    from_distances = maps.FROM_DISTANCES.get(method)
    if call.options["measure"] and not from_distances:
        raise InputError(
            Phrase("{} takes no {}.", Option("method", method), Option("measure")),
            Phrase("Drop it, or use {} or {}.", Option("method", "mds"), Option("method", "tsne")),
        )
    most = _MOST_FROM_DISTANCES if from_distances else None
    table = table_of(call, counts, fewest=3, most=most, instead=Phrase("Use {}.", Option("method", "pca")))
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
        raise InputError(
            Phrase(
                "{} needs counts, and {} gives only frequencies.", Option("method", "lsa"), Option("table")
            ),
            "Give the corpus.",
        )
    return maps.latent_space(table.counts(), table.totals)

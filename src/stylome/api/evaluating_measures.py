"""`evaluate --task measures`."""

from stylome.advice import counted
from stylome.api.call import Call
from stylome.api.counting import counted_texts, counts_within, feature_choice, feature_counts
from stylome.corpus.collection import Corpus, amended
from stylome.errors import InputError, check_choice
from stylome.evaluation.measures import MeasureComparison, compare_measures
from stylome.explore.linkage import LINKAGES
from stylome.measures.table import MEASURES, measure_named
from stylome.runtime.context import warn

_USUAL_COUNTS = [50, 100, 200, 500, 1_000, 2_000]
_MOST_TEXTS = 5_000
_MOST_COUNTS = 30


def evaluate_measures(call: Call, corpus: Corpus) -> MeasureComparison:
    """Measures against numbers of features. The call's `measure` may name several, with commas between."""
    options = call.options
    measures = [name.strip() for name in options["measure"].split(",")] if options["measure"] else [*MEASURES]
    for name in measures:
        measure_named(name)
    linkage = check_choice("--linkage", options["linkage"] or "ward", LINKAGES)
    asked = feature_counts(options["top"])
    if len(asked) > _MOST_COUNTS:
        raise InputError(
            f"--top names {len(asked)} numbers of features. Take longer steps, for {_MOST_COUNTS} at most."
        )
    choice = feature_choice(call, max(asked, default=None), usual_top=_USUAL_COUNTS[-1])
    table = counted_texts(call, _with_authors(corpus), choice, _MOST_TEXTS, "Choose fewer with --where.")
    counts = counts_within(asked or _USUAL_COUNTS, table)
    call.settle(top=",".join(map(str, counts)), linkage=linkage)
    return compare_measures(table.documents, table.frequencies, measures, counts, linkage)


def _with_authors(corpus: Corpus) -> Corpus:
    known = tuple(document for document in corpus if document.author is not None)
    if not known:
        raise InputError(
            "Comparing measures needs authors. Name the files Author_Title, or add a metadata.csv."
        )
    if len(known) < len(corpus):
        warn(f"Left out {counted(len(corpus) - len(known), 'text')} without an author.")
    return amended(corpus, documents=known)

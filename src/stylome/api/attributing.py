"""`attribute` and `rolling`."""

from stylome.api.call import Call, analysis
from stylome.api.counting import feature_choice, one_count
from stylome.api.options import CHOOSING, flag
from stylome.api.texts import questioned_texts, read_texts
from stylome.attribution.answers import Attribution
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.classifiers.contract import Settings
from stylome.attribution.lineup import attribute_texts
from stylome.attribution.own_works import apart_from
from stylome.attribution.rolling import Rolling, roll_alone, roll_among
from stylome.corpus.reader import CorpusLike
from stylome.corpus.texts import in_reading_order
from stylome.errors import InputError, check_range
from stylome.measures.table import measure_named

TABLE_OPTIONS = (*CHOOSING, "top", "measure", "sample")
"""For the methods that work on a frequency table."""


@analysis(CHOOSING)
def attribute(
    call: Call,
    questioned: CorpusLike,
    *,
    candidates: CorpusLike,
    method: str = "auto",
    closed_set: bool = False,
    pool: bool = False,
    top: int | None = None,
    measure: str | None = None,
    sample: int | None = None,
    neighbours: int | None = None,
    keep_typography: bool = False,
) -> Attribution:
    """Which of the candidates wrote each questioned text, if any? With `closed_set`, one of them surely did.

    `measure`, `sample`, `neighbours` and the options that choose features are for methods other than `auto`.
    """
    settings = classifier_settings(call, [method])
    asked = questioned_texts(call, questioned, pool)
    known = read_texts(call, candidates, "candidates", main=True)
    return attribute_texts(asked, known, method, settings, closed_set)


def classifier_settings(call: Call, methods: list[str]) -> Settings:
    options = call.options
    for method in methods:
        classifier_named(method)
    if methods == ["auto"] and (given := call.given([*TABLE_OPTIONS, "neighbours"])):
        raise InputError(
            f"--method auto chooses its own features, and takes no {flag(given[0])}. Add --method delta, say."
        )
    measuring = {"delta", "knn"} & set(methods)
    if options["measure"] and not measuring:
        raise InputError("--measure is for --method delta and knn. Drop it, or choose one of those.")
    if options.get("neighbours") is not None and "knn" not in methods:
        raise InputError("--neighbours is for --method knn. Drop it, or choose that.")
    check_range("neighbours", options.get("neighbours"), 1)
    check_range("sample", options["sample"], 50)
    measure = options["measure"] or Settings.measure
    measure_named(measure)
    top = max(one_count(options["top"]), default=None)
    choice = feature_choice(call, top)
    if methods != ["auto"]:
        call.settle(features=choice.features, top=top or len(choice.listed or ()) or choice.usual_top)
    if measuring:
        call.settle(measure=measure)
    return Settings(choice, measure, options.get("neighbours") or Settings.neighbours, options["sample"])


@analysis()
def rolling(
    call: Call,
    text: CorpusLike,
    *,
    candidates: CorpusLike | None = None,
    closed_set: bool = False,
    keep_typography: bool = False,
) -> Rolling:
    """Where does the hand change? Several files are the parts of one text, in the order given."""
    parts = in_reading_order(questioned_texts(call, text, pool=False))
    if candidates is None:
        return roll_alone(parts)
    texts = apart_from(parts, read_texts(call, candidates, "candidates", main=True))
    return roll_among(parts, Candidates.of(texts), closed_set)

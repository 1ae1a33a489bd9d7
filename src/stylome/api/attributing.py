"""`attribute` and `rolling`."""

from stylome.api.call import Call, analysis
from stylome.api.counting import feature_choice, one_count
from stylome.api.texts import questioned_texts, read_texts
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.classifiers.contract import Settings
from stylome.attribution.lineup import Attribution, attribute_texts
from stylome.attribution.overlap import apart_from
from stylome.attribution.parts import in_reading_order
from stylome.attribution.rolling import Rolling, roll_alone, roll_among
from stylome.corpus.reader import CorpusLike
from stylome.errors import InputError, check_range
from stylome.measures.table import measure_named

_TABLE_OPTIONS = ("features", "top", "measure", "start", "culling", "leave_out", "sample", "neighbours")


@analysis
def attribute(
    call: Call,
    questioned: CorpusLike,
    *,
    candidates: CorpusLike,
    method: str = "auto",
    closed_set: bool = False,
    pool: bool = False,
    features: str | None = None,
    top: int | None = None,
    measure: str | None = None,
    start: int | None = None,
    culling: float | None = None,
    leave_out: str | None = None,
    sample: int | None = None,
    neighbours: int | None = None,
    tokens: str = "letters",
    keep_typography: bool = False,
) -> Attribution:
    """Which of the candidates wrote each questioned text, if any? With `closed_set`, one of them surely did.

    `features` and the options after it, up to `tokens`, are for the methods other than `auto`.
    """
    settings = classifier_settings(call, [method])
    asked = questioned_texts(call, questioned, pool)
    return attribute_texts(
        asked, read_texts(call, candidates, "candidates", main=True), method, settings, closed_set
    )


def classifier_settings(call: Call, methods: list[str]) -> Settings:
    options = call.options
    for method in methods:
        classifier_named(method)
    given = [name for name in _TABLE_OPTIONS if options.get(name) is not None]
    if options["tokens"] != "letters":
        given.append("tokens")
    if given and methods == ["auto"]:
        raise InputError(
            f"--method auto chooses its own features, and takes no --{given[0].replace('_', '-')}. Add "
            "--method delta, say."
        )
    if options["measure"] and not {"delta", "knn"} & set(methods):
        raise InputError("--measure is for --method delta and knn. Drop it, or choose one of those.")
    check_range("--neighbours", options.get("neighbours"), 1)
    check_range("--sample", options.get("sample"), 50)
    measure = options["measure"] or Settings.measure
    measure_named(measure)
    top = max(one_count(options["top"]), default=None)
    settings = Settings(
        feature_choice(call, top),
        measure,
        options.get("neighbours") or Settings.neighbours,
        options.get("sample"),
    )
    if methods != ["auto"]:
        call.settle(
            features=settings.choice.features,
            top=top or len(settings.choice.listed or ()) or settings.choice.usual_top,
        )
    if {"delta", "knn"} & set(methods):
        call.settle(measure=measure)
    return settings


@analysis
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

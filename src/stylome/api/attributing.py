"""`attribute` and `rolling`: which of several people wrote a text, or each part of it."""

from __future__ import annotations

from stylome.advice import Option, Phrase
from stylome.api.call import Call, analysis, current_call
from stylome.api.counting import (
    Features,
    MeasureLike,
    chosen_measure,
    feature_choice,
    one_count,
)
from stylome.api.options import CHOOSING
from stylome.api.result_types import (
    AttributeResult,
    RollingResult,
)
from stylome.api.texts import lineup_texts, questioned_texts
from stylome.arguments import Texts, Where
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.classifiers.contract import Settings
from stylome.attribution.lineup import attribute_texts
from stylome.attribution.own_works import apart_from
from stylome.attribution.rolling import roll_alone, roll_among
from stylome.attribution.windows import SHORTEST_WINDOW
from stylome.corpus.texts import in_reading_order
from stylome.errors import InputError, check_range
from stylome.measures.table import measure_named
from stylome.style.views.given import Embedder
from stylome.vectors.wordlists import Words

TABLE_OPTIONS = (*CHOOSING, "top", "measure", "sample")
"""The options of the methods that work on a frequency table."""


@analysis
def attribute(
    questioned: Texts,
    *,
    candidates: Texts,
    method: str = "auto",
    closed_set: bool = False,
    pool: bool = False,
    top: int | None = None,
    measure: MeasureLike | None = None,
    sample: int | None = None,
    neighbours: int | None = None,
    embedding: Embedder | None = None,
    keep_typography: bool = False,
    features: Features | None = None,
    start: int | None = None,
    culling: float | None = None,
    leave_out: Words | None = None,
    tokens: str = "letters",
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
) -> AttributeResult:
    """Find which of the candidates wrote each questioned text, if any did.

    `measure`, `sample`, `neighbours` and the options that choose features are for the methods other than
    "auto". A function given as `features` gets the texts normalised, in lower case.

    Parameters
    ----------
    method : {"auto", "delta", "knn", "svm", "nsc", "naive-bayes"}
        The classifier. "auto" combines several views of style. The others work on a frequency table: the
        nearest text, nearest neighbours, a support vector machine, shrunken centroids and naive Bayes.
    sample : int
        Learn from pieces of this many words. None takes 1,000, or whole texts for "delta".
    neighbours : int
        How many neighbours vote in "knn". None takes 3.

    Returns
    -------
    Result
        With `results`, one for each questioned text. Each has its `document`; a `verdict` of "attributed",
        "none" or "inconclusive"; the `author`, if attributed; a `ranking` of the candidates with their
        probabilities; and `none_probability`, that none of them wrote it.

    Examples
    --------
    >>> result = stylome.attribute("questioned", candidates="known")
    >>> name, probability = result.results[0].ranking[0]
    >>> name
    'Madison'
    """
    call = current_call()
    settings = classifier_settings(call, [method])
    asked, known = lineup_texts(call, questioned, candidates, pool)
    return call.result(AttributeResult, attribute_texts(asked, known, method, settings, closed_set))


def classifier_settings(call: Call, methods: list[str]) -> Settings:
    """Gather the call's options for these classifiers, and refuse any that none of them takes."""
    options = call.options
    for method in methods:
        classifier_named(method)
    if methods == ["auto"] and (given := call.given([*TABLE_OPTIONS, "neighbours", "window"])):
        raise InputError(
            Phrase(
                "{} chooses its own features, and takes no {}.", Option("method", "auto"), Option(given[0])
            ),
            Phrase("Add {}, say.", Option("method", "delta")),
        )
    if options.get("embedding") and methods != ["auto"]:
        raise InputError(
            Phrase("{} is for {}.", Option("embedding"), Option("method", "auto")), "Drop one of them."
        )
    measuring = {"delta", "knn"} & set(methods)
    if options["measure"] and not measuring:
        raise InputError(
            Phrase("{} is for the methods delta and knn.", Option("measure")),
            "Drop it, or choose one of those.",
        )
    if options.get("neighbours") is not None and "knn" not in methods:
        raise InputError(
            Phrase("{} is for {}.", Option("neighbours"), Option("method", "knn")), "Drop it, or choose that."
        )
    check_range("neighbours", options.get("neighbours"), 1)
    check_range("sample", options["sample"], 50)
    measure = chosen_measure(call)
    measure_named(measure)
    top = max(one_count(options["top"]), default=None)
    choice = feature_choice(call, top)
    if methods != ["auto"]:
        call.settle(features=choice.features, top=top or len(choice.listed or ()) or choice.default_top)
    if measuring:
        call.settle(measure=measure)
    neighbours = options.get("neighbours") or Settings.neighbours
    return Settings(choice, measure, neighbours, options["sample"], options.get("embedding"))


@analysis
def rolling(
    text: Texts,
    *,
    candidates: Texts | None = None,
    method: str = "auto",
    closed_set: bool = False,
    window: int | None = None,
    top: int | None = None,
    measure: MeasureLike | None = None,
    sample: int | None = None,
    neighbours: int | None = None,
    embedding: Embedder | None = None,
    keep_typography: bool = False,
    features: Features | None = None,
    start: int | None = None,
    culling: float | None = None,
    leave_out: Words | None = None,
    tokens: str = "letters",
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
) -> RollingResult:
    """Find where the author changes within one text.

    Parameters
    ----------
    text : path, list of paths, Corpus or DataFrame
        The text. Several documents are its parts, in the order given.
    candidates : path, list of paths, Corpus or DataFrame
        Texts by each of the possible authors. Without them, changes of style are found but nobody is named.
    method : {"auto", "delta", "knn", "svm", "nsc", "naive-bayes"}
        The classifier, as in `attribute`. All but "auto" move a window along the text, need candidates, and
        take the options that choose features.
    window : int
        The window's length in words. None takes a tenth of the text, from 250 to 5,000.
    sample : int
        Learn from pieces of this many words. None takes 1,000, or whole texts for "delta".
    neighbours : int
        How many neighbours vote in "knn". None takes 3.

    Returns
    -------
    Result
        With `words`, the length of the text, and `segments`. Each of those has a `start` and an exclusive
        `end` in words, the words that it uses `more_often` and `less_often` than the other hands, and with
        candidates an `author` and a `probability`.

    Examples
    --------
    >>> result = stylome.rolling("questioned", candidates="known")
    >>> result.segments[-1].end == result.words
    True
    """
    call = current_call()
    settings = classifier_settings(call, [method])
    check_range("window", window, SHORTEST_WINDOW)
    if candidates is None and (given := call.given(["embedding", "method"])):
        raise InputError(
            Phrase("{} needs {}.", Option(given[0]), Option("candidates")), "Add them, or drop it."
        )
    if candidates is None:
        return call.result(
            RollingResult, roll_alone(in_reading_order(questioned_texts(call, text, pool=False)))
        )
    parts, known = lineup_texts(call, text, candidates, pool=False)
    found = roll_among(
        in_reading_order(parts),
        Candidates.of(apart_from(parts, known), closed_set),
        closed_set,
        settings,
        method,
        window,
    )
    call.settle(window=found.window)
    return call.result(RollingResult, found)

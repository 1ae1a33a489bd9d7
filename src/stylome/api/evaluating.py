"""`evaluate`: comparing verifiers, classifiers or measures on texts whose authors are known."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

from stylome.advice import Option, Phrase, counted
from stylome.api.attributing import TABLE_OPTIONS, classifier_settings
from stylome.api.call import Call, analysis, current_call
from stylome.api.counting import (
    Features,
    MeasureLike,
    TopRange,
    counted_texts,
    counts_within,
    feature_choice,
    feature_counts,
)
from stylome.api.result_types import (
    EvaluateResult,
)
from stylome.api.texts import labelled_problems, read_texts
from stylome.arguments import Estimator, Texts, Where
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import CLASSIFIERS
from stylome.corpus.collection import Corpus, amended
from stylome.errors import InputError, check_choice, check_range, choose
from stylome.evaluation import verifiers
from stylome.evaluation.classifiers import ClassifierComparison, compare_classifiers
from stylome.evaluation.estimators import OwnMethod
from stylome.evaluation.measures import MeasureComparison, compare_measures
from stylome.explore.linkage import LINKAGES
from stylome.measures.custom import measure_name
from stylome.measures.table import MEASURES, measure_named
from stylome.runtime.context import warn
from stylome.style.trials import MIN_WORDS
from stylome.vectors.wordlists import Words
from stylome.verification.scorers import SCORERS

MethodLike: TypeAlias = str | Estimator

_OPTIONS = {
    "verification": ("method", "folds", "plain_folds", "known_words", "questioned_words"),
    "attribution": ("method", "questioned_words", *TABLE_OPTIONS),
    "measures": ("linkage", *TABLE_OPTIONS),
}
_FOLDS, _KNOWN_WORDS, _QUESTIONED_WORDS = 5, 3_000, 1_000
_DEFAULT_COUNTS = [50, 100, 200, 500, 1_000, 2_000]
_MOST_TEXTS, _MOST_COUNTS = 5_000, 30


@analysis
def evaluate(
    source: Texts,
    *,
    task: str | None = None,
    method: MethodLike | Sequence[MethodLike] | None = None,
    folds: int | None = None,
    plain_folds: bool = False,
    known_words: int | None = None,
    questioned_words: int | None = None,
    keep_typography: bool = False,
    top: TopRange | None = None,
    measure: MeasureLike | Sequence[MeasureLike] | None = None,
    linkage: str | None = None,
    sample: int | None = None,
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
) -> EvaluateResult:
    """Compare methods on texts whose authors are known, to learn which works best and how often it errs.

    Parameters
    ----------
    source : path, list of paths, Corpus or DataFrame
        A corpus with authors; a PAN verification folder with its truth; or a table of pairs, with the texts
        in the columns `known` and `questioned`, and yes or no in `same`.
    task : {"verification", "attribution", "measures"}
        What to compare. None takes the first of these that accepts the other options.
    method : str, estimator or list of them
        The methods of `verify` or of `attribute` to compare. None compares them all. For attribution, an
        estimator of your own learns from texts. For verification it learns from tuples of a known and a
        questioned text, and needs `predict_proba`.
    folds : int
        The number of cross-validation folds for verification. None takes 5.
    plain_folds : bool
        Whether to leave texts that PAN's problems share in the training folds, which overstates accuracy.
    known_words : int
        The words of known text in a verification trial. None takes 3,000.
    questioned_words : int
        The words of questioned text in a trial. None takes 1,000.
    top : int, str or list of int
        How many of the most frequent features to use. The task "measures" takes several numbers, as a list
        or as in "100:1000:100", and by default tries 50 to 2,000.
    measure : str, callable or list of them
        A measure, as in `distances`. The task "measures" takes several, and by default tries them all.

    Returns
    -------
    Result
        For verification, with `figures` and `intervals` by method. For attribution, with `accuracies`,
        `confusions` and the `best` method. For measures, with `accuracy` and `rand_index`, of shape
        (n_measures, n_counts). `to_frame()` gives each as a table.

    Examples
    --------
    >>> result = stylome.evaluate("messages", measure=["burrows", "minmax"], top=[50, 100, 200])
    >>> result.accuracy.shape
    (2, 3)
    """
    call = current_call()
    methods = _methods(method)
    task = _task(call, task, methods)
    check_range("folds", folds, 2, 1_000)
    check_range("known_words", known_words, MIN_WORDS)
    check_range("questioned_words", questioned_words, MIN_WORDS)
    if task == "measures":
        return call.result(EvaluateResult, _compare_measures(call, call.read(source)))
    table = SCORERS if task == "verification" else CLASSIFIERS
    methods = list(dict.fromkeys(methods or table))
    for name in methods:
        if not isinstance(name, OwnMethod):
            check_choice(Option("method"), name, table)
    call.settle(method=",".join(methods))
    if task == "verification":
        return call.result(EvaluateResult, _compare_verifiers(call, source, methods))
    return call.result(EvaluateResult, _compare_classifiers(call, source, methods))


def _methods(given: MethodLike | Sequence[MethodLike] | None) -> list[str]:
    items = [given] if isinstance(given, str | Estimator) else given or ()
    estimators = [item for item in items if not isinstance(item, str)]
    names = _listed([item for item in items if isinstance(item, str)])
    return [*names, *(OwnMethod(own, number) for number, own in enumerate(estimators, 1))]


def _listed(given: MeasureLike | Sequence[MeasureLike] | None) -> list[str]:
    """Return the names of the methods or measures that an option gives, as a list or with commas between."""
    items = [given] if isinstance(given, str) or callable(given) else given or ()
    return [
        name
        for item in items
        for name in (map(str.strip, item.split(",")) if isinstance(item, str) else [measure_name(item)])
    ]


def _compare_classifiers(call: Call, source: Texts, methods: list[str]) -> ClassifierComparison:
    if isinstance(call.options["measure"], list):
        raise InputError(
            Phrase("Only {} takes a list of measures.", Option("task", "measures")), "Give one measure."
        )
    settings = classifier_settings(call, [name for name in methods if not isinstance(name, OwnMethod)])
    candidates = Candidates.of(read_texts(call, source, "corpus", main=True))
    words = call.options["questioned_words"] or _QUESTIONED_WORDS
    return compare_classifiers(candidates, methods, settings, words)


def _compare_verifiers(call: Call, source: Texts, methods: list[str]) -> verifiers.VerifierComparison:
    options = call.options
    folds, keep_typography = options["folds"] or _FOLDS, options["keep_typography"]
    if sets := labelled_problems(call, source):
        if call.given(["known_words", "questioned_words"]):
            raise InputError(
                "Given pairs of texts are used whole.",
                Phrase("Drop {} and {}.", Option("known_words"), Option("questioned_words")),
            )
        purged = not options["plain_folds"]
        return verifiers.on_problems(sets, methods, folds, purged, keep_typography, call.seed)
    if options["plain_folds"]:
        raise InputError(
            Phrase("{} is for given pairs: a corpus is always split by author.", Option("plain_folds", True)),
            "Drop it.",
        )
    texts = read_texts(call, source, "corpus", main=True)
    lengths = options["known_words"] or _KNOWN_WORDS, options["questioned_words"] or _QUESTIONED_WORDS
    return verifiers.on_corpus(texts, methods, folds, lengths, keep_typography, call.seed)


def _compare_measures(call: Call, corpus: Corpus) -> MeasureComparison:
    """Try each of the call's measures at each of its numbers of features."""
    options = call.options
    measures = _listed(options["measure"] or [*MEASURES])
    for name in measures:
        measure_named(name)
    linkage = check_choice(Option("linkage"), options["linkage"] or "ward", LINKAGES)
    asked = feature_counts(options["top"])
    if len(asked) > _MOST_COUNTS:
        raise InputError(
            Phrase("{} names {} numbers of features.", Option("top"), len(asked)),
            f"Take longer steps, for {_MOST_COUNTS} at most.",
        )
    choice = feature_choice(call, max(asked, default=None), default_top=_DEFAULT_COUNTS[-1])
    table = counted_texts(
        call, _with_authors(corpus), choice, _MOST_TEXTS, Phrase("Choose fewer with {}.", Option("where"))
    )
    counts = counts_within(asked or _DEFAULT_COUNTS, table)
    call.settle(top=",".join(map(str, counts)), linkage=linkage)
    return compare_measures(table.documents, table.frequencies, measures, counts, linkage)


def _with_authors(corpus: Corpus) -> Corpus:
    known = tuple(document for document in corpus if document.author is not None)
    if not known:
        raise InputError(
            "Comparing measures needs authors.", "Name the files Author_Title, or add a metadata.csv."
        )
    if len(known) < len(corpus):
        warn(f"Left out {counted(len(corpus) - len(known), 'text')} without an author.")
    return amended(corpus, documents=known)


def _task(call: Call, task: str | None, methods: Sequence[str]) -> str:
    given = {name for own in _OPTIONS.values() for name in call.given(own)}
    if task is None and any(isinstance(name, OwnMethod) for name in methods):
        raise InputError(
            "An estimator of your own may be for attribution or for verification.",
            Phrase("Say which, as in {}.", Option("task", "attribution")),
        )
    if task is None:
        task = _implied_task(given, set(methods))
    if needless := sorted(given - set(choose(Option("task"), task, _OPTIONS))):
        raise InputError(
            Phrase("{} takes no {}.", Option("task", task), Option(needless[0])),
            Phrase("Drop it, or choose another {}.", Option("task")),
        )
    call.settle(task=task)
    return task


def _implied_task(given: set[str], methods: set[str]) -> str:
    if methods & (CLASSIFIERS.keys() - SCORERS.keys()) or (methods and given & set(TABLE_OPTIONS)):
        return "attribution"
    return "measures" if given - set(_OPTIONS["verification"]) else "verification"

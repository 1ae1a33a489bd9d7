"""`evaluate`."""

from collections.abc import Sequence

from stylome.api.attributing import TABLE_OPTIONS, classifier_settings
from stylome.api.call import Call, analysis
from stylome.api.evaluating_measures import evaluate_measures
from stylome.api.options import CHOOSING, flag
from stylome.api.texts import labelled_problems, read_texts
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import CLASSIFIERS
from stylome.corpus.reader import CorpusLike
from stylome.errors import InputError, check_choice, check_range, choose
from stylome.evaluation import verifiers
from stylome.evaluation.classifiers import ClassifierComparison, compare_classifiers
from stylome.evaluation.measures import MeasureComparison
from stylome.style.trials import MIN_WORDS
from stylome.verification.scorers import SCORERS

_OPTIONS = {
    "verification": ("method", "folds", "plain_folds", "known_words", "questioned_words"),
    "attribution": ("method", "questioned_words", *TABLE_OPTIONS),
    "measures": ("linkage", *TABLE_OPTIONS),
}
_FOLDS, _KNOWN_WORDS, _QUESTIONED_WORDS = 5, 3_000, 1_000


@analysis(CHOOSING)
def evaluate(
    call: Call,
    source: CorpusLike,
    *,
    task: str | None = None,
    method: str | Sequence[str] | None = None,
    folds: int | None = None,
    plain_folds: bool = False,
    known_words: int | None = None,
    questioned_words: int | None = None,
    keep_typography: bool = False,
    top: int | str | None = None,
    measure: str | None = None,
    linkage: str | None = None,
    sample: int | None = None,
) -> verifiers.VerifierComparison | ClassifierComparison | MeasureComparison:
    """Compare methods on a corpus with authors, or on a PAN verification folder with its truth.

    The `task` is `verification`, `attribution` or `measures`. By default it is the first that takes the
    options.
    """
    lists = [method] if isinstance(method, str) else method or ()
    methods = [name.strip() for listed in lists for name in listed.split(",")]
    task = _task(call, task, methods)
    check_range("folds", folds, 2, 1_000)
    check_range("known_words", known_words, MIN_WORDS)
    check_range("questioned_words", questioned_words, MIN_WORDS)
    if task == "measures":
        return evaluate_measures(call, call.read(source))
    table = SCORERS if task == "verification" else CLASSIFIERS
    methods = [check_choice("--method", name, table) for name in dict.fromkeys(methods or table)]
    call.settle(method=",".join(methods))
    if task == "verification":
        return _compare_verifiers(call, source, methods)
    settings = classifier_settings(call, methods)
    candidates = Candidates.of(read_texts(call, source, "corpus", main=True))
    return compare_classifiers(candidates, methods, settings, questioned_words or _QUESTIONED_WORDS)


def _compare_verifiers(call: Call, source: CorpusLike, methods: list[str]) -> verifiers.VerifierComparison:
    options = call.options
    folds, keep_typography = options["folds"] or _FOLDS, options["keep_typography"]
    if sets := labelled_problems(call, source):
        if call.given(["known_words", "questioned_words"]):
            raise InputError("PAN's problems are used whole. Drop --known-words and --questioned-words.")
        purged = not options["plain_folds"]
        return verifiers.on_problems(sets, methods, folds, purged, keep_typography, call.seed)
    if options["plain_folds"]:
        raise InputError("--plain-folds is for a PAN folder: a corpus is always split by author. Drop it.")
    texts = read_texts(call, source, "corpus", main=True)
    lengths = options["known_words"] or _KNOWN_WORDS, options["questioned_words"] or _QUESTIONED_WORDS
    return verifiers.on_corpus(texts, methods, folds, lengths, keep_typography, call.seed)


def _task(call: Call, task: str | None, methods: Sequence[str]) -> str:
    given = {name for own in _OPTIONS.values() for name in call.given(own)}
    if task is None:
        task = _implied_task(given, set(methods))
    if needless := sorted(given - set(choose("--task", task, _OPTIONS))):
        raise InputError(f"--task {task} takes no {flag(needless[0])}. Drop it, or choose another --task.")
    call.settle(task=task)
    return task


def _implied_task(given: set[str], methods: set[str]) -> str:
    if methods & (CLASSIFIERS.keys() - SCORERS.keys()) or (methods and given & set(TABLE_OPTIONS)):
        return "attribution"
    return "measures" if given - set(_OPTIONS["verification"]) else "verification"

"""`evaluate`."""

from collections.abc import Sequence

from stylome.api.attributing import classifier_settings
from stylome.api.call import Call, analysis
from stylome.api.evaluating_measures import evaluate_measures
from stylome.api.texts import labelled_problems, read_texts
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers import CLASSIFIERS
from stylome.corpus.reader import CorpusLike
from stylome.errors import InputError, check_choice, check_range, choose
from stylome.evaluation import verifiers
from stylome.evaluation.classifiers import ClassifierComparison, compare_classifiers
from stylome.evaluation.measures import MeasureComparison
from stylome.verification.scorers import SCORERS
from stylome.verification.weighing import FEWEST_TELLING_WORDS

_TABLE = ("features", "top", "measure", "start", "culling", "leave_out", "sample", "tokens")
_OPTIONS = {
    "verification": ("method", "folds", "plain_folds", "known_words", "questioned_words"),
    "attribution": ("method", "questioned_words", *_TABLE),
    "measures": ("linkage", *_TABLE),
}
_FOLDS, _KNOWN_WORDS, _QUESTIONED_WORDS = 5, 3_000, 1_000


@analysis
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
    features: str | None = None,
    top: int | str | None = None,
    measure: str | None = None,
    linkage: str | None = None,
    start: int | None = None,
    culling: float | None = None,
    leave_out: str | None = None,
    sample: int | None = None,
    tokens: str = "letters",
) -> verifiers.VerifierComparison | ClassifierComparison | MeasureComparison:
    """Compare methods on a corpus with authors, or on a PAN verification folder with its truth.

    The `task` is `verification`, `attribution` or `measures`. By default it is the first that takes the
    options.
    """
    methods = [
        name.strip()
        for given in ([method] if isinstance(method, str) else method or ())
        for name in given.split(",")
    ]
    task = _task(call, task, methods)
    check_range("--folds", folds, 2, 1_000)
    check_range("--known-words", known_words, FEWEST_TELLING_WORDS)
    check_range("--questioned-words", questioned_words, FEWEST_TELLING_WORDS)
    if task == "measures":
        return evaluate_measures(call, call.read(source))
    table = SCORERS if task == "verification" else CLASSIFIERS
    methods = [check_choice("--method", name, table) for name in dict.fromkeys(methods or table)]
    call.settle(method=",".join(methods))
    asked = questioned_words or _QUESTIONED_WORDS
    if task == "attribution":
        settings = classifier_settings(call, methods)
        return compare_classifiers(
            Candidates.of(read_texts(call, source, "corpus", main=True)), methods, settings, asked
        )
    if sets := labelled_problems(call, source):
        if known_words or questioned_words:
            raise InputError("PAN's problems are used whole. Drop --known-words and --questioned-words.")
        return verifiers.on_problems(
            sets, methods, folds or _FOLDS, not plain_folds, keep_typography, call.seed
        )
    if plain_folds:
        raise InputError("--plain-folds is for a PAN folder: a corpus is always split by author. Drop it.")
    texts, lengths = read_texts(call, source, "corpus", main=True), (known_words or _KNOWN_WORDS, asked)
    return verifiers.on_corpus(texts, methods, folds or _FOLDS, lengths, keep_typography, call.seed)


def _task(call: Call, task: str | None, methods: Sequence[str]) -> str:
    given = {
        name
        for own in _OPTIONS.values()
        for name in own
        if call.options[name] not in (None, False, "letters")
    }
    if task is None:
        classifying = set(methods) & (set(CLASSIFIERS) - set(SCORERS)) or (methods and given & set(_TABLE))
        task = (
            "attribution"
            if classifying
            else "measures"
            if given - set(_OPTIONS["verification"])
            else "verification"
        )
    if needless := sorted(given - set(choose("--task", task, _OPTIONS))):
        raise InputError(
            f"--task {task} takes no --{needless[0].replace('_', '-')}. Drop it, or choose another --task."
        )
    call.settle(task=task)
    return task

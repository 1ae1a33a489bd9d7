"""`pan predict`."""

from functools import partial
from pathlib import Path

from stylome.api.call import Call, analysis
from stylome.api.texts import read_texts
from stylome.api.verifying import ModelLike, loaded_model
from stylome.attribution.classifiers import classifier_named
from stylome.corpus.reader import CorpusLike
from stylome.errors import InputError
from stylome.evaluation.pan import attribution, clustering, verification
from stylome.evaluation.pan.answering import PanAnswers, attribution_files, clustering_files, ratios_by_model
from stylome.evaluation.pan.layout import task_of
from stylome.runtime.context import warn
from stylome.runtime.executor import parallel_map
from stylome.scoring.verdicts import pan_answers
from stylome.verification.guards.copies import without_copies
from stylome.verification.suspect import problem_ratios
from stylome.verification.verifier import USABLE, Verifier, is_usable


@analysis()
def pan_predict(
    call: Call,
    folder: str | Path,
    *,
    model: ModelLike | None = None,
    reference: CorpusLike | None = None,
    method: str | None = None,
    closed_set: bool = False,
    keep_typography: bool = False,
) -> PanAnswers:
    """Answer the PAN task that the folder's layout shows, without reading its truth. Save it to a folder."""
    task = task_of(folder)
    reading = folder, call.options["encoding"], call.options["skip_unreadable"]
    if closed_set and task != "attribution":
        raise InputError(f"{folder} is a PAN {task} task, and --closed-set is for attribution. Drop it.")
    if task == "verification":
        return _verified(call, verification.read_sets(*reading))
    if model is not None or reference is not None:
        raise InputError(
            f"{folder} is a PAN {task} task, and --model and --reference are for verification. Drop them."
        )
    if task == "attribution":
        classifier_named(method or "auto")
        attribute = partial(attribution_files, method or "auto", closed_set, keep_typography)
        answered = list(parallel_map(attribute, attribution.read_problems(*reading), "Answering"))
    elif method not in (None, "auto"):
        raise InputError(f"{folder} is a PAN clustering task, which has one method. Drop --method.")
    else:
        cluster = partial(clustering_files, keep_typography)
        answered = list(parallel_map(cluster, clustering.read_problems(*reading), "Answering"))
    call.settle(method=method or "auto")
    return PanAnswers(task, len(answered), {name: text for files in answered for name, text in files.items()})


def _verified(call: Call, sets: list[verification.ProblemSet]) -> PanAnswers:
    if model := loaded_model(call):
        ratios = [ratios_by_model(own, model) for own in sets]
    else:
        verifier = _reference_verifier(call)
        ratios = [problem_ratios(own.problems, verifier, call.options["keep_typography"]) for own in sets]
    files = verification.answer_files(zip(sets, map(pan_answers, ratios), strict=True))
    return PanAnswers("verification", sum(len(own.problems) for own in sets), files)


def _reference_verifier(call: Call) -> Verifier | None:
    if call.options["reference"] is None:
        warn(
            "With no --model or --reference the answers are cautious. Use `stylome train` on PAN's training "
            "set first."
        )
        return None
    reference = without_copies(read_texts(call, call.options["reference"], "reference", main=True))
    if not is_usable(reference):
        raise InputError(f"The reference is too small: it needs {USABLE}. Add more texts.")
    return Verifier.of(call.options["method"], reference, call.seed)

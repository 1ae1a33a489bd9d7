"""Reading the inputs of the analyses that weigh authorship."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from stylome.advice import counted
from stylome.api.call import Call
from stylome.corpus.reader import CorpusLike
from stylome.corpus.texts import Text, load_texts, pooled
from stylome.errors import InputError
from stylome.verification.problem import Problem


def read_texts(call: Call, source: CorpusLike, role: str, *, main: bool = False) -> list[Text]:
    """`--where` chooses among the texts of the `main` corpus."""
    return load_texts(call.read(source, role, filtered=main), _as_typed(call))


def questioned_texts(call: Call, source: CorpusLike, pool: bool) -> list[Text]:
    texts = load_texts(call.read(source, None, filtered=False), _as_typed(call))
    return [pooled(texts, _as_typed(call))] if pool else texts


def _as_typed(call: Call) -> bool:
    """Other `--tokens` tell hyphens from dashes, and do their own normalising later."""
    return bool(call.options["keep_typography"] or call.given(["tokens"]))


def _single_path(source: object) -> Path | None:
    """The path, if `source` is exactly one."""
    only = source[0] if isinstance(source, list | tuple) and len(source) == 1 else source
    return Path(only) if isinstance(only, str | PathLike) else None


def labelled_problems(call: Call, source: CorpusLike) -> dict[str, Sequence[Problem]]:
    """The sets of problems of a PAN verification folder, with their truth. A plain corpus has none."""
    from stylome.evaluation.pan.layout import detect_task
    from stylome.evaluation.pan.verification import read_sets, with_truth

    folder = _single_path(source)
    task = detect_task(folder) if folder else None
    if folder is None or task is None:
        return {}
    if task != "verification":
        raise InputError(
            f"{folder} is a PAN {task} task. Use `stylome pan predict` and `stylome pan score` on it."
        )
    sets = read_sets(folder, call.options["encoding"], call.options["skip_unreadable"])
    call.notes.append(f"PAN folder: {counted(sum(len(own.problems) for own in sets), 'problem')}.")
    return {own.name: with_truth(own).problems for own in sets}

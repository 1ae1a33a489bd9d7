"""Reading the inputs of the analyses that weigh authorship."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from stylome.advice import Analysis, Option, Phrase, counted
from stylome.api.call import Call
from stylome.arguments import DataFrame, Texts
from stylome.corpus.collection import Corpus
from stylome.corpus.joining import bundled
from stylome.corpus.spelling import SPELLINGS, respelt
from stylome.corpus.texts import Text, load_texts, pooled
from stylome.errors import InputError
from stylome.text.languages import in_old_spelling
from stylome.verification.problem import Problem


def read_texts(call: Call, source: Texts, role: str, *, main: bool = False) -> list[Text]:
    """Read and normalise a corpus. `where` chooses among its texts only if it is the `main` one."""
    return load_texts(_read(call, source, role, main), _keeps_typography(call))


def _read(call: Call, source: Texts, role: str, filtered: bool) -> Corpus:
    corpus = call.read(source, role, filtered=filtered)
    if len(joined := bundled(corpus)) < len(corpus):
        call.notes.append(f"Each writer's short messages were joined, which left {len(joined):,} texts.")
    return joined


def questioned_texts(call: Call, source: Texts, pool: bool) -> list[Text]:
    """Read and normalise the questioned texts, and with `pool` join them into one."""
    return _questioned(call, call.read(source, None, filtered=False), pool)


def _questioned(call: Call, corpus: Corpus, pool: bool) -> list[Text]:
    texts = load_texts(corpus, _keeps_typography(call))
    return [pooled(texts, _keeps_typography(call))] if pool else texts


def lineup_texts(
    call: Call, questioned: Texts, candidates: Texts, pool: bool
) -> tuple[list[Text], list[Text]]:
    """Read the questioned texts and the candidates'. In old spelling, only their words are compared.

    The candidates alone decide that, so that no questioned text changes the answer for another.
    """
    asked, corpus = call.read(questioned, None, filtered=False), _read(call, candidates, "candidates", True)
    known, options = load_texts(corpus, _keeps_typography(call)), call.options
    is_free = options["spelling"] is None and options["method"] == "auto" and not _keeps_typography(call)
    if is_free and in_old_spelling([text.normalised for text in known]):
        call.settle(spelling="early-english")
        asked, known = respelt(asked, "early-english"), load_texts(respelt(corpus, "early-english"), False)
    texts = _questioned(call, asked, pool)
    if options["spelling"] not in SPELLINGS or _keeps_typography(call) or call.given(["features"]):
        return texts, known
    call.notes.append(
        "Old spelling was folded. Capitals and punctuation were left out, as the printers' own."
    )
    return [text.bare() for text in texts], [text.bare() for text in known]


def _keeps_typography(call: Call) -> bool:
    """Other rules for `tokens` need it too: they tell hyphens from dashes, and normalise later."""
    return bool(call.options["keep_typography"] or call.given(["tokens"]))


def _single_path(source: object) -> Path | None:
    """Return the path, if `source` is exactly one."""
    only = source[0] if isinstance(source, list | tuple) and len(source) == 1 else source
    return Path(only) if isinstance(only, str | PathLike) else None


def labelled_problems(call: Call, source: Texts) -> dict[str, Sequence[Problem]]:
    """Return the sets of problems in a PAN folder or a table of pairs, or none for a corpus."""
    from stylome.evaluation.pairs import pairs_in_file, pairs_in_frame
    from stylome.evaluation.pan.layout import detect_task
    from stylome.evaluation.pan.verification import read_sets, with_truth

    folder = _single_path(source)
    pairs = pairs_in_file(folder, call.options["encoding"]) if folder else []
    if pairs := pairs_in_frame(source) if isinstance(source, DataFrame) else pairs:
        if call.options["where"]:
            raise InputError(
                Phrase("A table of pairs takes no {}.", Option("where")),
                "Keep only the rows that you want in it.",
            )
        call.notes.append(f"Table: {counted(len(pairs), 'pair')}.")
        return {"pairs": pairs}
    task = detect_task(folder) if folder else None
    if folder is None or task is None:
        return {}
    if task != "verification":
        raise InputError(
            f"{folder} is a PAN {task} task.",
            Phrase("Use {} and {} on it.", Analysis("pan_predict"), Analysis("pan_score")),
        )
    sets = read_sets(folder, call.options["encoding"], call.options["skip_unreadable"])
    call.notes.append(f"PAN folder: {counted(sum(len(own.problems) for own in sets), 'problem')}.")
    return {own.name: with_truth(own).problems for own in sets}

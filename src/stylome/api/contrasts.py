"""`contrast`."""

from os import PathLike
from pathlib import Path

from stylome.advice import some
from stylome.api.call import Call, analysis
from stylome.api.counting import feature_choice
from stylome.api.options import CHOOSING
from stylome.corpus.checks import duplicates
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.labels.generic_words import fold
from stylome.corpus.reader import CorpusLike
from stylome.errors import InputError, check_choice, check_range
from stylome.explore.contrasts import SCORES, Contrast, contrast_of
from stylome.explore.groups import Grouping
from stylome.runtime.context import current, warn

_MOST_SHOWN = 200
_FEWEST_WORKS = 2

Sides = tuple[tuple[Corpus, Corpus], tuple[str, str]]


@analysis(CHOOSING)
def contrast(
    call: Call,
    corpus: CorpusLike,
    other: CorpusLike | None = None,
    *,
    by: str | None = None,
    method: str = "zeta",
    segment: int | None = None,
    show: int = 20,
    top: int | None = None,
) -> Contrast:
    """The words that set `corpus` apart from `other`, each with lines in context.

    With `by`, such as "genre=novel,play", both sides come from one corpus. `method` is `zeta`, `eder`,
    `log-ratio` or `keyness`.
    """
    check_choice("--method", method, SCORES)
    check_range("segment", segment, 1)
    check_range("show", show, 1, _MOST_SHOWN)
    choice = feature_choice(call, top)
    if choice.ngrams.unit != "words":
        raise InputError(
            f"contrast compares words, but --features is {choice.features}. Use words or words:2."
        )
    if other is not None and by is None:
        corpora = call.read(corpus, "first side"), call.read(other, "second side")
        names = _names(corpus, other)
    elif other is None and by is not None:
        corpora, names = _split(call.read(corpus), by)
    else:
        raise InputError("Give two corpora, or one with --by COLUMN, as in --by author=Hamilton,Madison.")
    found = contrast_of(corpora, names, choice, method, segment, show)
    call.settle(features=choice.features, segment=found.segment)
    _warn_of_flaws(found)
    return found


def _names(*sources: CorpusLike) -> tuple[str, str]:
    first, second = (Path(source).name if isinstance(source, str | PathLike) else "" for source in sources)
    return (first, second) if first and second and first != second else ("the first side", "the second side")


def _split(corpus: Corpus, by: str) -> Sides:
    """Read `COLUMN` (with two values), `COLUMN=A,B` or `COLUMN=A` (against all other values)."""
    column, _, named = by.partition("=")
    grouping = Grouping.of(corpus.documents, column)
    values = {_key(label): label for label in grouping.members}
    # A value may hold commas itself, as "Austen, Jane" does.
    readings = [[named], *([named[:at], named[at + 1 :]] for at, sign in enumerate(named) if sign == ",")]
    keys = next((k for k in ([*map(_key, reading)] for reading in readings) if set(k) <= values.keys()), [])
    if not named and len(values) == 2:
        keys = list(values)
    if not keys or len(values) < 2 or len(set(keys)) < len(keys):
        raise InputError(
            f"--by '{by}' does not name two sides. Write --by {grouping.column}=A,B, or A alone against the "
            f"rest. The column has: {some(list(values.values())) or 'no values'}."
        )
    sides = [{keys[0]}, set(keys[1:]) or values.keys() - keys]
    pairs = list(zip(corpus, grouping.labels, strict=True))
    a, b = (
        amended(corpus, documents=tuple(d for d, label in pairs if label and _key(label) in side))
        for side in sides
    )
    return (a, b), (values[keys[0]], values[keys[1]] if len(keys) > 1 else "the others")


def _key(label: str) -> str:
    return fold(label.strip())


def _warn_of_flaws(found: Contrast) -> None:
    documents = [document for side in found.sides for document in side.documents]
    for flaw in duplicates(documents, [current().hashes[document.source.label] for document in documents]):
        warn(flaw.message)
    for name, side in zip(found.names, found.sides, strict=True):
        if len({document.work for document in side.documents}) < _FEWEST_WORKS:
            warn(f"There is only one work for {name}, so its words show a subject as much as a style.")

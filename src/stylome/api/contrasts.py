"""`contrast`: the words that distinguish two groups of texts."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from stylome.advice import Option, Phrase, some
from stylome.api.call import analysis, current_call
from stylome.api.counting import Features, feature_choice
from stylome.api.result_types import (
    ContrastResult,
)
from stylome.arguments import Texts, Where
from stylome.corpus.checks import duplicates
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.labels.generic_words import fold
from stylome.errors import InputError, check_choice, check_range
from stylome.explore.contrasts import SCORES, Contrast, contrast_of
from stylome.explore.groups import Grouping
from stylome.runtime.context import current, warn
from stylome.vectors.wordlists import Words

_MOST_SHOWN = 200
_LONGEST_SEGMENT = 1_000_000_000
_FEWEST_WORKS = 2


@analysis
def contrast(
    corpus: Texts,
    other: Texts | None = None,
    *,
    by: str | None = None,
    method: str = "zeta",
    segment: int | None = None,
    show: int = 20,
    top: int | None = None,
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
) -> ContrastResult:
    """Find the words that distinguish one group of texts from another, each with lines in context.

    Parameters
    ----------
    corpus : path, list of paths, Corpus or DataFrame
        The first group, or with `by` both groups. A string is a path, and never the text itself.
    other : path, list of paths, Corpus or DataFrame
        The second group.
    by : str
        Take both groups from a metadata column of `corpus`, as in "genre=novel,play". "genre=novel" sets
        novels against all the rest, and "genre" will do if the column has two values.
    method : {"zeta", "eder", "log-ratio", "keyness"}
        The score: Craig's Zeta, Eder's Zeta, the log ratio of the shares of segments, or the log-likelihood.
    segment : int
        The number of words in a segment. None takes 2,000, or fewer if the texts are short.
    show : int
        How many leading words of each group get lines in context.
    top : int
        Score only this many of the most frequent words. None scores all but the rarest.

    Returns
    -------
    Result
        With `names`, of the two groups; `words` and their `scores`, from the most typical of the first group
        to the most typical of the second; and `lines`, for the leading words.

    Examples
    --------
    >>> stylome.contrast("messages", by="author=Jefferson,Madison").names
    ('Jefferson', 'Madison')
    """
    call = current_call()
    check_choice(Option("method"), method, SCORES)
    check_range("segment", segment, 1, _LONGEST_SEGMENT)
    check_range("show", show, 1, _MOST_SHOWN)
    choice = feature_choice(call, top)
    if choice.ngrams.unit != "words":
        raise InputError(
            Phrase("A contrast compares words, but {} counts characters.", Option("features", features)),
            "Use words or words:2.",
        )
    if other is not None and by is None:
        corpora = call.read(corpus, "first side"), call.read(other, "second side")
        names = _names(corpus, other)
    elif other is None and by is not None:
        corpora, names = _split(call.read(corpus), by)
    else:
        raise InputError(
            "A contrast needs exactly two groups of texts.",
            Phrase("Give two corpora, or one with {}, for example.", Option("by", "author=Hamilton,Madison")),
        )
    found = contrast_of(corpora, names, choice, method, segment, show)
    call.settle(features=choice.features, segment=found.segment)
    _warn_of_flaws(found)
    return call.result(ContrastResult, found)


def _names(*sources: Texts) -> tuple[str, str]:
    first, second = (Path(source).name if isinstance(source, str | PathLike) else "" for source in sources)
    return (first, second) if first and second and first != second else ("the first side", "the second side")


def _split(corpus: Corpus, by: str) -> tuple[tuple[Corpus, Corpus], tuple[str, str]]:
    """Return the two groups and their names, for `COLUMN`, `COLUMN=A,B` or `COLUMN=A`."""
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
            Phrase("{} does not name two sides.", Option("by", by)),
            Phrase(
                "Write {}, or A alone against the rest. The column has: {}.",
                Option("by", f"{grouping.column}=A,B"),
                some(list(values.values())) or "no values",
            ),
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

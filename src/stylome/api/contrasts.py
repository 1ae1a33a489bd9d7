"""`contrast`: the words that distinguish two groups of texts."""

from __future__ import annotations

from os import PathLike
from pathlib import Path

from stylome.advice import Option, Phrase, counted, some
from stylome.api.call import analysis, current_call
from stylome.api.counting import Features, feature_choice
from stylome.api.result_types import (
    ContrastResult,
)
from stylome.arguments import Texts, Where
from stylome.corpus.checks import duplicates, is_message
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.document import Document
from stylome.corpus.labels.generic_words import fold
from stylome.corpus.labels.selection import conditions_of
from stylome.errors import InputError, check_choice, check_range
from stylome.explore.contrasts import SCORES, Contrast, contrast_of
from stylome.explore.groups import Grouping
from stylome.runtime.context import current, warn
from stylome.vectors.wordlists import Words

_MOST_SHOWN = 200
_LONGEST_SEGMENT = 1_000_000_000
_FEWEST_WORKS = 2
_FEWEST_WORDS = 1_000
_UNKNOWN = "unknown"


@analysis
def contrast(
    corpus: Texts,
    other: Texts | None = None,
    *,
    by: str | None = None,
    method: str = "zeta",
    segment: int | None = None,
    show: int = 20,
    with_unknown: bool = False,
    top: int | None = None,
    features: Features | None = None,
    start: int | None = None,
    culling: float | None = None,
    leave_out: Words | None = None,
    tokens: str = "whole",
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
        novels against all the rest, and "genre" will do if the column has two values. Texts of unknown
        authorship can be named as a side, as in "author=Madison,unknown".
    method : {"zeta", "eder", "log-ratio", "keyness"}
        The score: Craig's Zeta, Eder's Zeta, the log ratio of the shares of segments, or the log-likelihood.
    segment : int
        The number of words in a segment. None takes 2,000, or fewer if the texts are short. Shorter
        texts are joined to fill segments.
    show : int
        How many leading words of each group get lines in context.
    with_unknown : bool
        Whether texts of unknown authorship count among "the others", or beside a corpus's known authors.
    tokens : {"whole", "letters", "contractions", "stylo", "segmented"}
        What a word is. "whole" keeps don't, 'tis and to-morrow as one word each, and "letters" cuts them.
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
    if any(kind.unit == "chars" for kind in choice.kinds):
        raise InputError(
            Phrase("A contrast compares words, but {} counts characters.", Option("features", features)),
            "Use words or words:2.",
        )
    # Whoever picks texts by their author has chosen for or against the unknown ones already.
    with_unknown |= any(condition.column == "author" for condition in conditions_of(where))
    if other is not None and by is None:
        corpora = call.read(corpus, "first side"), call.read(other, "second side")
        if not with_unknown:
            corpora = _without_unknown(corpora[0]), _without_unknown(corpora[1])
        names = _names(corpus, other)
    elif other is None and by is not None:
        corpora, names = _split(call.read(corpus), by, with_unknown)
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


def _split(corpus: Corpus, by: str, with_unknown: bool) -> tuple[tuple[Corpus, Corpus], tuple[str, str]]:
    """Return the two groups and their names, for `COLUMN`, `COLUMN=A,B` or `COLUMN=A`."""
    column, _, named = by.partition("=")
    grouping = Grouping.of(corpus.documents, column)
    labels = list(grouping.labels)
    if grouping.column == "author" and (named or with_unknown):
        labels = [label or _name_of_unknown(text, named) for text, label in zip(corpus, labels, strict=True)]
    values = {_key(label): label for label in labels if label}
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
    pairs = list(zip(corpus, labels, strict=True))
    a, b = (
        amended(corpus, documents=tuple(d for d, label in pairs if label and _key(label) in side))
        for side in sides
    )
    if len(keys) > 1:
        return (a, b), (values[keys[0]], values[keys[1]])
    if not with_unknown:
        if grouping.column == "author" and not any(text.author for text in b):
            raise InputError(
                Phrase("{} leaves only texts of unknown authorship for the other side.", Option("by", by)),
                Phrase("To use them, add {}.", Option("with_unknown", True)),
            )
        b = _without_unknown(b)
    return (a, b), (values[keys[0]], "the others")


def _name_of_unknown(text: Document, named: str) -> str:
    """Return what stands for a text's unknown author, such as "Disputed", unless "unknown" is `named`."""
    return _UNKNOWN if _UNKNOWN in map(_key, named.split(",")) else text.placeholder or _UNKNOWN


def _without_unknown(side: Corpus) -> Corpus:
    """Drop the texts of unknown authorship, unless the side has no others. They may be by the other side."""
    unknown = [text.name for text in side if text.author is None]
    if not 0 < len(unknown) < len(side):
        return side
    warn(
        f"Left out, since their author is unknown: {some(unknown)}.",
        Phrase("To count them, add {}.", Option("with_unknown", True)),
    )
    return amended(side, documents=tuple(text for text in side if text.author is not None))


def _key(label: str) -> str:
    return fold(label.strip())


def _warn_of_flaws(found: Contrast) -> None:
    documents = [document for side in found.sides for document in side.documents if not is_message(document)]
    for flaw in duplicates(documents, [current().hashes[document.source.label] for document in documents]):
        warn(flaw.message)
    for name, side in zip(found.names, found.sides, strict=True):
        if (words := int(side.lengths.sum())) < _FEWEST_WORDS:
            warn(
                f"With only {counted(words, 'word')} for {name}, the ranking is largely chance.", "Add texts."
            )
        if len({document.work for document in side.documents}) < _FEWEST_WORKS:
            warn(f"There is only one work for {name}, so its words show a subject as much as a style.")

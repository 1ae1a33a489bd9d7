"""The candidates' texts, arranged for training and for holding works out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from stylome.advice import Analysis, Option, Phrase, counted, some
from stylome.arrays import Ints
from stylome.corpus.texts import Text, natural_key
from stylome.errors import InputError
from stylome.runtime.context import warn
from stylome.style.trials import MIN_WORDS
from stylome.text.normalised import NormalisedText

FOLDS = 3
MOST_CANDIDATES = 2_000
NEVER_HELD_OUT = -1
_SHORTEST_UNIT = 200  # words. Shorter works are joined, since alone they are mostly noise.
_MOST_UNITS = 2_500


@dataclass(frozen=True)
class Candidates:
    names: tuple[str, ...]
    units: tuple[Text, ...]
    """Whole works, or several short ones joined, in the order of `names`."""
    authors: Ints
    folds: Ints
    """Of each unit. Every author's first work is in fold 0, so that holding it out weakens all alike."""
    members: tuple[Sequence[Text], ...]
    """The documents in each unit."""

    @classmethod
    def of(cls, texts: Sequence[Text]) -> "Candidates":
        if unknown := [text.document.name for text in texts if text.document.author is None]:
            warn(f"Left out of the candidates, for want of an author: {some(unknown)}.")
        ordered = sorted(
            (t for t in texts if t.document.author),
            key=lambda t: (t.document.author, t.document.work, natural_key(t.document.name)),
        )
        works = {
            str(author): [list(parts) for _, parts in groupby(own, lambda t: t.document.work)]
            for author, own in groupby(ordered, lambda t: t.document.author)
        }
        _check(works)
        total = sum(map(len, ordered))
        shortest = (
            _SHORTEST_UNIT
            if sum(map(len, works.values())) <= _MOST_UNITS
            else max(_SHORTEST_UNIT, total // _MOST_UNITS)
        )
        placed = [
            (unit, author, fold if len(own) > 1 else NEVER_HELD_OUT)
            for author, own in enumerate(works.values())
            for fold in range(FOLDS)
            for unit in _units(own[fold::FOLDS], shortest)
        ]
        members, authors, folds = zip(*placed, strict=True)
        return cls(tuple(works), tuple(map(_joined, members)), np.array(authors), np.array(folds), members)

    def __len__(self) -> int:
        return len(self.names)

    @property
    def can_be_tried(self) -> bool:
        """Trials on one author alone would reward a method for naming that author whatever the text."""
        return len(self) - len(self.single_work) >= 2

    @property
    def single_work(self) -> list[str]:
        return [self.names[author] for author in self.authors[self.folds == NEVER_HELD_OUT]]


def _check(works: dict[str, list[list[Text]]]) -> None:
    if len(works) < 2:
        raise InputError(
            f"The candidates' texts have {counted(len(works), 'author')}, and at least two are needed.",
            Phrase(
                "Name the files Author_Title, give each author a folder, or add a metadata.csv. For one "
                "person, use {}.",
                Analysis("verify"),
            ),
        )
    if len(works) > MOST_CANDIDATES:
        raise InputError(
            f"There are {len(works):,} candidates, and the limit is {MOST_CANDIDATES:,}.",
            Phrase("Choose some with {}.", Option("where")),
        )
    if scant := [author for author, own in works.items() if sum(map(_words, own)) < MIN_WORDS]:
        raise InputError(
            f"These candidates have under {MIN_WORDS} words, which show no style: {some(scant)}.",
            "Add texts by them, or leave them out.",
        )


def _joined(texts: Sequence[Text]) -> Text:
    return (
        texts[0]
        if len(texts) == 1
        else replace(texts[0], normalised=NormalisedText.joined([text.normalised for text in texts]))
    )


def _words(texts: Sequence[Text]) -> int:
    return sum(map(len, texts))


def _units(works: Sequence[list[Text]], shortest: int) -> list[list[Text]]:
    groups: list[list[Text]] = []
    words = shortest
    for work in works:
        if words >= shortest:
            groups.append([])
            words = 0
        groups[-1] += work
        words += _words(work)
    if len(groups) > 1 and words < shortest:
        groups[-2:] = [groups[-2] + groups[-1]]
    return groups

"""The candidates' texts, arranged for training and for holding works out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylome.advice import Analysis, Option, Phrase, counted, some
from stylome.arrays import Flags, Ints
from stylome.corpus.texts import Text, in_file_order
from stylome.errors import InputError
from stylome.runtime.context import warn
from stylome.runtime.executor import threaded_map
from stylome.style.trials import MIN_WORDS
from stylome.style.works import works_of
from stylome.text.normalised import NormalisedText

FOLDS = 3
MOST_CANDIDATES = 2_000
NEVER_HELD_OUT = -1
_SHORTEST_WORK = 600  # words. A work of two pieces already shows what varies with the subject.
_MOST_UNITS = 2_500  # past this, the works of each fold are joined, which bounds memory


@dataclass(frozen=True)
class Candidates:
    """The possible authors, with their own words in units that can be held out."""

    names: tuple[str, ...]
    units: tuple[Text, ...]
    """Each author's `works_of`, in the order of `names`."""
    authors: Ints
    """The author of each unit, shape (n_units,)."""
    folds: Ints
    """The fold of each unit. Every author's first is in fold 0, so that holding it out weakens all alike."""
    recut: Flags
    """Whether each author's units are parts of one run of text, and not separate works."""
    texts: tuple[Sequence[Text], ...]
    """Each author's texts as they were given."""

    @classmethod
    def of(cls, texts: Sequence[Text], closed_set: bool = False) -> "Candidates":
        """Group texts by their authors, and refuse candidates who cannot be compared.

        In a `closed_set` nobody may be left out, since the others would share the certainty.
        """
        if unknown := [text.document.name for text in texts if text.document.author is None]:
            warn(f"Left out of the candidates, for want of an author: {some(unknown)}.")
        by_author: dict[str, list[Text]] = {}
        for text in texts:
            if text.document.author:
                by_author.setdefault(text.document.author, []).append(text)
        given = {author: in_file_order(by_author[author]) for author in sorted(by_author)}
        given = given if closed_set else _without_quiet_senders(given)
        _check(given)
        works = threaded_map(_own_works, list(given.values()))
        recut = [
            own[0].document.work not in {text.document.work for text in original}
            for own, original in zip(works, given.values(), strict=True)
        ]
        if sum(map(len, works)) > _MOST_UNITS:
            works = [[_joined(own[fold::FOLDS]) for fold in range(min(FOLDS, len(own)))] for own in works]
        folds = [i % FOLDS if len(own) > 1 else NEVER_HELD_OUT for own in works for i in range(len(own))]
        return cls(
            tuple(given),
            tuple(work for own in works for work in own),
            np.repeat(np.arange(len(works)), list(map(len, works))),
            np.array(folds),
            np.array(recut),
            tuple(given.values()),
        )

    def __len__(self) -> int:
        return len(self.names)

    @property
    def single_work(self) -> list[str]:
        """The candidates who were given with one work, so that no trial on them is across works."""
        return [
            name
            for name, own in zip(self.names, self.texts, strict=True)
            if len({text.document.work for text in own}) == 1
        ]


def _without_quiet_senders(texts: dict[str, list[Text]]) -> dict[str, list[Text]]:
    """Leave out a chat's members who hardly wrote. Most groups have some, and nobody chose them."""
    quiet = [
        author
        for author, own in texts.items()
        if sum(map(len, own)) < MIN_WORDS and "sender" in own[0].document.metadata
    ]
    if not quiet or len(texts) - len(quiet) < 2:
        return texts
    warn(f"Left out of the candidates, but not ruled out, for having under {MIN_WORDS} words: {some(quiet)}.")
    return {author: own for author, own in texts.items() if author not in quiet}


def _check(texts: dict[str, list[Text]]) -> None:
    if len(texts) < 2:
        raise InputError(
            f"The candidates' texts have {counted(len(texts), 'author')}, and at least two are needed.",
            Phrase(
                "Name the files Author_Title, give each author a folder, or add a metadata.csv. For one "
                "person, use {}.",
                Analysis("verify"),
            ),
        )
    if len(texts) > MOST_CANDIDATES:
        raise InputError(
            f"There are {len(texts):,} candidates, and the limit is {MOST_CANDIDATES:,}.",
            Phrase("Choose some with {}.", Option("where")),
        )
    if scant := [author for author, own in texts.items() if sum(map(len, own)) < MIN_WORDS]:
        raise InputError(
            f"These candidates have under {MIN_WORDS} words, which show no style: {some(scant)}.",
            "Add texts by them, or leave them out.",
        )


def _own_works(texts: Sequence[Text]) -> list[Text]:
    """Return an author's `works_of`, or the texts as they are if they hold nothing but repetition."""
    works = works_of(texts, _SHORTEST_WORK)
    return works if sum(map(len, works)) >= MIN_WORDS else [_joined(texts)]


def _joined(texts: Sequence[Text]) -> Text:
    return Text.unmarked(texts[0].document, NormalisedText.joined([text.normalised for text in texts]))

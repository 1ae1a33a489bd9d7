"""The reference as every analysis sees it: the features of its pieces, with no running text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import TypeVar

import numpy as np

from stylome.arrays import Flags, Floats, Ints, numbered
from stylome.corpus.texts import Text
from stylome.fitted import fitted
from stylome.reuse.copies import CopyIndex
from stylome.runtime.executor import threaded_map
from stylome.runtime.loading import lazy
from stylome.style.cohort import Cohort
from stylome.style.space import PIECE_WORDS, StyleSpace
from stylome.style.typicality import Typicality, coverage
from stylome.style.views.given import Embedder
from stylome.style.works import PARTS, works_of
from stylome.text.normalised import pieces_of

T = TypeVar("T")

MOST_PIECES = 1_000
FEWEST_AUTHORS = 4
"""It takes so many to hold one out and still have a cohort. With fewer, each work stands for an author."""


def author_key(text: Text) -> tuple[str, str]:
    """Return who wrote a text, as far as is known: its author, or else whoever wrote its work."""
    return ("author", text.document.author) if text.document.author else ("work", text.document.work)


def arranged(reference: Sequence[Text]) -> list[Text]:
    """Return each author's `works_of`, whatever the order of the files. A great many are thinned."""
    by_author: dict[tuple[str, str], list[Text]] = {}
    for text in reference:
        by_author.setdefault(author_key(text), []).append(text)
    authors = [by_author[key] for key in _thinned(sorted(by_author), MOST_PIECES // PARTS)]
    return _thinned([work for works in threaded_map(works_of, authors) for work in works], MOST_PIECES)


def _thinned(items: Sequence[T], most: int) -> list[T]:
    most = min(len(items), most)
    return [items[i * len(items) // most] for i in range(most)]


def _fit(reference: Sequence[Text], embedder: Embedder | None) -> tuple[StyleSpace, Ints, Ints]:
    pieces, text_ids = pieces_of([text.normalised for text in reference], PIECE_WORDS, MOST_PIECES)
    work_ids = numbered([(author_key(text), text.document.work) for text in reference])
    author_ids = numbered([author_key(text) for text in reference])
    enough = author_ids.max() + 1 >= FEWEST_AUTHORS
    return (
        StyleSpace.fit(pieces, work_ids[text_ids], embedder=embedder),
        text_ids,
        author_ids if enough else work_ids,
    )


@dataclass(frozen=True)
class ReferenceSet:
    space: StyleSpace
    text_ids: Ints
    """The text of each piece, shape (n_pieces,)."""
    author_ids: Ints
    """The author of each text, shape (n_texts,). An author's texts are held out together."""
    copies: CopyIndex
    whitenings: Mapping[str, Mapping[str, float]] = field(default_factory=lambda: fitted("whitenings"))
    """The noises of each `Cohort`. A model keeps those that it was calibrated with."""

    @classmethod
    def of(cls, reference: Sequence[Text], embedder: Embedder | None = None) -> "ReferenceSet":
        """Fit on texts that have been `arranged`."""
        copies = CopyIndex.of([text.fingerprints for text in reference])
        return cls(*_fit(reference, embedder), copies)

    @lazy
    def gram(self) -> Floats:
        """The cosines between its pieces, shape (n_views, n_pieces, n_pieces)."""
        return self.space.gram()

    @lazy
    def typicality(self) -> Typicality:
        gram, authors = self.gram, self.author_ids[self.text_ids]

        def covered(block: slice) -> dict[str, Floats]:
            rows = {name: view.reference_rows(block) for name, view in self.space.views.items()}
            # A real case has no text by its own author here.
            return coverage(self.space, rows, np.where(authors[block, None] == authors, -1, gram[:, block]))

        return Typicality(threaded_map(covered, self.space.blocks()))

    @lazy
    def cohorts(self) -> list[tuple[int, Cohort]]:
        """Its pieces in each view under each whitening, with the view's number."""
        gram, author_ids = self.gram, self.author_ids[self.text_ids]
        return threaded_map(
            lambda pair: (pair[0], Cohort(gram[pair[0]], author_ids, self.text_ids, **pair[1])),
            list(product(range(len(gram)), self.whitenings.values())),
        )

    def with_same_authors(self, texts: Flags) -> Flags:
        """Flag these texts and all others by their authors."""
        return np.isin(self.author_ids, self.author_ids[texts])

"""The reference as every verifier sees it: counts of its pieces, with no running text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags, Floats, Ints, bounds_of, numbered, run_means
from stylome.corpus.texts import Text
from stylome.reuse.copies import CopyIndex
from stylome.runtime.loading import lazy
from stylome.style.space import PIECE_WORDS, Placed, StyleSpace, blended, products
from stylome.style.sparse import Index, Vectors
from stylome.style.typicality import Typicality, coverage
from stylome.style.views.tokens import VIEWS
from stylome.text.normalised import NormalisedText, pieces_of

MOST_PIECES = 1_000
FEWEST_AUTHORS = 4
"""To hold one out and still have a cohort. With fewer, each work stands for an author."""
_MOST_PIECES_A_SIDE = 100

Side = Sequence[NormalisedText]
"""The texts of one side of a comparison."""


def hand_of(text: Text) -> tuple[str, str]:
    """Who wrote a text, as far as is known: its author, or else whoever wrote its work."""
    return ("author", text.document.author) if text.document.author else ("work", text.document.work)


def arranged(reference: Sequence[Text]) -> list[Text]:
    """By hand and work, so that the order of the files plays no part, and thinned to fit the panel."""
    ordered = sorted(reference, key=lambda text: (hand_of(text), text.document.work, text.document.name))
    most = min(len(ordered), MOST_PIECES)
    return [ordered[i * len(ordered) // most] for i in range(most)]


def _fitted(reference: Sequence[Text], piece_words: int, most: int) -> tuple[StyleSpace, Ints, Ints]:
    pieces, texts = pieces_of([text.normalised for text in reference], piece_words, most)
    works = numbered([(hand_of(text), text.document.work) for text in reference])
    hands = numbered([hand_of(text) for text in reference])
    return StyleSpace.fit(pieces, works[texts]), texts, hands if hands.max() + 1 >= FEWEST_AUTHORS else works


@dataclass(frozen=True)
class ReferenceSet:
    space: StyleSpace
    texts: Ints
    """Of each piece."""
    hands: Ints
    """Of each text: the groups that are held out together."""
    copies: CopyIndex
    by_view: bool = True
    """Whether `gram` keeps the views apart, as its first axis, or has them blended."""

    @classmethod
    def of(cls, reference: Sequence[Text]) -> "ReferenceSet":
        """`reference` has been `arranged`."""
        copies = CopyIndex.of([text.sample for text in reference])
        return cls(*_fitted(reference, PIECE_WORDS, MOST_PIECES), copies)

    @classmethod
    def of_candidates(cls, texts: Sequence[Text], piece_words: int, most: int) -> "ReferenceSet":
        """For attribution, which blends the views, and looks for no copies here."""
        return cls(*_fitted(texts, piece_words, most), CopyIndex.of([]), by_view=False)

    @lazy
    def _surveyed(self) -> tuple[Floats, Typicality]:
        size, hands = len(self.space), self.hands[self.texts]
        gram = np.empty((len(VIEWS), size, size) if self.by_view else (size, size), np.float32)

        def visit(rows: slice, placed: Placed, cosines: Floats) -> Floats:
            gram[..., rows, :] = cosines if self.by_view else blended(cosines)
            # A real case has no text by its own hand here.
            np.copyto(cosines, -1, where=hands[rows, None] == hands)
            return coverage(self.space, placed, cosines)

        return gram, Typicality(np.vstack(self.space.survey(visit)))

    @property
    def gram(self) -> Floats:
        """The cosines between its pieces."""
        return self._surveyed[0]

    @property
    def typicality(self) -> Typicality:
        return self._surveyed[1]

    def with_hands(self, texts: Flags) -> Flags:
        """These texts and all others by the same hands."""
        return np.isin(self.hands, self.hands[texts])


class Samples:
    """Sides of comparisons, each its pieces' mean, measured against a panel as far as a verifier asks."""

    def __init__(self, panel: ReferenceSet, sides: Sequence[Side]) -> None:
        self.panel, self.sides = panel, sides
        self.words = np.array([sum(map(len, side)) for side in sides])
        own = [pieces_of(side, PIECE_WORDS, _MOST_PIECES_A_SIDE)[0] for side in sides]
        self._pieces = [piece for pieces in own for piece in pieces]
        self.piece_counts = np.array([len(pieces) for pieces in own])
        self._bounds = bounds_of(self.piece_counts)

    @lazy
    def _placed(self) -> Placed:
        return self.panel.space.place(self._pieces)

    @lazy
    def _vectors(self) -> list[Vectors]:
        return [vectors.means(self._bounds) for vectors in self._placed.vectors]

    @lazy
    def _indexes(self) -> list[Index]:
        return [Index([vectors], len(vectors)) for vectors in self._vectors]

    @lazy
    def _pieces_to_panel(self) -> Floats:
        return products(self._placed.vectors, self.panel.space.indexes)

    @lazy
    def to_panel(self) -> Floats:
        """Views by sides by the panel's pieces."""
        return products(self._vectors, self.panel.space.indexes)

    def blended_to_panel(self) -> Floats:
        """`blended(to_panel)`, from the products that `typicality` needs anyway."""
        return run_means(blended(self._pieces_to_panel), self._bounds)

    @lazy
    def squares(self) -> Floats:
        """Views by sides."""
        return np.array([vectors.squares() for vectors in self._vectors])

    def products(self, other: "Samples") -> Floats:
        """Views by these sides by the other's."""
        return products(self._vectors, other._indexes)

    def typicality(self, left_out: Flags) -> Floats:
        """Sides by measures of it, and last, their pieces' relative length, which sways those a little."""
        space, cosines = self.panel.space, self._pieces_to_panel
        if left_out.any():
            cosines = cosines[..., ~left_out[self.panel.texts]]
        scores = self.panel.typicality(run_means(coverage(space, self._placed, cosines), self._bounds))
        sizes = space.axes["words"].sizes(self._placed.counts[list(VIEWS).index("words")])
        return np.column_stack([scores, np.log(run_means(sizes, self._bounds))])

"""The reference as every verifier sees it: counts of its pieces, with no running text."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags, Floats, Ints
from stylome.corpus.texts import Text
from stylome.runtime.lazy import lazy
from stylome.text.overlap import CopyIndex
from stylome.text.prose import Prose
from stylome.vectors.excerpts import averaging, pieces_of
from stylome.vectors.space import PIECE_WORDS, Placed, StyleSpace
from stylome.vectors.typicality import Typicality, coverage

MOST_PIECES = 1_000
FEWEST_AUTHORS = 4
"""To hold one out and still have a cohort. With fewer, each work stands for an author."""
_MOST_PIECES_A_SIDE = 100

Side = Sequence[Prose]
"""The texts of one side of a comparison."""


def numbered(labels: Sequence[Hashable]) -> Ints:
    """Each label's place in the order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels], np.int64)


def hand_of(text: Text) -> tuple[str, str]:
    """Who wrote a text, as far as is known: its author, or else whoever wrote its work."""
    return ("author", text.document.author) if text.document.author else ("work", text.document.work)


def arranged(reference: Sequence[Text]) -> list[Text]:
    """By hand and work, so that the order of the files plays no part, and thinned to fit the panel."""
    ordered = sorted(reference, key=lambda text: (hand_of(text), text.document.work, text.document.name))
    most = min(len(ordered), MOST_PIECES)
    return [ordered[i * len(ordered) // most] for i in range(most)]


@dataclass(frozen=True)
class Panel:
    space: StyleSpace
    texts: Ints
    """Of each piece."""
    hands: Ints
    """Of each text: the groups that are held out together."""
    copies: CopyIndex

    @classmethod
    def of(
        cls, reference: Sequence[Text], piece_words: int = PIECE_WORDS, most: int = MOST_PIECES
    ) -> "Panel":
        """`reference` has been `arranged`."""
        pieces, texts = pieces_of([text.prose for text in reference], piece_words, most)
        works = numbered([(hand_of(text), text.document.work) for text in reference])
        hands = numbered([hand_of(text) for text in reference])
        copies = CopyIndex.of([text.shingles for text in reference])
        return cls(
            StyleSpace.fit(pieces, works[texts]),
            texts,
            hands if hands.max() + 1 >= FEWEST_AUTHORS else works,
            copies,
        )

    @lazy
    def placed(self) -> Placed:
        return self.space.own_pieces()

    @lazy
    def gram(self) -> Floats:
        return self.placed.cosines(self.placed)

    @lazy
    def typicality(self) -> Typicality:
        hands = self.hands[self.texts]
        return Typicality(
            coverage(self.space, self.placed, np.where(hands[:, None] == hands, np.float32(-1), self.gram))
        )

    def with_hands(self, texts: Flags) -> Flags:
        """These texts and all others by the same hands."""
        return np.isin(self.hands, self.hands[texts])


class Samples:
    """Sides of comparisons, measured against a panel as far as a verifier asks."""

    def __init__(self, panel: Panel, sides: Sequence[Side]) -> None:
        self.panel, self.sides = panel, sides
        self.words = np.array([sum(map(len, side)) for side in sides])
        own = [pieces_of(side, PIECE_WORDS, _MOST_PIECES_A_SIDE)[0] for side in sides]
        self._pieces = [piece for pieces in own for piece in pieces]
        self.piece_counts = np.array([len(pieces) for pieces in own])
        self._means = averaging(np.repeat(np.arange(len(sides)), self.piece_counts))

    @lazy
    def placed(self) -> Placed:
        return self.panel.space.place(self._pieces)

    @lazy
    def _to_panel(self) -> Floats:
        return self.placed.cosines(self.panel.placed)

    @lazy
    def to_panel(self) -> Floats:
        """Views by sides by the panel's pieces."""
        return np.asarray(self._means @ self._to_panel)

    @lazy
    def squares(self) -> Floats:
        """Views by sides."""
        return np.diagonal(self.products(self), axis1=1, axis2=2)

    def products(self, other: "Samples") -> Floats:
        """Views by these sides by the other's."""
        return np.asarray(self._means @ self.placed.cosines(other.placed) @ other._means.T)

    def typicality(self, left_out: Flags) -> Floats:
        """Sides by measures of it, and last, their pieces' relative length, which sways those a little."""
        cosines = self._to_panel[..., ~left_out[self.panel.texts]] if left_out.any() else self._to_panel
        scores = self.panel.typicality(self._means @ coverage(self.panel.space, self.placed, cosines))
        sizes = self._means @ self.placed.counts["words"].totals / self.panel.space.axes["words"].usual_size
        return np.column_stack([scores, np.log(sizes)])

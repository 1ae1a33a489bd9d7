"""Choosing the pieces that stand for a set of texts, within a budget."""

from collections.abc import Sequence

import numpy as np

from stylome.arrays import Ints
from stylome.text.prose import Prose, piece_count

_RUN = 4  # pieces are taken in runs, so that a run is a real excerpt


def fair_shares(wanted: Ints, budget: int) -> Ints:
    """Each gets what it wants up to a common cap: the highest that the budget allows, and at least 1."""
    low, high = 1, int(wanted.max())
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if np.minimum(wanted, middle).sum() <= budget else (low, middle - 1)
    return np.minimum(wanted, low)


def spread_pieces(text: Prose, length: int, most: int) -> list[Prose]:
    """At most `most` of the text's pieces, in runs that are spread evenly through it."""
    count = piece_count(len(text), length)
    most = min(most, count)
    runs = -(-most // _RUN)
    chosen = [i + (count - most) * (2 * (i // _RUN) + 1) // (2 * runs) for i in range(most)]
    return [text[len(text) * i // count : len(text) * (i + 1) // count] for i in chosen]


def pieces_of(texts: Sequence[Prose], length: int, budget: int) -> tuple[list[Prose], Ints]:
    """About `budget` pieces at most, with the text that each is from. Long texts give way first."""
    shares = fair_shares(np.array([piece_count(len(text), length) for text in texts]), budget)
    pieces = [
        piece
        for text, n in zip(texts, shares.tolist(), strict=True)
        for piece in spread_pieces(text, length, n)
    ]
    return pieces, np.repeat(np.arange(len(texts)), shares)

"""Planning a contrast's segments: their length, and which short texts are joined to fill them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from stylome.advice import Option, Phrase, counted
from stylome.arrays import Ints
from stylome.corpus.document import Document
from stylome.errors import InputError

SEGMENT_WORDS = 2_000
_FEWEST_SEGMENTS = 10
_SHORTEST_SEGMENT = 100
_SHORTEST_ALONE = 250  # words. Shorter texts are joined, and never set the length.
_MAY_BE_JOINED = 0.1  # of a side's words
_KINSHIPS: tuple[Callable[[Document], Hashable], ...] = (
    lambda document: document.work,
    lambda document: document.author,
    lambda _: None,
)


def fitting_size(sides: Sequence[Ints]) -> int:
    """Return the length of segment that suits both sides, given their texts' lengths in words."""
    fewest, most = sorted(int(lengths.sum()) for lengths in sides)
    if fewest < _SHORTEST_SEGMENT and most >= SEGMENT_WORDS:
        raise InputError(
            f"One side has only {counted(fewest, 'word')}, so every one of them would seem typical of it.",
            Phrase("Add texts to that side. To compare them all the same, give {}.", Option("segment")),
        )
    return min(map(_size_for, sides))


def _size_for(lengths: Ints) -> int:
    """Return the length of segment that suits one side, given its texts' lengths in words.

    It is short enough to give ten segments, and to fit the texts that hold nine tenths of the words.
    Weighing texts by their words keeps any number of notes from deciding for a shelf of novels.
    """
    total = int(lengths.sum())
    size = min(SEGMENT_WORDS, max(total // _FEWEST_SEGMENTS, min(total, _SHORTEST_SEGMENT), 1))
    longer = np.sort(lengths[lengths >= _SHORTEST_ALONE])
    if 2 * longer.sum() <= total:
        return size
    return min(size, int(longer[np.searchsorted(longer.cumsum(), _MAY_BE_JOINED * longer.sum())]))


def pools(documents: Sequence[Document], lengths: Ints, size: int) -> list[list[int]]:
    """Group the texts that are shorter than a segment, so that each group fills at least one.

    They join the short texts of their work, or else of their author, or else all that are left. Those that
    still fill no segment are in no group.
    """
    found = []
    left: list[int] = np.flatnonzero((lengths > 0) & (lengths < size)).tolist()
    for kinship in _KINSHIPS:
        groups = defaultdict(list)
        for text in left:
            groups[kinship(documents[text])].append(text)
        full = {key for key, texts in groups.items() if lengths[texts].sum() >= size}
        found += [texts for key, texts in groups.items() if key in full]
        left = [text for text in left if kinship(documents[text]) not in full]
    return found

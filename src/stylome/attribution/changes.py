"""Changes of style in a text, with no candidates to compare it to.

Pieces are described by their common words and marks, less those that are mostly capitalised, as names are.
Whatever varies between neighbouring pieces, such as the share of dialogue, is whitened away. The text is then
parted in two styles. The split stands only if it is sharper than nearly all in novels by one hand.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from stylome.arrays import Flags, Floats, Ints
from stylome.attribution.segmentation import best_path
from stylome.fitted import fitted
from stylome.style.views.tokens import TokenBatch, find_function_words
from stylome.text.counting import Counts
from stylome.text.normalised import NormalisedText

PIECE_WORDS = 250
FEWEST_PIECES = 12
_CANDIDATE_TOKENS, _TOKENS, _STRETCHES = 300, 250, 10
_MOST_CAPITALS, _LOWEST_MEAN = 0.6, 0.05
_SMOOTHING, _ROUNDS, _PRICE = 4, 4, 25.0
_MOST_STYLES = 6
_FEWEST_CAPITALS, _CASELESS_PIECES, _LONGEST_PIECE = 0.01, 100, 2_500  # capitals a word; pieces; words


class Split(NamedTuple):
    """A parting of a text's pieces into two styles."""

    second: Flags
    """Which pieces are in the second style."""
    leaning: Floats
    """Each piece's place on the line between the two styles, which lie at -1 and 1."""
    log_contrast: float
    conditions: Floats
    """What the contrast of a text by one hand depends on."""

    @property
    def excess(self) -> float:
        """How far the contrast exceeds what one hand can show. It is above 0 for a real change."""
        return self.log_contrast - float(self.conditions @ np.array(fitted("changes")["weights"]))


def piece_words(text: NormalisedText) -> int:
    """Return the length of a piece. Without capitals names cannot be left out, so it must outlast a scene."""
    if np.count_nonzero(text.codes != text.words().codes) >= _FEWEST_CAPITALS * len(text):
        return PIECE_WORDS
    return min(max(PIECE_WORDS, len(text) // _CASELESS_PIECES), _LONGEST_PIECE)


def styles_of(pieces: Sequence[NormalisedText]) -> tuple[Ints, Split | None]:
    """Return each piece's style, numbered in order of appearance, and the first split that was tried."""
    styles, first = np.zeros(len(pieces), int), best_split(pieces)
    waiting = [(np.arange(len(pieces)), first)]
    while waiting and styles.max() + 1 < _MOST_STYLES:
        members, split = waiting.pop(0)
        if split and split.excess > 0:
            styles[members[split.second]] = styles.max() + 1
            sides = (members[~split.second], members[split.second])
            waiting += [(side, best_split([pieces[i] for i in side])) for side in sides]
    return np.argsort(np.argsort(np.unique(styles, return_index=True)[1]))[styles], first


def best_split(pieces: Sequence[NormalisedText]) -> Split | None:
    """Return the best split in two, or None if there is too little text or no split pays for its switches."""
    if len(pieces) < FEWEST_PIECES:
        return None
    rates = _rates(pieces)
    if not rates.any():
        return None
    points = _whitened(rates)
    smoothed = np.lib.stride_tricks.sliding_window_view(points, _SMOOTHING, axis=0).sum(axis=2)
    second = points @ np.linalg.eigh(smoothed.T @ smoothed)[1][:, -1] > 0
    for _ in range(_ROUNDS):
        if second.all() or not second.any():
            return None
        one, other = points[~second].mean(axis=0), points[second].mean(axis=0)
        evidence = (points - (one + other) / 2) @ (other - one)
        second = best_path(np.column_stack([0 * evidence, evidence]), _PRICE) == 1
    if second.all() or not second.any():
        return None
    apart, size = points[second].mean(axis=0) - points[~second].mean(axis=0), second.sum() * (~second).mean()
    # The mean of absolute differences, since two authors differ in many features and two topics in a few.
    contrast = np.abs(apart).mean() ** 2 * size
    conditions = np.array([1, np.log(size), np.log(len(pieces)), 10 / len(pieces)])
    leaning = 2 * evidence / ((other - one) @ (other - one)) * (-1 if second[0] else 1)
    return Split(second != second[0], leaning, float(np.log(contrast)), conditions)


def _rates(pieces: Sequence[NormalisedText]) -> Floats:
    """Return the centred roots of the rates, shape (n_pieces, n_tokens). A root's noise is much the same."""
    tokens = find_function_words(
        pieces, np.arange(len(pieces)) * _STRETCHES // len(pieces), _CANDIDATE_TOKENS
    )
    parts, capitals = [], np.zeros(len(tokens) + 1)
    for text in TokenBatch.batches(pieces, tokens):
        parts.append(Counts.of(text.function_ids + 1, text.bounds))  # column 0 takes the masked tokens
        capitals += np.bincount(text.function_ids + 1, text.capitals, len(capitals))
    counts = Counts.stacked(parts).dense(len(capitals))
    usable = (capitals < _MOST_CAPITALS * counts.sum(axis=0)) & (counts.mean(axis=0) > _LOWEST_MEAN)
    usable[0] = False
    kept = np.flatnonzero(usable)
    kept = kept[np.argsort(-np.count_nonzero(counts[:, kept], axis=0), kind="stable")[:_TOKENS]]
    roots = np.sqrt(300 * counts[:, kept] / counts.sum(axis=1, keepdims=True) + 0.25)
    return np.asarray(roots - roots[0] - (roots - roots[0]).mean(axis=0))


def _whitened(points: Floats) -> Floats:
    steps = np.diff(points, axis=0) / np.sqrt(2)
    spread = np.sqrt((steps**2).mean(axis=0) + 0.005)
    steps /= spread
    variances, axes = np.linalg.eigh(steps.T @ steps / len(steps))
    damping = (axes * np.sqrt(np.minimum(1, 2 / (variances + 1)))) @ axes.T
    return np.asarray(points / spread @ damping / np.sqrt(((steps @ damping) ** 2).mean()))

"""Changes of style in a text, with no candidates to compare it to.

The text's pieces are compared with each other in every view, and parted where the two parts differ most. A
logistic regression, fitted on texts by one hand and by two, says from each view's contrast whether that is a
change of hand or only the drift of one writer's subject. Each part is then searched again.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from stylome.arrays import Flags, Floats, Ints
from stylome.attribution.segmentation import best_path
from stylome.fitted import fitted, weights_for
from stylome.style.space import StyleSpace
from stylome.text.normalised import NormalisedText

FEWEST_WORDS = 1_000
_PIECE_WORDS, _MOST_PIECES, _FEWEST_PIECES = 100, 300, 8
_SHORTEST_PART, _SMALLEST_SHARE = 3, 1 / 25  # in pieces; of the text
_STRETCHES = 10  # they stand for works, so that a name which crowds into one weighs little
_SEARCH_WEIGHTS = {"encoder": 2.0}  # every other view has 1
_SMOOTHING, _ROUNDS, _PRICE = 4, 3, 10.0
_GAIN_FROM_TURNS = 1.5  # any text can be parted a little more sharply with more changes
_MOST_STYLES = 6
_STEP_NOISES = (0.3, 3.0)  # the first discounts much of what varies between neighbours, and the second little


class ErrorRates(NamedTuple):
    false_alarms: float
    """The share of texts by one hand in which a change is found."""
    misses: float
    """The share of texts by two hands whose change is missed, or misplaced by 300 words and a fiftieth."""


class Split(NamedTuple):
    """A parting of a text's pieces into two styles."""

    second: Flags
    """Which pieces are in the second style."""
    leaning: Floats
    """Each piece's place on the line between the two styles, which lie at -1 and 1."""
    features: dict[str, float]
    words: int

    @property
    def _band(self) -> dict[str, float]:
        """The threshold and the error rates for texts of about its length."""
        bands: list[dict[str, float]] = fitted("changes")["bands"]
        return next((band for band in bands[::-1] if band["words"] <= self.words), bands[0])

    @property
    def stands(self) -> bool:
        """Whether it is sharper than nearly all splits of texts by one hand."""
        odds = weights_for(fitted("changes"), list(self.features)) @ list(self.features.values())
        return bool(odds > self._band["threshold"])

    @property
    def error_rates(self) -> ErrorRates:
        return ErrorRates(self._band["false alarms"], self._band["misses"])


def piece_words(text: NormalisedText) -> int:
    return max(_PIECE_WORDS, len(text) // _MOST_PIECES)


def styles_of(pieces: Sequence[NormalisedText]) -> tuple[Ints, Split | None]:
    """Return each piece's style, numbered in order of appearance, and the first split that was tried."""
    styles, first = np.zeros(len(pieces), int), best_split(pieces)
    waiting = [(np.arange(len(pieces)), first)]
    while waiting and styles.max() + 1 < _MOST_STYLES:
        members, split = waiting.pop(0)
        if split and split.stands:
            styles[members[split.second]] = styles.max() + 1
            sides = (members[~split.second], members[split.second])
            waiting += [(side, best_split([pieces[i] for i in side])) for side in sides]
    return np.argsort(np.argsort(np.unique(styles, return_index=True)[1]))[styles], first


def best_split(pieces: Sequence[NormalisedText]) -> Split | None:
    """Return the best split in two, or None if there is too little text, or nothing in it varies."""
    if len(pieces) < _FEWEST_PIECES:
        return None
    space = StyleSpace.fit(pieces, np.arange(len(pieces)) * _STRETCHES // len(pieces))
    views = dict(zip(space.views, space.gram(), strict=True))
    grams = {name: _centred(own) for name, own in views.items()}
    gram = np.sum(
        [_SEARCH_WEIGHTS.get(name, 1) * own / (own.std() + 1e-4) for name, own in grams.items()], axis=0
    )
    if gram.std() < 0.1:
        return None
    second = _parted(gram)
    second, words = second != second[0], sum(map(len, pieces))
    return Split(second, _leaning(gram, second), _features(views, second, words), words)


def _centred(cosines: Floats) -> Floats:
    """Return cosines whose rows and columns have a mean near 0, without each piece's own."""
    others = ~np.eye(len(cosines), dtype=bool)
    means = (cosines * others).sum(axis=1, dtype=float) / (len(cosines) - 1)
    return np.asarray((cosines - means - means[:, None] + means.mean()) * others)


def _scatter(gram: Floats, second: Flags) -> float:
    signs = second - second.mean()
    return float(signs @ gram @ signs / (signs @ signs))


def _parted(gram: Floats) -> Flags:
    """Part the pieces at one place or, if that is much sharper, into turns of two styles."""
    count = len(gram)
    fewest = max(_SHORTEST_PART, int(_SMALLEST_SHARE * count))
    once = max(
        (np.arange(count) >= at for at in range(fewest, count - fewest + 1)), key=lambda s: _scatter(gram, s)
    )
    near = np.abs(np.arange(count)[:, None] - np.arange(count)) < _SMOOTHING
    turns = near @ np.linalg.eigh(near @ gram @ near)[1][:, -1] > 0
    for _ in range(_ROUNDS):
        if min(turns.sum(), (~turns).sum()) < fewest:
            return once
        leaning = _leaning(gram, turns)
        evidence = 2 * leaning / (np.mean((leaning - np.where(turns, 1, -1)) ** 2) + 0.1)
        turns = best_path(np.column_stack([0 * evidence, evidence]), _PRICE) == 1
    enough = min(turns.sum(), (~turns).sum()) >= fewest
    return turns if enough and _scatter(gram, turns) > _GAIN_FROM_TURNS * _scatter(gram, once) else once


def _leaning(gram: Floats, second: Flags) -> Floats:
    scores = gram @ (second - second.mean())
    low, high = scores[~second].mean(), scores[second].mean()
    return np.asarray((2 * scores - low - high) / max(high - low, 1e-9))


def _contrast(cosines: Floats, second: Flags, noise: float) -> float:
    """Return how far the parts lie apart, less what varies between neighbours, such as the share of talk."""
    signs = np.where(second, 1 / second.sum(), -1 / (~second).sum())
    steps = np.diff(np.eye(len(second)), axis=0)[~np.diff(second)]
    along = steps @ cosines @ signs
    within = steps @ cosines @ steps.T + noise * np.eye(len(steps))
    square = (signs @ cosines @ signs - along @ np.linalg.solve(within, along)) / (signs @ signs)
    return 3 * float(np.log(abs(square) + 0.1))


def _features(views: Mapping[str, Floats], second: Flags, words: int) -> dict[str, float]:
    """Describe how sharply each view's cosines tell the parts apart, and how much text shows it."""
    size = float(np.log(second.sum() * (~second).mean() / 10))
    features = {"size": size, "piece": float(np.log(words / len(second) / _PIECE_WORDS))}
    features |= {"size squared": size**2, "pieces": float(np.log(len(second) / 50))}
    features["changes"] = float(np.log(np.count_nonzero(np.diff(second))))
    for name, cosines in views.items():
        contrast, plain = (_contrast(cosines, second, noise) for noise in _STEP_NOISES)
        features |= {name: contrast, f"{name} plain": plain, f"{name} by size": contrast * size}
        # English has a view more, so each view brings its own allowance for the sizes.
        features |= {f"with {name}": 1.0, f"size with {name}": size, f"piece with {name}": features["piece"]}
    return features | {"intercept": 1.0}

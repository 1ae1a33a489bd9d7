"""The grammatical words and the marks that speak most for one source of a text and for another."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from stylome.arrays import Flags, Floats, bounds_of
from stylome.runtime.executor import batched, threaded_map
from stylome.style.closed_classes import CLOSED_CLASSES
from stylome.style.sides import Side
from stylome.style.space import StyleSpace
from stylome.style.views.tokens import TokenBatch, find_function_words
from stylome.text.characters import DIGIT
from stylome.text.counting import Counts
from stylome.text.normalised import NormalisedText
from stylome.text.vocabulary import Vocabulary

SHOWN = 8
_PRIOR_COUNT = 3.0  # a side's rate is drawn toward the usual one by so many occurrences
_WORDS_AT_ONCE = 40_000  # a book is counted in steps, since its tokens take many times its own memory
_PER = 1_000
_TELLING_WORDS, _LEAST_LISTED = 20, 10  # a language is known if its list has so many of the commonest words
_UNLISTED_WORDS, _UNLISTED_LETTERS = 30, 3
_MOST_EDITED_RATIO = 4.0


@dataclass(frozen=True, slots=True)
class Marker:
    """A word or a mark that illustrates an answer."""

    feature: str
    weight: float
    """Positive if it speaks for the first source, and negative if for the other."""
    rates: tuple[float, float, float | None]
    """Its rates in a thousand words and marks: in the questioned text, the first source and the other."""

    @property
    def survives_reprinting(self) -> bool:
        """Whether it is a word that both sources use at rates which spelling alone would not explain."""
        low, high = sorted([self.rates[1], self.rates[2] or 0])
        return self.feature.isalpha() and high <= _MOST_EDITED_RATIO * low


def token_counts(tokens: Vocabulary, sides: Sequence[Side]) -> Floats:
    """Count the tokens in each side, shape (n_sides, n_tokens + 1). The last column counts all others."""
    pieces = [[piece for text in side for piece in text.pieces(_WORDS_AT_ONCE)] for side in sides]

    def counted(batch: list[NormalisedText]) -> Counts:
        text = TokenBatch(batch, tokens)
        return Counts.of(
            np.where(text.function_ids < 0, np.int32(len(tokens)), text.function_ids), text.bounds
        )

    counts = Counts.stacked(threaded_map(counted, list(batched(chain(*pieces), len, _WORDS_AT_ONCE))))
    return np.add.reduceat(counts.dense(len(tokens) + 1), bounds_of(list(map(len, pieces)))[:-1])


def usual_rates(space: StyleSpace) -> Floats:
    """Return each function word's share of the texts that a space was fitted on."""
    words = space.counted_view("words")
    rates = np.r_[words.rates, 1 / len(space)]  # a token that is no feature occurs about once
    return np.asarray(rates[words.features.find(space.function_words.entries())] / words.usual_size)


def markers_between(
    tokens: Vocabulary, usual: Floats, questioned: Floats, first: Floats, other: Floats | None
) -> list[Marker]:
    """Return the markers that speak most for the `first` source, and those that speak most for the `other`.

    The sources and the questioned text are given as `token_counts`. Without an `other` source, the `usual`
    rates stand for it. A weight is the log ratio of the questioned count's Poisson likelihoods
    under the two sources' rates.
    """

    def smoothed(counts: Floats) -> Floats:
        return np.asarray((counts[:-1] + _PRIOR_COUNT) / (counts.sum() + _PRIOR_COUNT / usual))

    own, rival = smoothed(first), usual if other is None else smoothed(other)
    weights = questioned[:-1] * np.log(own / rival) - questioned.sum() * (own - rival)
    return _strongest(
        tokens, weights, questioned, first, usual if other is None else other[:-1] / other.sum()
    )


def markers_against(
    tokens: Vocabulary, usual: Floats, known: Side, questioned: NormalisedText
) -> list[Marker]:
    """Return the markers that speak most for the known texts' author, and most for the `usual` rates."""
    asked, own = token_counts(tokens, [[questioned], known])
    return markers_between(tokens, usual, asked, own, None)


def markers_intrinsic(known: Sequence[NormalisedText], questioned: NormalisedText) -> list[Marker]:
    """Return the markers whose rates agree best and worst, by a Bayes factor that needs no reference."""
    pieces = [piece for text in known for piece in text.pieces(250)[:20]]
    tokens = find_function_words(pieces, np.zeros(len(pieces), int), 50)
    questioned, own = token_counts(tokens, [[questioned], known])
    expected = (questioned + own)[:-1] * questioned.sum() / (questioned + own).sum()
    chi_square = (questioned[:-1] - expected) ** 2 / (expected * own.sum() / (questioned + own).sum())
    return _strongest(tokens, (np.log1p(expected) - chi_square) / 2, questioned, own, None)


@lru_cache(maxsize=2)
def _spelt(tokens: Vocabulary) -> NDArray[np.object_]:
    return np.array(tokens.entries().strings(), object)


@lru_cache(maxsize=2)
def _showable(tokens: Vocabulary) -> Flags:
    """Flag the marks and the grammatical words among function words, which come most widespread first.

    Where all the texts share a subject, its names and terms are as widespread as any preposition, so counts
    cannot tell them apart. In a language without a list, only the very commonest short words are safe.
    """
    strings, marks = _spelt(tokens), tokens.entries().kinds() > DIGIT
    words = [word for word, is_mark in zip(strings, marks, strict=True) if not is_mark]
    listed = max(CLOSED_CLASSES.values(), key=lambda own: len(own.intersection(words)))
    if len(listed.intersection(words[:_TELLING_WORDS])) < _LEAST_LISTED:
        listed = frozenset(word for word in words[:_UNLISTED_WORDS] if len(word) <= _UNLISTED_LETTERS)
    return np.asarray(marks | np.array([word in listed for word in strings], bool))


def _strongest(
    tokens: Vocabulary, weights: Floats, questioned: Floats, first: Floats, other: Floats | None
) -> list[Marker]:
    weights = weights * _showable(tokens)
    order = np.argsort(-weights, kind="stable")
    chosen = np.append(order[weights[order] > 0][:SHOWN], order[weights[order] < 0][::-1][:SHOWN])
    rates = zip(
        (_PER * questioned[chosen] / questioned.sum()).tolist(),
        (_PER * first[chosen] / first.sum()).tolist(),
        [None] * len(chosen) if other is None else (_PER * other[chosen]).tolist(),
        strict=True,
    )
    return list(map(Marker, _spelt(tokens)[chosen], weights[chosen].tolist(), rates))

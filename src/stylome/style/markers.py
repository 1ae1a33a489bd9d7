"""The common words and marks that speak most for one source of a text and for another."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from stylome.arrays import Floats, bounds_of
from stylome.runtime.executor import batched, threaded_map
from stylome.style.sides import Side
from stylome.style.space import StyleSpace
from stylome.style.views.tokens import TokenBatch, find_function_words
from stylome.text.counting import Counts
from stylome.text.normalised import NormalisedText
from stylome.text.vocabulary import Vocabulary

SHOWN = 8
_PRIOR_COUNT = 3.0  # a side's rate is drawn toward the usual one by so many occurrences
_WORDS_AT_ONCE = 40_000  # a book is counted in steps, since its tokens take many times its own memory
_PER = 1_000


@dataclass(frozen=True, slots=True)
class Marker:
    feature: str
    weight: float
    """Positive if it speaks for the first source, and negative if for the other."""
    rates: tuple[float, float, float | None]
    """For each thousand words and marks: in the questioned text, the first source and the other."""


def token_counts(tokens: Vocabulary, sides: Sequence[Side]) -> Floats:
    """For each side, how often each token occurs, and last, how many others do."""
    pieces = [[piece for text in side for piece in text.pieces(_WORDS_AT_ONCE)] for side in sides]

    def counted(batch: list[NormalisedText]) -> Counts:
        text = TokenBatch(batch, tokens)
        return Counts.of(
            np.where(text.function_ids < 0, np.int32(len(tokens)), text.function_ids), text.bounds
        )

    counts = Counts.stacked(threaded_map(counted, list(batched(chain(*pieces), len, _WORDS_AT_ONCE))))
    return np.add.reduceat(counts.dense(len(tokens) + 1), bounds_of(list(map(len, pieces)))[:-1])


def usual_rates(space: StyleSpace) -> Floats:
    """The function words' shares of the texts that a space was fitted on."""
    words = space.counted_view("words")
    rates = np.r_[words.rates, 1 / len(space)]  # a token that is no feature occurs about once
    return np.asarray(rates[words.features.find(space.function_words.entries())] / words.usual_size)


def markers_between(
    tokens: Vocabulary, usual: Floats, questioned: Floats, first: Floats, other: Floats | None
) -> list[Marker]:
    """From the tokens' `usual` rates and their `token_counts`. The other source may be the usual.

    A weight is the log ratio of the questioned count's Poisson likelihoods under the two sources' rates.
    """

    def smoothed(counts: Floats) -> Floats:
        return np.asarray((counts[:-1] + _PRIOR_COUNT) / (counts.sum() + _PRIOR_COUNT / usual))

    own, rival = smoothed(first), usual if other is None else smoothed(other)
    weights = questioned[:-1] * np.log(own / rival) - questioned.sum() * (own - rival)
    return _strongest(
        tokens, weights, questioned, first, usual if other is None else other[:-1] / other.sum()
    )


def markers_intrinsic(known: Sequence[NormalisedText], questioned: NormalisedText) -> list[Marker]:
    """Without a reference: the tokens whose rates agree best and worst, by the Bayes factor's BIC form."""
    pieces = [piece for text in known for piece in text.pieces(250)[:20]]
    tokens = find_function_words(pieces, np.zeros(len(pieces), int), 50)
    questioned, own = token_counts(tokens, [[questioned], known])
    expected = (questioned + own)[:-1] * questioned.sum() / (questioned + own).sum()
    chi_square = (questioned[:-1] - expected) ** 2 / (expected * own.sum() / (questioned + own).sum())
    return _strongest(tokens, (np.log1p(expected) - chi_square) / 2, questioned, own, None)


def _strongest(
    tokens: Vocabulary, weights: Floats, questioned: Floats, first: Floats, other: Floats | None
) -> list[Marker]:
    order = np.argsort(-weights, kind="stable")
    chosen = np.r_[order[weights[order] > 0][:SHOWN], order[weights[order] < 0][::-1][:SHOWN]]
    rates = zip(
        (_PER * questioned[chosen] / questioned.sum()).tolist(),
        (_PER * first[chosen] / first.sum()).tolist(),
        [None] * len(chosen) if other is None else (_PER * other[chosen]).tolist(),
        strict=True,
    )
    return list(map(Marker, tokens.entries(chosen).strings(), weights[chosen].tolist(), rates))

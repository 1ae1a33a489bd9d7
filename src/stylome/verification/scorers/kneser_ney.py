"""Interpolated Kneser-Ney models of sentences, and LambdaG's sum over them (Nini and others, 2403.08462).

A sentence is padded with start marks and one end mark. With h a context and h' the same without its first
token, P(w | h) = [max(c(hw) − D, 0) + D · types(h) · P(w | h')] / Σᵥ c(hv), or P(w | h') if h is unseen. For
the longest n-grams c is the count, and for the others the number of distinct tokens seen before them. Below
the empty context lies an even share among the tokens seen and one unknown.

LambdaG fits many small models on draws from one pool. So the pool's n-grams are numbered once, and fitting a
model is then a few additions a token, with no hashing.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from stylome.arrays import Floats, Ints, bounds_of, ranges
from stylome.runtime.jit import kernel

ORDER = 10
DISCOUNT = 0.75

_END = -1
_COUNT, _TOTAL, _TYPES = 0, 1, 2  # of an n-gram; of the n-grams that continue it; how many of those differ
_ODD = np.uint64(0x9E3779B97F4A7C15)


class Sentences(NamedTuple):
    """Sentence i is `tokens[offsets[i]:offsets[i + 1]]`. Tokens are not negative, and offsets start at 0."""

    tokens: Ints
    offsets: Ints

    @property
    def size(self) -> int:
        return len(self.offsets) - 1

    @classmethod
    def of(cls, sentences: Sequence[Sequence[int]]) -> "Sentences":
        tokens = np.array([token for sentence in sentences for token in sentence], np.int32)
        return cls(tokens, bounds_of(list(map(len, sentences))))

    @classmethod
    def joined(cls, parts: Iterable["Sentences"]) -> "Sentences":
        tokens, offsets = zip(*parts, strict=True)
        return cls(np.concatenate(tokens), bounds_of(np.concatenate(list(map(np.diff, offsets)))))

    def take(self, chosen: Ints) -> "Sentences":
        lengths = np.diff(self.offsets)[chosen]
        return Sentences(self.tokens[ranges(self.offsets[chosen], lengths)], bounds_of(lengths))


class _Grams(NamedTuple):
    """`numbers[row, n]` names the n tokens that end at a row. A sentence has a row for each mark too."""

    numbers: Ints
    first_rows: Ints


class SentencePool:
    """Sentences from which models are drawn. Threads may share it. It takes about 250 bytes a token."""

    def __init__(self, sentences: Sentences, order: int = ORDER, discount: float = DISCOUNT) -> None:
        self.order, self.discount, self.size = order, discount, sentences.size
        most = order * (len(sentences.tokens) + sentences.size) + order + 2
        self._slots = np.zeros(1 << (most * 3 // 2).bit_length(), np.int32)
        self._keys = np.empty(most, np.int64)
        self._grams, self._distinct = self._numbered(sentences, enter=True)
        self._blank_tallies: list[Ints] = []  # kept, since fresh memory costs more than fitting a model

    def log_probabilities(self, questioned: Sentences, samples: Ints | None = None) -> Floats:
        """Return log10 P of each questioned token, with a further column after each sentence for its end.

        There is a row for each row of `samples`, which lists the sentences that one model is fitted on. By
        default there is one model, of the whole pool. To score many texts under the same models, join them.
        """
        drawn = np.arange(self.size)[None] if samples is None else np.ascontiguousarray(samples, np.int64)
        if drawn.ndim != 2 or drawn.size == 0 or drawn.min() < 0 or drawn.max() >= self.size:
            raise ValueError("Each sample must be a row of one or more of the pool's sentences.")
        asked, _ = self._numbered(questioned, enter=False)
        try:
            tallies = self._blank_tallies.pop()
        except IndexError:
            tallies = np.zeros((self._distinct, 3), np.int32)
        chances = np.empty((len(drawn), len(questioned.tokens) + questioned.size))
        _probabilities(*self._grams, drawn, *asked, self.discount, tallies, chances)
        self._blank_tallies.append(tallies)
        np.log10(chances, out=chances)
        return chances

    def _numbered(self, sentences: Sentences, enter: bool) -> tuple[_Grams, int]:
        offsets = np.asarray(sentences.offsets, np.int64)
        if offsets[0] != 0 or offsets[-1] != len(sentences.tokens) or (np.diff(offsets) < 0).any():
            raise ValueError("Sentence offsets must rise from 0 to the number of tokens.")
        first_rows = offsets + 2 * np.arange(len(offsets))
        numbers = np.empty((first_rows[-1], self.order + 1), np.int32)
        tokens = np.ascontiguousarray(sentences.tokens, np.int32)
        return _Grams(numbers, first_rows), _number(tokens, offsets, enter, self._slots, self._keys, numbers)


def lambdag_terms(known: Sentences, questioned: Sentences, reference: SentencePool, samples: Ints) -> Floats:
    """Return log10 P_known minus the samples' mean log10 P, for each questioned token and sentence end.

    Their sum is LambdaG.
    """
    others = reference.log_probabilities(questioned, samples).mean(axis=0)
    terms: Floats = SentencePool(known).log_probabilities(questioned)[0] - others
    return terms


@kernel
def _number(tokens: Ints, offsets: Ints, enter: bool, slots: Ints, keys: Ints, numbers: Ints) -> int:
    """Fill `numbers`, and return the next free number. n start marks have the number n."""
    order = numbers.shape[1] - 1
    absent, free = order + 1, order + 2
    mask = np.uint64(len(slots) - 1)
    row = 0
    for sentence in range(len(offsets) - 1):
        for n in range(order + 1):
            numbers[row, n] = n
        for place in range(offsets[sentence], offsets[sentence + 1] + 1):
            token = tokens[place] if place < offsets[sentence + 1] else _END
            row += 1
            numbers[row, 0] = 0
            for n in range(1, order + 1):
                number = absent
                if numbers[row - 1, n - 1] != absent and numbers[row, n - 1] != absent:
                    key = (np.int64(numbers[row - 1, n - 1]) << 32) + token
                    mixed = np.uint64(key) * _ODD
                    slot = (mixed ^ mixed >> np.uint64(32)) * _ODD >> np.uint64(32) & mask
                    while slots[slot] != 0 and keys[slots[slot]] != key:
                        slot = (slot + np.uint64(1)) & mask
                    if slots[slot] != 0:
                        number = slots[slot]
                    elif enter:
                        slots[slot], keys[free], number = free, key, free
                        free += 1
                numbers[row, n] = number
        row += 1
    return int(free)


@kernel
def _probabilities(
    grams: Ints,
    first_rows: Ints,
    samples: Ints,
    asked: Ints,
    asked_first_rows: Ints,
    discount: float,
    tallies: Ints,
    chances: Floats,
) -> None:
    """`tallies` is all zeros, before and after."""
    order = grams.shape[1] - 1
    for model in range(len(samples)):
        for sentence in samples[model]:
            for row in range(first_rows[sentence] + 1, first_rows[sentence + 1]):
                for n in range(order, 0, -1):
                    gram, context = np.uint32(grams[row, n]), np.uint32(grams[row - 1, n - 1])
                    tallies[gram, _COUNT] += 1
                    tallies[context, _TOTAL] += 1
                    if tallies[gram, _COUNT] > 1:  # so its tail has been seen after this token before
                        break
                    tallies[context, _TYPES] += 1
        even_share = 1 / (tallies[0, _TYPES] + 1)
        for sentence in range(len(asked_first_rows) - 1):
            for row in range(asked_first_rows[sentence] + 1, asked_first_rows[sentence + 1]):
                chance = even_share
                for n in range(1, order + 1):
                    gram, context = np.uint32(asked[row, n]), np.uint32(asked[row - 1, n - 1])
                    if tallies[context, _TOTAL] == 0:
                        break
                    kept = max(tallies[gram, _COUNT] - discount, 0.0)
                    chance = (kept + discount * tallies[context, _TYPES] * chance) / tallies[context, _TOTAL]
                chances[model, row - sentence - 1] = chance
        for sentence in samples[model]:
            for row in range(first_rows[sentence], first_rows[sentence + 1]):
                for n in range(order + 1):
                    gram = np.uint32(grams[row, n])
                    tallies[gram, _COUNT] = tallies[gram, _TOTAL] = tallies[gram, _TYPES] = 0

"""Setting aside the passages of a text that stand elsewhere too, since a copy is no evidence of style."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags, bounds_of
from stylome.reuse.shingles import Shingles, ShingleSet, covered_words, repeated, shingles
from stylome.runtime.executor import batched, threaded_map
from stylome.text.normalised import NormalisedText

_WORDS_AT_ONCE = 200_000


def shingle_set(texts: Sequence[NormalisedText]) -> ShingleSet:
    batches = list(batched(texts, len, _WORDS_AT_ONCE))
    return ShingleSet(np.concatenate(threaded_map(_all_shingles, batches)))


def _all_shingles(texts: Sequence[NormalisedText]) -> Shingles:
    return np.concatenate([shingles(text.words()) for text in texts])


def without_repeats(texts: Sequence[NormalisedText]) -> list[NormalisedText]:
    """Return the texts with each passage left only where it first stands."""
    prints = [shingles(text.words()) for text in texts]
    flags = np.split(repeated(np.concatenate(prints)), bounds_of(list(map(len, prints)))[1:-1])
    kept = [text.without(covered_words(own, len(text))) for text, own in zip(texts, flags, strict=True)]
    return [text for text in kept if len(text)]


@dataclass(frozen=True)
class OwnWords:
    """A questioned text, less what it shares with other texts and what it repeats."""

    normalised: NormalisedText
    shared: Flags
    """Whether each word of the whole text lies in a shared passage."""

    @classmethod
    def of(cls, text: NormalisedText, others: ShingleSet) -> "OwnWords":
        prints = shingles(text.words())
        shared = covered_words(others.holds(prints), len(text))
        again = covered_words(repeated(prints), len(text))
        return cls(text.without(shared | again), shared)

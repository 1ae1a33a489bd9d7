"""Telling which texts are copies or near-copies of each other, so that folds can keep them apart."""

from collections.abc import Sequence

import numpy as np

from stylome.text.overlap import shingles
from stylome.text.tokeniser import Tokeniser

_SHARED = 0.2  # of the shorter text: more than a quotation or a masthead
_SAMPLED = np.uint64(4)  # one passage in so many is compared, and the same ones in every text


def text_keys(texts: Sequence[str]) -> list[frozenset[int]]:
    """For each text, its own position and those of the earlier texts that it repeats, wholly or in good part.

    Case, punctuation and wrapping make no difference. Time grows with the texts' length, not their pairs.
    """
    first_with: dict[bytes, int] = {}
    keys, samples = [], [np.empty(0, np.uint64)]
    for i, text in enumerate(texts):
        words = Tokeniser().words(text)
        prints = shingles(words)
        whole = prints.tobytes() or " ".join(words.strings()).encode()
        keys.append({i, first_with.setdefault(whole, i)})
        samples.append(np.unique(prints[prints % _SAMPLED == 0]))
    sizes = np.array([len(sample) for sample in samples[1:]], np.int64)
    holders = np.repeat(np.arange(len(texts)), sizes)
    _, first, passage = np.unique(np.concatenate(samples), return_index=True, return_inverse=True)
    pairs, shared = np.unique(holders * len(texts) + holders[first][passage], return_counts=True)
    for pair, count in zip(pairs.tolist(), shared.tolist(), strict=True):
        later, earlier = divmod(pair, len(texts))
        if count >= _SHARED * min(sizes[later], sizes[earlier]):
            keys[later].add(earlier)
    return [frozenset(own) for own in keys]

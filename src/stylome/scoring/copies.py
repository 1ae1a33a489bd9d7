"""Telling which texts are copies or near-copies of each other, so that folds can keep them apart."""

from collections.abc import Sequence

from stylome.text.overlap import sampled, sharing_pairs, shingles
from stylome.text.tokeniser import Tokeniser

_SHARED = 0.2  # of the shorter text: more than a quotation or a masthead
_STEP = 4  # one passage in so many is compared


def text_keys(texts: Sequence[str]) -> list[frozenset[int]]:
    """For each text, its own position and those of the earlier texts that it repeats, wholly or in good part.

    Case, punctuation and wrapping make no difference.
    """
    first_with: dict[bytes, int] = {}
    keys, samples = [], []
    for i, text in enumerate(texts):
        words = Tokeniser().words(text)
        prints = shingles(words)
        whole = prints.tobytes() or " ".join(words.strings()).encode()
        keys.append({i, first_with.setdefault(whole, i)})
        samples.append(sampled(prints, _STEP))
    for earlier, later, count in sharing_pairs(samples):
        if count >= _SHARED * min(len(samples[earlier]), len(samples[later])):
            keys[later].add(earlier)
    return [frozenset(own) for own in keys]

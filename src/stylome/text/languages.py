"""Whether two texts are in one language, with no list of languages."""

import numpy as np

from stylome.text.prose import Prose
from stylome.text.vocabulary import Vocabulary

_WORDS_COMPARED = 1_000
_LEAST_OVERLAP, _ALLOWANCE = 0.42, 1.5


def same_language(one: Prose, other: Prose) -> bool:
    """A text's words recur in another of its language nearly as often as in itself.

    That ratio is above 0.4 for all but a few in a thousand pairs in one language, across genres too, and
    mostly below 0.3 even for Spanish and Italian. Short texts get the benefit of the doubt.
    """
    length = min(len(one), len(other), _WORDS_COMPARED)
    vocabulary = Vocabulary()
    numbers = [vocabulary.add(_spread_words(text, length).words()) for text in (one, other)]
    counts = np.array([np.bincount(row, minlength=len(vocabulary)) for row in numbers])
    in_both, recurring = counts[:, counts.all(axis=0)].sum(), max(counts[counts > 1].sum(), 1)
    return bool(in_both / recurring >= _LEAST_OVERLAP - _ALLOWANCE / np.sqrt(recurring))


def _spread_words(text: Prose, length: int) -> Prose:
    """About `length` words from four places, so that a title page or a motto cannot decide."""
    return Prose.joined([part[: max(1, length // 4)] for part in text.pieces(max(1, len(text) // 4))])

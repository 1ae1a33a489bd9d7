"""Texts that have lost their capitals or their punctuation, as transcripts and prepared corpora have.

Some people write that way, so the fitted guard takes it for a habit, and no text can show which it is.
"""

import numpy as np

from stylome.text.characters import lowered
from stylome.text.normalised import NormalisedText

_LOST, _KEPT = 1 / 400, 1 / 50  # of the words


def _shares(text: NormalisedText) -> tuple[float, float]:
    """Return the capitals and the ends of sentences that a text has for each word."""
    capitals = np.count_nonzero(text.codes != lowered(text.codes))
    return capitals / len(text), len(text.sentence_starts()) / len(text)


def one_is_stripped(known: NormalisedText, questioned: NormalisedText) -> bool:
    """Tell whether one side has capitals, or sentences, and the other next to none."""
    return any(
        min(pair) < _LOST and max(pair) > _KEPT
        for pair in zip(_shares(known), _shares(questioned), strict=True)
    )


def both_are_stripped(known: NormalisedText, questioned: NormalisedText) -> bool:
    """Tell whether neither side has capitals or sentences."""
    return max(*_shares(known), *_shares(questioned)) < _LOST

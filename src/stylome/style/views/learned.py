"""The view that was learnt from thousands of English writers."""

from collections.abc import Sequence

import numpy as np

from stylome.arrays import Floats
from stylome.runtime.executor import threaded_map
from stylome.style.encoder.network import encoder
from stylome.style.views.dense import DenseView
from stylome.style.views.tokens import TokenBatch, in_batches
from stylome.text.languages import is_english
from stylome.text.normalised import NormalisedText

_NOVELS_SPREAD, _MESSAGES_SPREAD = 0.27, 0.37  # the variance of their pieces' vectors
_SAMPLES, _FEWEST_SAMPLED = 8, 100
_SAFE_ERRORS = 3.5  # standard errors: a sample is so far off once in four thousand times, and then barely


class Learned(DenseView):
    """The style encoder's vectors."""

    @staticmethod
    def suits(pieces: Sequence[NormalisedText]) -> bool:
        return is_english(pieces)

    @property
    def strength(self) -> float:
        """It crowds together the kinds of text that it learnt little of, and there it only adds noise."""
        spread = 1 - float(self._mean @ self._mean)
        return min(max((spread - _NOVELS_SPREAD) / (_MESSAGES_SPREAD - _NOVELS_SPREAD), 0), 1)

    @classmethod
    def surely_lacks_strength(cls, pieces: Sequence[NormalisedText]) -> bool:
        """Estimate the spread from ever more of the pieces, up to a half, until it is clear."""
        if len(pieces) < _SAMPLES * _FEWEST_SAMPLED or not cls.suits(pieces):
            return False
        words, parts = encoder().features.function_words, []
        for first in range(0, _SAMPLES, 2):
            batches = in_batches(pieces[first::_SAMPLES])
            parts += threaded_map(lambda batch: cls.embed(TokenBatch(batch, words)), batches)
            vectors = np.vstack(parts)
            squares = ((vectors - vectors.mean(axis=0)) ** 2).sum(axis=1)
            spread = squares.sum() / (len(squares) - 1)
            error = squares.std() * np.sqrt(1 / len(squares) - 1 / len(pieces))
            if not 0 < _NOVELS_SPREAD - spread < _SAFE_ERRORS * error:
                return bool(spread < _NOVELS_SPREAD)
        return False

    @staticmethod
    def embed(batch: TokenBatch) -> Floats:
        network = encoder()
        return network.forward(network.features.counts(batch), batch.words)

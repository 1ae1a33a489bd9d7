"""The view that was learnt from thousands of English writers."""

from collections.abc import Sequence

from stylome.arrays import Floats
from stylome.style.encoder.network import encoder
from stylome.style.views.dense import DenseView
from stylome.style.views.tokens import TokenBatch
from stylome.text.languages import is_english
from stylome.text.normalised import NormalisedText

_NOVELS_SPREAD, _MESSAGES_SPREAD = 0.27, 0.37  # the variance of their pieces' vectors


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

    @staticmethod
    def embed(batch: TokenBatch) -> Floats:
        network = encoder()
        return network.forward(network.features.counts(batch), batch.words)

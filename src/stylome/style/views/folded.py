"""The views that survive a change of edition: words in folded spelling, without case or punctuation."""

import numpy as np

from stylome.style.views.counted import CountedView, Features
from stylome.style.views.tokens import TokenBatch
from stylome.text.ngrams import windows
from stylome.text.tokeniser import Spans


class CommonWords(CountedView):
    """The words in the most pieces, as Burrows's Delta uses them."""

    most_features = 400

    @staticmethod
    def extract(batch: TokenBatch) -> Features:
        return batch.folded_words


class Phrases(CountedView):
    """Runs of up to three words, with all but the function words masked."""

    @staticmethod
    def extract(batch: TokenBatch) -> Features:
        words, bounds = batch.folded_words
        symbols = (batch.folded_function_words.find(words) + 1).astype(np.uint32)
        return windows(Spans(symbols, bounds[:-1], bounds[1:]), 1, 3)

"""The view that survives a change of edition: words in folded spelling, without case or punctuation."""

from stylome.style.views.counted import CountedView, Features
from stylome.style.views.tokens import TokenBatch


class CommonWords(CountedView):
    """The words in the most pieces, as Burrows's Delta uses them."""

    most_features = 400

    @classmethod
    def extract(cls, batch: TokenBatch) -> Features:
        return batch.folded_words

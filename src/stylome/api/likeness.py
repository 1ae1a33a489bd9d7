"""The distances that `cluster` uses when no option says how to measure them."""

from stylome.api.call import Call
from stylome.arrays import Floats
from stylome.corpus.collection import Corpus
from stylome.corpus.texts import load_texts
from stylome.vectors.frequencies import FrequencyTable

LONG_TEXTS_TOP = 2_000
_CHOICES = (
    "table features top measure start culling leave_out sample random_samples bootstrap consensus".split()
)


def left_open(call: Call) -> bool:
    """Whether the call leaves the choice of features and measure to us."""
    return call.options["tokens"] == "letters" and all(call.options.get(name) is None for name in _CHOICES)


def short_text_distances(call: Call, table: FrequencyTable) -> tuple[Floats, str] | None:
    """Distances in the style space and their description, unless the table's texts are too long or many."""
    from stylome.explore import likeness

    assert table.totals is not None
    if table.totals.sum() > likeness.MOST_WORDS or len(table.documents) > likeness.MOST_TEXTS:
        return None
    texts = load_texts(Corpus(table.documents), call.options["keep_typography"])
    call.settle(features="style views", top=None, measure="whitened cosine")
    return likeness.style_distances([text.prose for text in texts]), likeness.DESCRIPTION

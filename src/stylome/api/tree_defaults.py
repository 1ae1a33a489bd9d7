"""The distances that `cluster` uses when no option says how to measure them."""

from stylome.api.call import Call
from stylome.api.options import COUNTING
from stylome.arrays import Floats
from stylome.corpus.collection import Corpus
from stylome.corpus.texts import load_texts
from stylome.runtime.context import warn
from stylome.vectors.frequencies import FrequencyTable

LONG_TEXTS_TOP = 2_000
_FEWEST_TEXTS = 5
_CHOICES = {*COUNTING, "top", "measure", "bootstrap", "consensus"} - {"keep_typography"}


def left_open(call: Call) -> bool:
    """Whether the call leaves the choice of features and measure to us."""
    return not call.given(_CHOICES)


def short_text_distances(call: Call, table: FrequencyTable) -> tuple[Floats, str] | None:
    """Distances in the style space and their description, unless the texts are too long, many or bare."""
    from stylome.style import distances as likeness

    assert table.totals is not None
    if table.totals.sum() > likeness.MOST_WORDS or len(table.documents) > likeness.MOST_TEXTS:
        return None
    texts = load_texts(Corpus(table.documents), call.options["keep_typography"])
    distances = likeness.style_distances([text.normalised for text in texts])
    if (distances == 1).all():  # too few features recur for any view to be used
        return None
    if len(texts) < _FEWEST_TEXTS:
        warn(
            f"The distances are relative to this corpus, and mean little with under {_FEWEST_TEXTS} "
            "texts. Add more texts, or use `stylome verify`."
        )
    call.settle(features="style views", top=None, measure="whitened cosine")
    return distances, likeness.DESCRIPTION

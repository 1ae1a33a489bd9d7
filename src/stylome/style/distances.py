"""The default distances for short texts: the style space, whitened by what varies within each text."""

from collections.abc import Sequence

import numpy as np

from stylome.arrays import Floats, numbered, run_bounds, run_means
from stylome.style.algebra import inverse_of
from stylome.style.space import StyleSpace, blended_views
from stylome.style.views.given import Embedder
from stylome.text.normalised import NormalisedText, pieces_of

MOST_WORDS, MOST_TEXTS = 600_000, 1_500
"""Past these, frequent words do as well or better, and far sooner."""
DESCRIPTION = "the cosine in several views of style, discounting what varies within a text"
_PIECE_WORDS, _MOST_PIECES = 250, 3_000
_NOISE = 0.1


def style_distances(texts: Sequence[NormalisedText], embedder: Embedder | None = None) -> Floats:
    """Return 1 − cosine for each pair of texts, in the order of SciPy's condensed distances."""
    pieces, owners = pieces_of(texts, _PIECE_WORDS, _MOST_PIECES)
    space = StyleSpace.fit(pieces, owners, blended_views(), embedder)
    gram = np.vstack(space.map_blocks(lambda _, __, cosines: space.blend(cosines)))
    bounds = run_bounds(owners)
    to_texts = run_means(gram, bounds).T
    between = run_means(to_texts, bounds)
    # The same products for each piece's departure from its text's mean.
    departures = to_texts - between[owners]
    within = gram - to_texts[:, owners] - departures[:, owners].T
    within[np.diag_indices(len(within))] += _NOISE
    products = (between - departures.T @ inverse_of(within) @ departures).astype(float)
    norms = np.sqrt(np.abs(np.diagonal(products))) + 1e-9
    cosines = products / norms / norms[:, None]
    # Among nothing but copies, all that centring leaves is rounding error.
    wordings = numbered([text.wording() for text in texts])
    cosines[wordings[:, None] == wordings] = 1
    distances = 1 - cosines[np.triu_indices(len(texts), 1)]
    return np.asarray(np.maximum(distances, 0).round(5))  # the digits past these are single precision's noise

"""Evidence without a reference: how much more two sides differ from each other than from themselves."""

import numpy as np

from stylome.arrays import Floats
from stylome.fitted import fitted_weights
from stylome.scoring.calibration import LN10, bounded
from stylome.style.sides import Side
from stylome.style.views.counted import CountedView
from stylome.style.views.ngrams import Grammar, Punctuation
from stylome.style.views.tokens import TokenBatch, find_function_words
from stylome.text.normalised import NormalisedText, pieces_of
from stylome.text.vocabulary import Vocabulary

BOUND = 0.9
"""Under a ratio of 10, so that no verdict rests on it: it cannot tell an author from a genre."""
DESCRIPTION = (
    "With no reference, the known and the questioned text are cut into pieces. Their phrases, with all but "
    "the commonest words masked, and their punctuation are compared: how much more do pieces differ between "
    "the two sides than within each? Weights fitted on public corpora turn that into a ratio under 10."
)
_VIEWS = (Grammar, Punctuation)  # the others follow the topic
FEATURE_NAMES = ("grammar", "punctuation", "intercept")
_PIECE_WORDS, _MOST_PIECES, _UNMASKED_WORDS, _FEATURES = 250, 20, 30, 1_500
_HALF_TRUSTED_WORDS = 300
_SCALE = 30


def intrinsic_design(known: Side, questioned: Side) -> Floats:
    words = np.array([sum(map(len, side)) for side in (known, questioned)])
    length = max(1, min(_PIECE_WORDS, int(words.min()) // 2))
    own, other = (pieces_of(side, length, _MOST_PIECES)[0] for side in (known, questioned))
    pieces: list[NormalisedText] = own + other
    function_words = find_function_words(pieces, np.zeros(len(pieces), int), _UNMASKED_WORDS)
    masked = TokenBatch(pieces, function_words)
    divergences = [_divergence(view, masked, len(own)) for view in _VIEWS]
    information = 1 / (1 / words).sum()
    return np.asarray(np.r_[divergences, 1] * information / (information + _HALF_TRUSTED_WORDS))


def _divergence(view: type[CountedView], pieces: TokenBatch, split: int) -> float:
    """Return the chi-square distance between the sides, with noise cancelled across pieces."""
    features = Vocabulary()
    counts = view.count(pieces, features.add)
    table = counts.dense(len(features)) / np.maximum(counts.totals, 1)[:, None]
    table = table[:, np.argsort(-np.count_nonzero(table, axis=0), kind="stable")[:_FEATURES]]
    products = (table / table.mean(axis=0)) @ table.T
    within = _off_diagonal(products[:split, :split]) + _off_diagonal(products[split:, split:])
    return float(np.arcsinh(_SCALE * (within - 2 * products[:split, split:].mean()) / max(within, 1e-9)))


def _off_diagonal(products: Floats) -> float:
    return float((products.sum() - np.trace(products)) / max(1, len(products) * (len(products) - 1)))


def intrinsic_ratio(known: Side, questioned: Side) -> float:
    """Return a cautious log10 likelihood ratio."""
    weights = fitted_weights("intrinsic", FEATURE_NAMES)
    return float(bounded(intrinsic_design(known, questioned) @ weights / LN10, BOUND))

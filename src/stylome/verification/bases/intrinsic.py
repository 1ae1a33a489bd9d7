"""Evidence without a reference: how much more two sides differ from each other than from themselves."""

from collections.abc import Sequence

import numpy as np

from stylome.advice import Advice, Option, Phrase
from stylome.arrays import Floats
from stylome.fitted import fitted, weights_for
from stylome.scoring.calibration import LN10, bounded
from stylome.scoring.verdicts import finite
from stylome.style.markers import Marker, markers_intrinsic
from stylome.style.sides import Side
from stylome.style.views.counted import CountedView
from stylome.style.views.ngrams import Grammar, Punctuation
from stylome.style.views.tokens import TokenBatch, find_function_words
from stylome.text.normalised import NormalisedText, pieces_of
from stylome.text.vocabulary import Vocabulary
from stylome.verification.bases.contract import Basis, Evidence
from stylome.verification.calibration import CAUTIOUS_BOUND, builtin_trials
from stylome.verification.intervals import without_group

ADD_A_REFERENCE = Phrase(
    "Add texts by ten or more other people, in the same language and genre and from the same time, with {}.",
    Option("reference"),
)
_NO_REFERENCE = Advice(
    "Without a reference there is no telling how rare the likenesses are, and the built-in populations are "
    "of English writers alone.",
    ADD_A_REFERENCE,
)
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


class Intrinsic(Basis):
    name = "intrinsic"

    def __init__(self, known: NormalisedText, questioned: NormalisedText) -> None:
        self._known, self._questioned = known, questioned

    def evidence(self) -> Evidence:
        ratio = finite(_ratio(self._known, self._questioned))
        return Evidence(ratio, _NO_REFERENCE, builtin_trials(fitted("intrinsic")), bound=CAUTIOUS_BOUND)

    def replicate(self, group: int) -> float:
        return _ratio(without_group(self._known, group), without_group(self._questioned, group))

    def passage_ratios(self, passages: Sequence[NormalisedText]) -> Floats:
        return np.array([_ratio(self._known, passage) for passage in passages])

    def markers(self) -> list[Marker]:
        return markers_intrinsic([self._known], self._questioned)


def _ratio(known: NormalisedText, questioned: NormalisedText) -> float:
    weights = weights_for(fitted("intrinsic"), FEATURE_NAMES)
    return float(bounded(intrinsic_design([known], [questioned]) @ weights / LN10, CAUTIOUS_BOUND))

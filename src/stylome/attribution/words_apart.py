"""The grammatical words that set a segment apart."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stylome.attribution.hands import Segment
from stylome.style.markers import Marker, markers_between, token_counts
from stylome.style.space import PIECE_WORDS
from stylome.style.views.tokens import find_function_words
from stylome.text.languages import is_english
from stylome.text.normalised import NormalisedText, pieces_of

_LEXICON_PIECES = 400
_CLITICS = frozenset("d em ll m re s t ve".split())
_LEAST_WEIGHT = 1.5  # in nats. Below it, any two stretches of one hand differ in many words.


def with_words_apart(segments: Sequence[Segment], texts: Sequence[NormalisedText]) -> Sequence[Segment]:
    """Set each segment's text against those of the segments by other hands, if there are any."""
    styles = np.array([segment.style for segment in segments])
    if (styles == styles[0]).all():
        return segments
    pieces, _ = pieces_of(texts, PIECE_WORDS, _LEXICON_PIECES)
    tokens = find_function_words(pieces, np.zeros(len(pieces), int))
    counts = token_counts(tokens, [[text] for text in texts])
    usual = counts.sum(axis=0)[:-1] / counts.sum()
    found = [
        by_markers(
            segment, markers_between(tokens, usual, own, own, counts[styles != segment.style].sum(axis=0))
        )
        for segment, own in zip(segments, counts, strict=True)
    ]
    return list(map(_with_apostrophes, found)) if is_english(texts) else found


def _with_apostrophes(segment: Segment) -> Segment:
    more, less = (
        tuple(f"'{word}" if word in _CLITICS else word for word in words)
        for words in (segment.more_often, segment.less_often)
    )
    return replace(segment, more_often=more, less_often=less)


def by_markers(segment: Segment, markers: Sequence[Marker]) -> Segment:
    """Return the segment with those words that speak for its own source."""
    words = [own for own in markers if own.weight >= _LEAST_WEIGHT and own.feature.isalpha()]
    more = tuple(own.feature for own in words if own.rates[0] > (own.rates[2] or 0))
    return replace(
        segment, more_often=more, less_often=tuple(own.feature for own in words if own.feature not in more)
    )

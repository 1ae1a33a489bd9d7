"""Views of a text: sequences of symbols whose n-grams each catch another side of a style."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from stylome.arrays import Flags, Ints, ranges
from stylome.runtime.executor import batched
from stylome.runtime.loading import lazy
from stylome.text.characters import DIGIT, UNSPACED, kinds_of, lowered
from stylome.text.counting import Counts, spread
from stylome.text.ngrams import windows
from stylome.text.normalised import NormalisedText, end_to_end
from stylome.text.tokeniser import Spans, tokenise
from stylome.text.vocabulary import Vocabulary

UNMASKED_WORDS = 200
_CHARACTERS_AT_ONCE = 120_000  # enough that Python's own time is small, and few enough to stay in the cache
_MASKED_WORD, _NUMBER, _FIRST_KEPT = 0, 1, 2
_STAR, _SMALL, _CAPITAL, _ZERO = map(ord, "*aA0")

Features = tuple[Spans, Ints]
"""The features of some pieces, and the bounds of each piece's among them."""


class Masked:
    """Some pieces end to end, and their tokens, of which all but the widespread ones are masked."""

    def __init__(self, pieces: Sequence[NormalisedText], widespread: Vocabulary) -> None:
        self.pieces, self._widespread = end_to_end(pieces), widespread

    @classmethod
    def batches(cls, pieces: Sequence[NormalisedText], widespread: Vocabulary) -> Iterator["Masked"]:
        for batch in batched(pieces, lambda piece: len(piece.codes), _CHARACTERS_AT_ONCE):
            yield cls(batch, widespread)

    @lazy
    def tokens(self) -> Spans:
        return tokenise(lowered(self.pieces.codes), signs=True)

    @lazy
    def bounds(self) -> Ints:
        """Of each piece's tokens."""
        return np.append(0, np.searchsorted(self.tokens.starts, self.pieces.ends.astype(np.int32)))

    @lazy
    def kept(self) -> Ints:
        """Each token's place among the widespread ones, or -1."""
        return self._widespread.find(self.tokens)

    @lazy
    def kinds(self) -> Ints:
        return self.tokens.kinds()

    @lazy
    def capitals(self) -> Flags:
        codes, starts, _ = self.tokens
        return np.asarray(codes.take(starts) != self.pieces.codes.take(starts))

    @property
    def symbols(self) -> Ints:
        """A number for each token, with one number for all the masked words and one for all figures."""
        return np.where(
            self.kept >= 0, self.kept + _FIRST_KEPT, np.where(self.kinds == DIGIT, _NUMBER, _MASKED_WORD)
        )


def _characters(text: Masked) -> Features:
    return windows(text.pieces, 4, 4)


def _words(text: Masked) -> Features:
    return text.tokens, text.bounds


def _grammar(text: Masked) -> Features:
    """Phrases with the topic taken out: `of the * ,`."""
    symbols = (2 * text.symbols + text.capitals).astype(np.uint32)
    return windows(Spans(symbols, text.bounds[:-1], text.bounds[1:]), 1, 3)


def _rhythm(text: Masked) -> Features:
    """Characters, with the letters of masked words starred, so that only their lengths show."""
    hidden = np.flatnonzero((text.kept < 0) & (text.kinds <= DIGIT))
    starts, lengths = text.tokens.starts.take(hidden), (text.tokens.ends - text.tokens.starts).take(hidden)
    starred = text.pieces.codes.copy()
    starred[ranges(starts, lengths)] = _STAR
    return windows(text.pieces._replace(codes=starred), 4, 5)


def _punctuation(text: Masked) -> Features:
    """Characters, with each word shrunk to one letter: `A a, a 'A a.'`."""
    codes, starts = text.pieces.codes.copy(), text.tokens.starts
    stays = kinds_of(codes) > DIGIT
    stays[starts] = True
    shapes = np.where(text.kinds == DIGIT, _ZERO, np.where(text.capitals, _CAPITAL, _SMALL))
    codes[starts] = np.where(text.kinds <= DIGIT, shapes, codes.take(starts))
    places = np.flatnonzero(stays)
    firsts, lasts = np.searchsorted(places, (text.pieces.starts, text.pieces.ends))
    return windows(Spans(codes.take(places), firsts, lasts), 1, 4)


VIEWS: dict[str, Callable[[Masked], Features]] = {
    "characters": _characters,
    "words": _words,
    "grammar": _grammar,
    "rhythm": _rhythm,
    "punctuation": _punctuation,
}


def count_features(text: Masked, view: str, numbering: Callable[[Spans], Ints]) -> Counts:
    """A row for each piece. `numbering` is a vocabulary's `add` or `find`."""
    features, bounds = VIEWS[view](text)
    return Counts.of(numbering(features), bounds)


def widespread_tokens(
    pieces: Sequence[NormalisedText], works: Ints, words: int = UNMASKED_WORDS
) -> Vocabulary:
    """The punctuation, and the words found in the most pieces and works: function words, with no list."""
    vocabulary = Vocabulary()
    parts = [count_features(text, "words", vocabulary.add) for text in Masked.batches(pieces, vocabulary)]
    in_pieces, in_works = spread(parts, works, len(vocabulary))
    reach = in_pieces * in_works * (in_pieces >= min(2, len(pieces)))
    kinds = vocabulary.entries().kinds()
    order = np.argsort(-reach, kind="stable")[: np.count_nonzero(reach)]
    kept = np.r_[order[kinds[order] > DIGIT], order[kinds[order] <= UNSPACED][:words]]
    return Vocabulary.of(vocabulary.entries(kept))

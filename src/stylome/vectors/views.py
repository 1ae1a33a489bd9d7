"""Views of a text: sequences of symbols whose n-grams each catch another side of a style."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Codes, Flags, Ints
from stylome.text.characters import DIGIT, KIND_SHIFT, TABLE, UNSPACED
from stylome.text.counting import tally
from stylome.text.ngrams import windows
from stylome.text.prose import Prose
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary

UNMASKED_WORDS = 200
_MASKED_WORD, _NUMBER, _FIRST_KEPT = 0, 1, 2
_STAR, _SMALL, _CAPITAL, _ZERO = map(ord, "*aA0")


def kinds_of(tokens: Spans) -> Ints:
    kinds: Ints = TABLE[0].take(tokens.codes.take(tokens.starts)) >> KIND_SHIFT
    return kinds


def widespread_tokens(pieces: Sequence[Prose], works: Ints, words: int = UNMASKED_WORDS) -> Vocabulary:
    """The punctuation, and the words found in the most pieces and works: function words, with no list."""
    vocabulary = Vocabulary()
    in_pieces, in_works = tally(vocabulary.add(piece.tokens) for piece in pieces).spread(
        works, len(vocabulary)
    )
    spread = in_pieces * in_works * (in_pieces >= min(2, len(pieces)))
    kinds = kinds_of(vocabulary.entries())
    order = np.argsort(-spread, kind="stable")[: np.count_nonzero(spread)]
    kept = np.r_[order[kinds[order] > DIGIT], order[kinds[order] <= UNSPACED][:words]]
    return Vocabulary.of(vocabulary.entries(kept))


@dataclass(frozen=True)
class Masked:
    """A piece's tokens, each with its place among the widespread ones or -1."""

    piece: Prose
    kept: Ints
    kinds: Ints
    capitals: Flags

    @classmethod
    def of(cls, piece: Prose, widespread: Vocabulary) -> "Masked":
        tokens = piece.tokens
        capitals = tokens.codes.take(tokens.starts) != piece.codes.take(tokens.starts)
        return cls(piece, widespread.find(tokens), kinds_of(tokens), capitals)

    @property
    def symbols(self) -> Ints:
        """A number for each token, with one number for all the masked words and one for all figures."""
        return np.where(
            self.kept >= 0, self.kept + _FIRST_KEPT, np.where(self.kinds == DIGIT, _NUMBER, _MASKED_WORD)
        )


def _characters(text: Masked) -> Spans:
    return windows(text.piece.codes, 4, 4)


def _words(text: Masked) -> Spans:
    return text.piece.tokens


def _grammar(text: Masked) -> Spans:
    """Phrases with the topic taken out: `of the * ,`."""
    return windows((2 * text.symbols + text.capitals).astype(np.uint32), 1, 3)


def _rhythm(text: Masked) -> Spans:
    """Characters, with the letters of masked words starred, so that only their lengths show."""
    _, starts, ends = text.piece.tokens
    hidden = (text.kept < 0) & (text.kinds <= DIGIT)
    steps = np.zeros(len(text.piece.codes) + 1, np.int8)
    steps[starts[hidden]] = 1
    steps[ends[hidden]] -= 1
    return windows(np.where(np.cumsum(steps[:-1], dtype=np.int8), np.uint32(_STAR), text.piece.codes), 4, 5)


def _punctuation(text: Masked) -> Spans:
    """Characters, with each word shrunk to one letter: `A a, a 'A a.'`."""
    _, starts, _ = text.piece.tokens
    shapes: Codes = text.piece.codes.copy()
    kept = TABLE[0].take(shapes) >> KIND_SHIFT > DIGIT
    spelt = text.kinds <= DIGIT
    shapes[starts[spelt]] = np.where(text.kinds == DIGIT, _ZERO, np.where(text.capitals, _CAPITAL, _SMALL))[
        spelt
    ]
    kept[starts] = True
    return windows(shapes[kept], 1, 4)


VIEWS: dict[str, Callable[[Masked], Spans]] = {
    "characters": _characters,
    "words": _words,
    "grammar": _grammar,
    "rhythm": _rhythm,
    "punctuation": _punctuation,
}

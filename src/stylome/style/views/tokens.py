"""The tokens that all views start from, and the function words among them, found without a list."""

from collections.abc import Callable, Iterator, Sequence
from copy import copy

import numpy as np

from stylome.arrays import Flags, Ints
from stylome.runtime.executor import batched
from stylome.runtime.loading import lazy
from stylome.text.characters import DASH, DIGIT, QUOTE, UNSPACED, kinds_of, lowered
from stylome.text.counting import Counts, spread
from stylome.text.normalised import NormalisedText, end_to_end
from stylome.text.spelling import folded
from stylome.text.tokeniser import Spans, tokenise
from stylome.text.vocabulary import Vocabulary

FUNCTION_WORDS = 200
_CHARACTERS_AT_ONCE = 120_000  # enough that Python's own time is small, and few enough to stay in the cache
_MASKED_WORD, _NUMBER, _FIRST_FUNCTION_WORD = 0, 1, 2
_PLAIN_MARKS = ord("'"), ord("-")


def in_batches(pieces: Sequence[NormalisedText]) -> list[list[NormalisedText]]:
    """Group pieces in order, as many as suit one `TokenBatch`."""
    return list(batched(pieces, lambda piece: len(piece.codes), _CHARACTERS_AT_ONCE))


class TokenBatch:
    """Some pieces of text end to end, with their tokens: words, numbers and punctuation marks."""

    def __init__(self, pieces: Sequence[NormalisedText], function_words: Vocabulary) -> None:
        self.pieces, self._function_words = end_to_end(pieces), function_words
        self.words = np.array(list(map(len, pieces)))
        """Each piece's length."""

    @classmethod
    def batches(cls, pieces: Sequence[NormalisedText], function_words: Vocabulary) -> Iterator["TokenBatch"]:
        return (cls(batch, function_words) for batch in in_batches(pieces))

    def with_function_words(self, function_words: Vocabulary) -> "TokenBatch":
        """Return the same pieces and tokens, with other words unmasked."""
        other = copy(self)
        other._function_words = function_words
        vars(other).pop("function_ids", None)
        return other

    def in_plain_typography(self) -> "TokenBatch":
        """Return the same pieces as they would be had their forms of quotes and dashes not been kept."""
        codes = self.pieces.codes
        marks = codes[np.isin(kinds_of(codes), (QUOTE, DASH))]
        if np.isin(marks, _PLAIN_MARKS).all():
            return self
        return TokenBatch(list(map(NormalisedText.of, self.pieces.strings())), self._function_words)

    @lazy
    def tokens(self) -> Spans:
        """The tokens of all the pieces, in lower case."""
        return tokenise(lowered(self.pieces.codes), signs=True)

    @lazy
    def bounds(self) -> Ints:
        """Where each piece's tokens begin, and last, where they all end."""
        return np.append(0, np.searchsorted(self.tokens.starts, self.pieces.ends.astype(np.int32)))

    @lazy
    def function_ids(self) -> Ints:
        """Each token's number among the function words and marks, or -1."""
        return self._function_words.find(self.tokens)

    @lazy
    def kinds(self) -> Ints:
        """The kind of each token's first character."""
        return self.tokens.kinds()

    @lazy
    def capitals(self) -> Flags:
        """Whether each token begins with a capital."""
        codes, starts, _ = self.tokens
        return np.asarray(codes.take(starts) != self.pieces.codes.take(starts))

    @property
    def masked(self) -> Ints:
        """A symbol for each token: its own for a function word, one for all figures and one for the rest."""
        others = np.where(self.kinds == DIGIT, _NUMBER, _MASKED_WORD)
        return np.where(self.function_ids >= 0, self.function_ids + _FIRST_FUNCTION_WORD, others)

    @lazy
    def folded_words(self) -> tuple[Spans, Ints]:
        """The words alone, in folded spelling, and the bounds of each piece's among them."""
        places = np.flatnonzero(self.kinds <= UNSPACED)
        codes, starts, ends = self.tokens
        return folded(Spans(codes, starts.take(places), ends.take(places))), np.searchsorted(
            places, self.bounds
        )

    def count_tokens(self, numbering: Callable[[Spans], Ints]) -> Counts:
        """Return a row for each piece. `numbering` is a vocabulary's `add` or `find`."""
        return Counts.of(numbering(self.tokens), self.bounds)


def find_function_words(
    pieces: Sequence[NormalisedText], work_ids: Ints, words: int = FUNCTION_WORDS
) -> Vocabulary:
    """Return the punctuation marks, and so many of the words that occur in the most pieces and works."""
    vocabulary = Vocabulary()
    parts = [batch.count_tokens(vocabulary.add) for batch in TokenBatch.batches(pieces, vocabulary)]
    in_pieces, in_works = spread(parts, work_ids, len(vocabulary))
    reach = in_pieces * in_works * (in_pieces >= min(2, len(pieces)))
    kinds = vocabulary.entries().kinds()
    order = np.argsort(-reach, kind="stable")[: np.count_nonzero(reach)]
    kept = np.r_[order[kinds[order] > DIGIT], order[kinds[order] <= UNSPACED][:words]]
    return Vocabulary.of(vocabulary.entries(kept))

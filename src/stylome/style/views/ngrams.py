"""The views that count n-grams: of characters, of words, and of text with its subject masked."""

from abc import abstractmethod
from functools import partial
from typing import ClassVar

import numpy as np

from stylome.arrays import Ints, ranges
from stylome.style.views.counted import CountedView, Features, Finder
from stylome.style.views.finding import WindowFinder
from stylome.style.views.tokens import TokenBatch
from stylome.text.characters import DIGIT, kinds_of
from stylome.text.ngrams import windows
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary

_STAR, _SMALL, _CAPITAL, _ZERO = map(ord, "*aA0")


class NGramView(CountedView):
    """A subclass gives `lengths` and `symbols`."""

    lengths: ClassVar[tuple[int, int]]
    """The shortest and the longest."""

    @staticmethod
    @abstractmethod
    def symbols(batch: TokenBatch) -> Spans:
        """Return each piece as the sequence that n-grams are cut from."""

    @classmethod
    def extract(cls, batch: TokenBatch) -> Features:
        return windows(cls.symbols(batch), *cls.lengths)

    @classmethod
    def finder(cls, features: Vocabulary) -> Finder:
        return partial(cls._found, WindowFinder(features, *cls.lengths))

    @classmethod
    def _found(cls, finder: WindowFinder, batch: TokenBatch) -> tuple[Ints, Ints]:
        return finder.find(cls.symbols(batch))


class Characters(NGramView):
    """Character 4-grams, with case and punctuation."""

    lengths = 4, 4

    @staticmethod
    def symbols(batch: TokenBatch) -> Spans:
        return batch.pieces


class Words(CountedView):
    """Words, numbers and punctuation marks, in lower case."""

    @classmethod
    def extract(cls, batch: TokenBatch) -> Features:
        return batch.tokens, batch.bounds


class Grammar(NGramView):
    """Phrases of up to three tokens, with all but the function words masked: `of the * ,`."""

    lengths = 1, 3

    @staticmethod
    def symbols(batch: TokenBatch) -> Spans:
        symbols = (2 * batch.masked + batch.capitals).astype(np.uint32)
        return Spans(symbols, batch.bounds[:-1], batch.bounds[1:])


class Rhythm(NGramView):
    """Character 4- and 5-grams, with the letters of masked words starred, so that only their lengths show."""

    lengths = 4, 5

    @staticmethod
    def symbols(batch: TokenBatch) -> Spans:
        hidden = np.flatnonzero((batch.function_ids < 0) & (batch.kinds <= DIGIT))
        _, starts, ends = batch.tokens
        starred = batch.pieces.codes.copy()
        starred[ranges(starts.take(hidden), (ends - starts).take(hidden))] = _STAR
        return batch.pieces._replace(codes=starred)


class Punctuation(NGramView):
    """Character 1- to 4-grams, with each word shrunk to one letter: `A a, a 'A a.'`."""

    lengths = 1, 4

    @staticmethod
    def symbols(batch: TokenBatch) -> Spans:
        codes, starts = batch.pieces.codes.copy(), batch.tokens.starts
        stays = kinds_of(codes) > DIGIT
        stays[starts] = True
        shapes = np.where(batch.kinds == DIGIT, _ZERO, np.where(batch.capitals, _CAPITAL, _SMALL))
        codes[starts] = np.where(batch.kinds <= DIGIT, shapes, codes.take(starts))
        places = np.flatnonzero(stays)
        firsts, lasts = np.searchsorted(places, (batch.pieces.starts, batch.pieces.ends))
        return Spans(codes.take(places), firsts, lasts)

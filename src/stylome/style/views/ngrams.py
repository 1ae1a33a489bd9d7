"""The views that count n-grams: of characters, of words, and of text with its subject masked."""

import numpy as np

from stylome.arrays import ranges
from stylome.style.views.counted import CountedView, Features
from stylome.style.views.tokens import TokenBatch
from stylome.text.characters import DIGIT, kinds_of
from stylome.text.ngrams import windows
from stylome.text.tokeniser import Spans

_STAR, _SMALL, _CAPITAL, _ZERO = map(ord, "*aA0")


class Characters(CountedView):
    """Character 4-grams, with case and punctuation."""

    @staticmethod
    def extract(batch: TokenBatch) -> Features:
        return windows(batch.pieces, 4, 4)


class Words(CountedView):
    """Words, numbers and punctuation marks, in lower case."""

    @staticmethod
    def extract(batch: TokenBatch) -> Features:
        return batch.tokens, batch.bounds


class Grammar(CountedView):
    """Phrases of up to three tokens, with all but the function words masked: `of the * ,`."""

    @staticmethod
    def extract(batch: TokenBatch) -> Features:
        symbols = (2 * batch.masked + batch.capitals).astype(np.uint32)
        return windows(Spans(symbols, batch.bounds[:-1], batch.bounds[1:]), 1, 3)


class Rhythm(CountedView):
    """Character 4- and 5-grams, with the letters of masked words starred, so that only their lengths show."""

    @staticmethod
    def extract(batch: TokenBatch) -> Features:
        hidden = np.flatnonzero((batch.function_ids < 0) & (batch.kinds <= DIGIT))
        _, starts, ends = batch.tokens
        starred = batch.pieces.codes.copy()
        starred[ranges(starts.take(hidden), (ends - starts).take(hidden))] = _STAR
        return windows(batch.pieces._replace(codes=starred), 4, 5)


class Punctuation(CountedView):
    """Character 1- to 4-grams, with each word shrunk to one letter: `A a, a 'A a.'`."""

    @staticmethod
    def extract(batch: TokenBatch) -> Features:
        codes, starts = batch.pieces.codes.copy(), batch.tokens.starts
        stays = kinds_of(codes) > DIGIT
        stays[starts] = True
        shapes = np.where(batch.kinds == DIGIT, _ZERO, np.where(batch.capitals, _CAPITAL, _SMALL))
        codes[starts] = np.where(batch.kinds <= DIGIT, shapes, codes.take(starts))
        places = np.flatnonzero(stays)
        firsts, lasts = np.searchsorted(places, (batch.pieces.starts, batch.pieces.ends))
        return windows(Spans(codes.take(places), firsts, lasts), 1, 4)

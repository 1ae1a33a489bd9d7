"""Choosing the words that masking leaves as they are. They come from the texts, so any language will do."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from stylome.corpus.collection import Corpus
from stylome.corpus.document import Reading
from stylome.corpus.scan import scan
from stylome.text.counting import Counts, count
from stylome.text.ngrams import NGrams
from stylome.text.tokeniser import Spans, Tokeniser
from stylome.vectors.kinds import Kind
from stylome.vectors.store import CountStore

_UNMASKED_WORDS = 200


def with_masks(kinds: Sequence[Kind], *corpora: Corpus) -> tuple[Kind, ...]:
    """Give each masked kind the common words of these corpora, which it then keeps for any other text."""
    if all(kind.unit != "masked" for kind in kinds):
        return tuple(kinds)
    common = _common_words(corpora, kinds[0].ngrams.tokeniser)
    return tuple(replace(kind, unmasked=common) if kind.unit == "masked" else kind for kind in kinds)


def _common_words(corpora: Sequence[Corpus], tokeniser: Tokeniser) -> tuple[str, ...]:
    """Rank words by their count times the number of texts that hold them, which puts a hero's name low."""
    with CountStore() as store:
        for corpus in corpora:
            for _, counted in scan(corpus, partial(_count_words, tokeniser), "Finding common words"):
                store.append(*counted)
        recurring = np.flatnonzero(store.sums > 1)
        return tuple(store.most_frequent(_UNMASKED_WORDS, recurring, store.sums * store.rows_with()))


def _count_words(tokeniser: Tokeniser, readings: list[Reading]) -> tuple[Spans, Counts]:
    return count(NGrams(tokeniser=tokeniser), (reading.text for reading in readings))

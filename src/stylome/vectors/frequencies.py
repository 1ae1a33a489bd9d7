"""A corpus to its table of relative frequencies."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document, Reading
from stylome.corpus.scan import scan
from stylome.errors import UnreadableFiles
from stylome.text.counting import Counts, count
from stylome.text.ngrams import NGrams
from stylome.text.tokeniser import Spans, Tokeniser
from stylome.vectors.store import CountStore
from stylome.vectors.wordlists import listed_words

DEFAULT_TOP = 500


@dataclass(frozen=True)
class FrequencyTable:
    documents: tuple[Document, ...]
    features: tuple[str, ...]
    frequencies: Floats
    """Documents by features, in per cent of all of the document's features of that kind."""
    totals: Ints


def frequency_table(corpus: Corpus, features: str, top: int | None, tokeniser: Tokeniser) -> FrequencyTable:
    """Count a corpus in one pass, and keep a word list or the `top` most frequent features."""
    listed = listed_words(features, tokeniser)
    ngrams = NGrams.parse("words" if listed else features, tokeniser)
    documents: list[Document] = []
    with CountStore() as store:
        for batch, counted in scan(corpus, partial(_count, ngrams), "Counting"):
            documents += batch
            store.append(*counted)
        if listed:
            names = listed[:top]
            numbers = store.vocabulary.find(Spans.of(names))
        else:
            numbers = store.most_frequent(top or DEFAULT_TOP)
            names = store.names(numbers)
        counts, totals = store.dense(numbers)
    if not totals.all():
        reason = f"It is too short to hold any {features}. Count shorter n-grams."
        raise UnreadableFiles([(documents[i].source.label, reason) for i in np.flatnonzero(totals == 0)])
    counts *= 100
    counts /= totals[:, None]
    return FrequencyTable(tuple(documents), tuple(names), counts, totals)


def _count(ngrams: NGrams, readings: list[Reading]) -> tuple[Spans, Counts]:
    return count(ngrams(reading.text) for reading in readings)

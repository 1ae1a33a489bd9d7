"""Documents with their normalised prose, for the analyses that cut texts into pieces and trials."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from stylome.arrays import Flags, bounds_of
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document, InMemory, Reading
from stylome.corpus.scan import scan
from stylome.runtime.executor import batched, threaded_map
from stylome.runtime.lazy import lazy
from stylome.text.overlap import INDEX_STEP, Shingles, ShingleSet, covered_words, repeated, sampled, shingles
from stylome.text.prose import Prose

_WORDS_AT_ONCE = 200_000


@dataclass(frozen=True)
class Text:
    document: Document
    prose: Prose

    @classmethod
    def of(cls, text: str, name: str, keep_typography: bool = False, author: str | None = None) -> "Text":
        return cls(Document(name, author, name, InMemory(text, name)), Prose.of(text, keep_typography))

    def shingles(self) -> Shingles:
        return shingles(self.prose.words())

    @lazy
    def sample(self) -> Shingles:
        """Those of its shingles that a `CopyIndex` looks at."""
        return sampled(self.shingles(), INDEX_STEP)

    def __len__(self) -> int:
        return len(self.prose)


def load_texts(corpus: Corpus, keep_typography: bool) -> list[Text]:
    batches = scan(corpus, partial(_prose, keep_typography), "Reading")
    return [Text(*pair) for documents, proses in batches for pair in zip(documents, proses, strict=True)]


def _prose(keep_typography: bool, readings: list[Reading]) -> list[Prose]:
    return [Prose.of(reading.text, keep_typography) for reading in readings]


def pooled(texts: Sequence[Text], keep_typography: bool) -> Text:
    """Several documents as one text, whatever order they were given in."""
    if len(texts) == 1:
        return texts[0]
    documents = sorted((text.document for text in texts), key=lambda document: document.name)
    return Text.of("\n\n".join(document.text for document in documents), "pooled", keep_typography)


def shingle_set(texts: Sequence[Text]) -> ShingleSet:
    batches = list(batched(texts, len, _WORDS_AT_ONCE))
    return ShingleSet(np.concatenate(threaded_map(_all_shingles, batches)))


def _all_shingles(texts: Sequence[Text]) -> Shingles:
    return np.concatenate([text.shingles() for text in texts])


def without_repeats(texts: Sequence[Text]) -> list[Text]:
    """The texts with each passage left only where it first stands, since a copy is no further evidence."""
    prints = [text.shingles() for text in texts]
    flags = np.split(repeated(np.concatenate(prints)), bounds_of(list(map(len, prints)))[1:-1])
    kept = [
        replace(text, prose=text.prose.without(covered_words(own, len(text)))) if own.any() else text
        for text, own in zip(texts, flags, strict=True)
    ]
    return [text for text in kept if len(text)]


@dataclass(frozen=True)
class OwnWords:
    """A questioned text, less what it shares with other texts and what it repeats."""

    prose: Prose
    shared: Flags
    """For each word of the whole text."""

    @classmethod
    def of(cls, text: Text, others: ShingleSet) -> "OwnWords":
        prints = text.shingles()
        shared = covered_words(others.holds(prints), len(text))
        again = covered_words(repeated(prints), len(text))
        return cls(text.prose.without(shared | again), shared)

"""Each text's style vector, for researchers' own analyses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylome.advice import some
from stylome.arrays import Floats
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document, Reading
from stylome.corpus.scan import scan
from stylome.corpus.texts import Text
from stylome.reuse.passages import OwnWords
from stylome.runtime.context import warn
from stylome.style.encoder.network import encoder
from stylome.text.languages import is_english
from stylome.text.normalised import NormalisedText

_FEWEST_TO_TELL = 100  # words: a shorter text may lack the common words by chance


@dataclass(frozen=True)
class Embedding:
    """Texts as vectors of length 1. The nearer two are, the more alike their styles."""

    documents: Sequence[Document]
    vectors: Floats
    """Shape (n_texts, 256). A text's vector does not depend on the other texts."""


def embed_strings(texts: Sequence[str]) -> tuple[Floats, list[bool]]:
    """Return the vectors of the writers' own words, and whether each text seems not to be English."""
    own = _own_words([Text.of(text, "") for text in texts]) if texts else []
    foreign = [len(text) >= _FEWEST_TO_TELL and not is_english([text]) for text in own]
    return encoder().embed(own), foreign


def _own_words(texts: Sequence[Text]) -> list[NormalisedText]:
    """Return each text's own words or, if it has none, all of them."""
    pairs = zip(OwnWords.of_each(texts, None), texts, strict=True)
    return [own.normalised if len(own.normalised) else text.normalised for own, text in pairs]


def warn_of_other_languages(names: Sequence[str]) -> None:
    if names:
        warn(
            f"These texts seem not to be English, which is all that the encoder has learnt: {some(names)}.",
            "Their vectors show little more than their punctuation.",
        )


def _embed_readings(readings: list[Reading]) -> tuple[Floats, list[bool]]:
    return embed_strings([reading.text for reading in readings])


def embed_corpus(corpus: Corpus) -> Embedding:
    batches = list(scan(corpus, _embed_readings, "Embedding"))
    documents = [document for own, _ in batches for document in own]
    foreign = [flag for _, (_, flags) in batches for flag in flags]
    warn_of_other_languages(
        [document.name for document, flag in zip(documents, foreign, strict=True) if flag]
    )
    return Embedding(documents, np.vstack([vectors for _, (vectors, _) in batches]))

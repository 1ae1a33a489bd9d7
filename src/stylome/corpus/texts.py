"""Documents with their normalised text, for the analyses that cut texts into pieces and trials."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import numpy as np

from stylome.arrays import Ints
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document, InMemory, Reading
from stylome.corpus.ordering import NUMBER, natural_key
from stylome.corpus.scan import scan
from stylome.reuse.copies import INDEX_STEP
from stylome.reuse.formulas import BEGINS_LINE, word_marks
from stylome.reuse.shingles import Shingles, sampled, shingles
from stylome.runtime.loading import lazy
from stylome.text.characters import decode
from stylome.text.normalised import NormalisedText
from stylome.text.tokeniser import spaced


@dataclass(frozen=True)
class Text:
    document: Document
    normalised: NormalisedText
    marks: Ints
    """For each word, whether it begins a line or is formulaic: see `word_marks`."""

    @classmethod
    def of(cls, text: str, name: str, keep_typography: bool = False, author: str | None = None) -> "Text":
        return cls(Document(name, author, name, InMemory(text, name)), *_prepared(text, keep_typography))

    @classmethod
    def unmarked(cls, document: Document, normalised: NormalisedText) -> "Text":
        """Make a text of words whose formulas are gone already."""
        marks = np.zeros(len(normalised), np.uint8)
        marks[:1] = BEGINS_LINE
        return cls(document, normalised, marks)

    def bare(self) -> "Text":
        """Return it without capitals and punctuation, for where those are a printer's."""
        words = (
            NormalisedText.of(decode(spaced(self.normalised.words()).codes)) if len(self) else self.normalised
        )
        return Text(self.document, words, np.resize(self.marks, len(words)))

    @lazy
    def fingerprints(self) -> Shingles:
        """Those of its shingles that a `CopyIndex` looks at."""
        return sampled(shingles(self.normalised.words()), INDEX_STEP)

    def __len__(self) -> int:
        return len(self.normalised)


def load_texts(corpus: Corpus, keep_typography: bool) -> list[Text]:
    batches = scan(corpus, partial(_prepare_all, keep_typography), "Reading")
    return [Text(document, *own) for batch in batches for document, own in zip(*batch, strict=True)]


def _prepare_all(keep_typography: bool, readings: list[Reading]) -> list[tuple[NormalisedText, Ints]]:
    return [_prepared(reading.text, keep_typography) for reading in readings]


def _prepared(text: str, keep_typography: bool) -> tuple[NormalisedText, Ints]:
    normalised = NormalisedText.of(text, keep_typography)
    # Normalising can join a stray combining mark to the word before it.
    return normalised, np.resize(word_marks(text), len(normalised))


def in_file_order(texts: Sequence[Text]) -> list[Text]:
    """Sort texts as they would stand in one file: by file and row, whatever order they were given in."""
    return sorted(texts, key=lambda text: natural_key(_label(text)))


def pooled(texts: Sequence[Text], keep_typography: bool) -> Text:
    """Return several documents as one text."""
    if len(texts) == 1:
        return texts[0]
    return Text.of(
        "\n\n".join(text.document.text for text in in_file_order(texts)), "pooled", keep_typography
    )


def in_reading_order(parts: Sequence[Text]) -> list[Text]:
    """Keep the order given, but put right a numbered series that a folder or a shell listed as 1, 10, 2."""
    ordered = []
    for _, run in groupby(parts, lambda part: NUMBER.sub("", _label(part))):
        series = list(run)
        if _is_alphabetical([_label(part) for part in series]):
            series.sort(key=lambda part: natural_key(_label(part)))
        ordered += series
    return ordered


def _label(part: Text) -> str:
    return part.document.source.label


def _is_alphabetical(labels: list[str]) -> bool:
    """Tell whether they are sorted by code points, or without punctuation, as most shells sort."""
    return labels in (sorted(labels), sorted(labels, key=lambda label: re.sub(r"[\W_]", "", label)))

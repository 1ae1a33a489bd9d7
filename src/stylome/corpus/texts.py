"""Documents with their normalised prose, for the analyses that cut texts into pieces and trials."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import groupby

from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document, InMemory, Reading
from stylome.corpus.scan import scan
from stylome.reuse.copies import INDEX_STEP
from stylome.reuse.shingles import Shingles, sampled, shingles
from stylome.runtime.loading import lazy
from stylome.text.normalised import NormalisedText


@dataclass(frozen=True)
class Text:
    document: Document
    normalised: NormalisedText

    @classmethod
    def of(cls, text: str, name: str, keep_typography: bool = False, author: str | None = None) -> "Text":
        return cls(
            Document(name, author, name, InMemory(text, name)), NormalisedText.of(text, keep_typography)
        )

    @lazy
    def fingerprints(self) -> Shingles:
        """Those of its shingles that a `CopyIndex` looks at."""
        return sampled(shingles(self.normalised.words()), INDEX_STEP)

    def __len__(self) -> int:
        return len(self.normalised)


def load_texts(corpus: Corpus, keep_typography: bool) -> list[Text]:
    batches = scan(corpus, partial(_prose, keep_typography), "Reading")
    return [Text(*pair) for documents, proses in batches for pair in zip(documents, proses, strict=True)]


def _prose(keep_typography: bool, readings: list[Reading]) -> list[NormalisedText]:
    return [NormalisedText.of(reading.text, keep_typography) for reading in readings]


def pooled(texts: Sequence[Text], keep_typography: bool) -> Text:
    """Several documents as one text, whatever order they were given in."""
    if len(texts) == 1:
        return texts[0]
    documents = sorted((text.document for text in texts), key=lambda document: document.name)
    return Text.of("\n\n".join(document.text for document in documents), "pooled", keep_typography)


_NUMBER = re.compile(r"(\d+)")


def natural_key(name: str) -> list[str | int]:
    """Puts part 2 before part 10."""
    return [int(piece) if i % 2 else piece for i, piece in enumerate(_NUMBER.split(name))]


def in_reading_order(parts: Sequence[Text]) -> list[Text]:
    """As given, except that a numbered series that a folder or a shell listed as 1, 10, 2 is put right."""
    ordered = []
    for _, run in groupby(parts, lambda part: _NUMBER.sub("", _label(part))):
        series = list(run)
        if _is_alphabetical([_label(part) for part in series]):
            series.sort(key=lambda part: natural_key(_label(part)))
        ordered += series
    return ordered


def _label(part: Text) -> str:
    return part.document.source.label


def _is_alphabetical(labels: list[str]) -> bool:
    """By code points, or without the punctuation, as shells sort in most locales."""
    return labels in (sorted(labels), sorted(labels, key=lambda label: re.sub(r"[\W_]", "", label)))

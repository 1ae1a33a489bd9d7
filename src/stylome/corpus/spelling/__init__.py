"""The option `spelling`: folding the variants that early printers used freely."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from stylome.advice import Option
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.document import Reading, Source, Unreadable
from stylome.errors import check_choice
from stylome.runtime.loading import load_named

SPELLINGS = {"early-english": "english:folded", "latin": "latin:folded"}


@dataclass(frozen=True)
class Respelt:
    """The source of another source's text, in folded spelling."""

    original: Source
    spelling: str

    @property
    def label(self) -> str:
        return self.original.label

    @property
    def path(self) -> Path | None:
        return self.original.path

    @property
    def size(self) -> int:
        return self.original.size

    def fold(self, text: str) -> str:
        folded: Callable[[str], str] = load_named(__name__, SPELLINGS, self.spelling)
        return folded(text)

    def read(self) -> Reading:
        reading = self.original.read()
        return replace(reading, text=self.fold(reading.text))


def respelt(corpus: Corpus, spelling: str) -> Corpus:
    """Return the corpus with every text folded, old or modern, so that the two agree."""
    if check_choice(Option("spelling"), spelling, [*SPELLINGS, "original"]) == "original":
        return corpus
    documents = (
        own if isinstance(own.source, Unreadable) else replace(own, source=Respelt(own.source, spelling))
        for own in corpus
    )
    return amended(corpus, documents=tuple(documents))

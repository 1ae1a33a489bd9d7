"""What an attribution says of each questioned text."""

from collections.abc import Sequence
from dataclasses import dataclass

from stylome.attribution.probabilities import HeldOut
from stylome.corpus.document import Document
from stylome.verification.markers import Marker

DECISIVE = 0.8
"""The probability from which a candidate is named, or all are ruled out."""


@dataclass(frozen=True)
class Answer:
    document: Document
    words: int
    ranking: Sequence[tuple[str, float]]
    none_probability: float
    reason: str | None
    markers: Sequence[Marker]
    """Positive for the first in the ranking, and negative for the second."""
    held_out: HeldOut | None
    shared_words: int
    leanings: Sequence[tuple[int, int, float]] = ()
    """Passages, from word to word, with how much more each is like the first than the second."""

    @property
    def verdict(self) -> str:
        if self.none_probability >= DECISIVE:
            return "none"
        return "attributed" if self.ranking[0][1] >= DECISIVE else "inconclusive"

    @property
    def author(self) -> str | None:
        return self.ranking[0][0] if self.verdict == "attributed" else None


@dataclass(frozen=True)
class Attribution:
    results: Sequence[Answer]
    method: str
    single_work: Sequence[str]
    """The candidates on whom the method could not be tried."""
    examples: dict[str, Document]
    """A text by each candidate."""

"""What an attribution says of each questioned text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise

from stylome.advice import Advice
from stylome.attribution.classifiers.contract import Classifier
from stylome.attribution.probabilities import HeldOut
from stylome.corpus.document import Document
from stylome.corpus.texts import Text
from stylome.reuse.passages import OwnWords
from stylome.reuse.shingles import ShingleSet
from stylome.runtime.executor import batched, threaded_map
from stylome.style.markers import Marker

DECISIVE = 0.8
"""The probability from which a candidate is named, or all are ruled out."""


@dataclass(frozen=True)
class Answer:
    document: Document
    words: int
    ranking: Sequence[tuple[str, float]]
    none_probability: float
    reason: Advice | None
    markers: Sequence[Marker]
    """Positive for the first in the ranking, and negative for the second."""
    held_out: HeldOut | None
    shared_words: int
    passage_scores: Sequence[tuple[int, int, float]] = ()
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


MOST_DETAILED, SHADED_WORDS = 25, 5_000
"""So many texts are judged by passage, up to so many words."""
_PASSAGE_WORDS, _WORDS_AT_ONCE = 100, 8_000


def with_passage_scores(
    answers: Sequence[Answer], texts: Sequence[Text], classifier: Classifier, copied: ShingleSet
) -> list[Answer]:
    """A text that gives no evidence gets none, and a passage with `copied` words leans neither way."""
    heads = [replace(text, normalised=text.normalised[:SHADED_WORDS]) for text in texts]
    spans = [
        list(pairwise(head.normalised.passage_edges(_PASSAGE_WORDS))) if answer.markers else []
        for answer, head in zip(answers, heads, strict=True)
    ]
    passages = [head.normalised[slice(*span)] for head, own in zip(heads, spans, strict=True) for span in own]
    likenesses = chain(*threaded_map(classifier.likeness, list(batched(passages, len, _WORDS_AT_ONCE))))
    detailed = []
    for answer, head, own in zip(answers, heads, spans, strict=True):
        first, second = (classifier.candidates.names.index(name) for name, _ in answer.ranking[:2])
        shared = OwnWords.of(head.normalised, copied).shared
        passage_scores = [
            (start, end, 0.0 if shared[start:end].any() else float(likeness[first] - likeness[second]))
            for (start, end), likeness in zip(own, islice(likenesses, len(own)), strict=True)
        ]
        detailed.append(replace(answer, passage_scores=passage_scores))
    return detailed

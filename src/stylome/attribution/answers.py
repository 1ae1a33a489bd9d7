"""What an attribution says of each questioned text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from stylome.advice import Advice
from stylome.attribution.measuring import Measurer
from stylome.attribution.trials import HeldOut
from stylome.corpus.document import Document
from stylome.corpus.texts import Text
from stylome.reuse.passages import SetAside, has_copy
from stylome.runtime.executor import threaded_map
from stylome.style.markers import Marker

DECISIVE = 0.8
"""The probability from which a candidate is named, or all are ruled out."""
MOST_DETAILED, SHADED_WORDS = 25, 5_000
"""The number of texts that are judged passage by passage, and the number of words of each."""
_PASSAGE_WORDS = 100


@dataclass(frozen=True)
class Answer:
    """The answer for one questioned text."""

    document: Document
    words: int
    ranking: Sequence[tuple[str, float]]
    """The candidates with their probabilities, the nearest first."""
    none_probability: float
    reason: Advice | None
    """Why the answer is weaker than it might be, and what would help."""
    markers: Sequence[Marker]
    """Words and marks whose weight is positive for the first in the ranking, and negative for the second."""
    held_out: HeldOut | None
    """The trials on the candidates' own works, at about this text's length."""
    set_aside: Sequence[SetAside]
    """The words that did not count, since they are not the writer's own composition."""
    gives_evidence: bool
    """False for a text that is too short, a copy, or in another language."""
    editions_differ: bool
    """Whether the ranking rests on what survives a change of edition."""
    passage_scores: Sequence[tuple[int, int, float]] = ()
    """The start and end of each passage, with how much nearer it is to the first than to the second."""

    @property
    def verdict(self) -> str:
        """One of "attributed", "none" and "inconclusive"."""
        if self.none_probability >= DECISIVE:
            return "none"
        return "attributed" if self.ranking[0][1] >= DECISIVE else "inconclusive"

    @property
    def author(self) -> str | None:
        """The candidate who is named, if one is."""
        return self.ranking[0][0] if self.verdict == "attributed" else None

    @property
    def copies(self) -> bool:
        """Whether it shares more than a stock phrase with the candidates' texts."""
        return has_copy(self.set_aside)


@dataclass(frozen=True)
class Attribution:
    """The answers for all the questioned texts."""

    results: Sequence[Answer]
    method: str
    single_work: Sequence[str]
    """The candidates with one work, on whom the method's accuracy could not be measured."""
    examples: dict[str, Document]
    """A text by each candidate."""


def with_passage_scores(answers: Sequence[Answer], texts: Sequence[Text], measurer: Measurer) -> list[Answer]:
    """Add `passage_scores` to the answers that rest on evidence."""
    pairs = list(zip(answers, texts, strict=True))
    return threaded_map(lambda pair: _detailed(*pair, measurer) if pair[0].gives_evidence else pair[0], pairs)


def _detailed(answer: Answer, text: Text, measurer: Measurer) -> Answer:
    """Score each passage on its own words. One that is mostly set aside leans neither way."""
    aside = np.zeros(len(text), bool)
    for start, end, _ in answer.set_aside:
        aside[start:end] = True
    spans = list(pairwise(text.normalised[:SHADED_WORDS].passage_edges(_PASSAGE_WORDS)))
    counting = [slice(*span) for span in spans if aside[slice(*span)].mean() < 0.5]
    if not counting:
        return answer
    passages = [text.normalised[span].without(aside[span]) for span in counting]
    likeness = (
        measurer.profiles.measure(passages)[0]
        if answer.editions_differ
        else measurer.classifier.likeness(passages)
    )
    first, second = (likeness[:, measurer.candidates.names.index(name)] for name, _ in answer.ranking[:2])
    scores = dict(zip([span.start for span in counting], (first - second).tolist(), strict=True))
    return replace(answer, passage_scores=[(start, end, scores.get(start, 0.0)) for start, end in spans])

"""Judging the first texts passage by passage too, between their two likeliest candidates."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise

from stylome.attribution.answers import Answer
from stylome.attribution.classifiers.contract import Classifier
from stylome.corpus.texts import OwnWords, Text
from stylome.runtime.executor import batched, threaded_map
from stylome.text.overlap import ShingleSet

MOST_DETAILED, SHADED_WORDS = 25, 5_000
"""So many texts are judged by passage, up to so many words."""
_PASSAGE_WORDS, _WORDS_AT_ONCE = 100, 8_000


def with_leanings(
    answers: Sequence[Answer], texts: Sequence[Text], classifier: Classifier, copied: ShingleSet
) -> list[Answer]:
    """A text that gives no evidence gets none, and a passage with `copied` words leans neither way."""
    heads = [replace(text, prose=text.prose[:SHADED_WORDS]) for text in texts]
    spans = [
        list(pairwise(head.prose.passage_edges(_PASSAGE_WORDS))) if answer.markers else []
        for answer, head in zip(answers, heads, strict=True)
    ]
    passages = [head.prose[slice(*span)] for head, own in zip(heads, spans, strict=True) for span in own]
    likenesses = chain(*threaded_map(classifier.likeness, list(batched(passages, len, _WORDS_AT_ONCE))))
    detailed = []
    for answer, head, own in zip(answers, heads, spans, strict=True):
        first, second = (classifier.candidates.names.index(name) for name, _ in answer.ranking[:2])
        shared = OwnWords.of(head, copied).shared
        leanings = [
            (start, end, 0.0 if shared[start:end].any() else float(likeness[first] - likeness[second]))
            for (start, end), likeness in zip(own, islice(likenesses, len(own)), strict=True)
        ]
        detailed.append(replace(answer, leanings=leanings))
    return detailed

"""The text that `rolling` goes along."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, pairwise

import numpy as np

from stylome.arrays import Floats, Ints, bounds_of
from stylome.attribution.hands import Rolling, Segment
from stylome.attribution.segmentation import refined
from stylome.attribution.words_apart import with_words_apart
from stylome.corpus.document import Document
from stylome.corpus.spelling import Respelt
from stylome.corpus.splitting import part_starts
from stylome.corpus.texts import Text
from stylome.reuse.passages import OwnWords, Sources
from stylome.text.normalised import NormalisedText


class Whole:
    """The parts as one text. Only the writer's own words are judged, but offsets count them all."""

    def __init__(self, parts: Sequence[Text], sources: Sources | None) -> None:
        joined = NormalisedText.joined([part.normalised for part in parts])
        self.text = Text(parts[0].document, joined, np.concatenate([part.marks for part in parts]))
        self._parts, self._own = parts, OwnWords.of(self.text, sources)
        self.own = self._own.normalised
        self._places = np.flatnonzero(self._own.reasons == 0)
        self._starts = bounds_of(list(map(len, parts)))[:-1]
        self._landmarks = [
            (name, int(first) + word)
            for part, first in zip(parts, self._starts, strict=True)
            for name, word in _landmarks(part.document, len(parts) > 1)
        ]

    def refined(self, edges: Sequence[int]) -> list[int]:
        """Move edges among the own words to where the wording turns, or where a scene or the like begins."""
        breaks = np.searchsorted(self._places, [word for _, word in self._landmarks])
        return refined(self.own, list(edges), breaks)

    def stretches(self, edges: Sequence[int]) -> list[Text]:
        """Return the own words between these edges."""
        return [Text.unmarked(self.text.document, self.own[start:end]) for start, end in pairwise(edges)]

    def placed(self, edges: Sequence[int] | Ints) -> Ints:
        """Turn the edges of stretches that cover the own words into edges that cover the whole text."""
        return np.asarray(np.r_[0, self._places[np.array(edges[1:-1], int)], len(self.text)])

    def spans(self, edges: Sequence[int]) -> list[tuple[int, int]]:
        """Return the start and end in the whole text of each stretch between these edges."""
        return list(pairwise(self.placed(edges).tolist()))

    def rolling(self, segments: Sequence[Segment], edges: Ints, curves: Floats) -> Rolling:
        """Return the result, without what concerns candidates."""
        bounds = np.searchsorted(self._places, [0, *(segment.end for segment in segments)]).tolist()
        described = with_words_apart(segments, [text.normalised for text in self.stretches(bounds)])
        documents = [part.document for part in self._parts]
        return Rolling(
            documents,
            self._starts,
            len(self.text),
            described,
            self.placed(edges),
            curves,
            self._own.set_aside,
            self._landmarks,
        )


def _landmarks(document: Document, is_part: bool) -> list[tuple[str, int]]:
    """Return a document's scenes, acts or chapters, each with the word at which it begins, or else itself."""
    source = document.source
    original = replace(document, source=source.original) if isinstance(source, Respelt) else document
    if not (starts := part_starts(original)):
        return [(document.name, 0)] * is_part
    text, offsets = original.text, [0, *(offset for _, offset in starts)]
    fold = source.fold if isinstance(source, Respelt) else str
    words = accumulate(len(NormalisedText.of(fold(text[start:end]))) for start, end in pairwise(offsets))
    return [(name, word) for (name, _), word in zip(starts, words, strict=True)]

"""One writer's texts as the works that are fitted on and held out, however the words were packaged."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import median

from stylome.corpus.texts import Text, in_file_order
from stylome.reuse.passages import own_texts
from stylome.text.normalised import NormalisedText

PARTS = 3
_SHORTEST_WORK, _SHORTEST_PART = 1_000, 200  # words


def works_of(texts: Sequence[Text], shortest: int = _SHORTEST_WORK) -> list[Text]:
    """Return a writer's own words, a text for each work.

    Several long works stay as they are. Short texts are joined in order and cut into `PARTS` consecutive
    parts. So is a single work, since it may be those same short texts in one file.
    """
    ordered = in_file_order(texts)
    parts: dict[str, list[NormalisedText]] = {}
    for text, own in zip(ordered, own_texts(ordered), strict=True):
        if len(own.codes):
            parts.setdefault(text.document.work, []).append(own)
    if len(parts) > 1 and median(sum(map(len, own)) for own in parts.values()) >= shortest:
        documents = {text.document.work: text.document for text in reversed(ordered)}
        return [Text.unmarked(documents[work], NormalisedText.joined(own)) for work, own in parts.items()]
    if not any(len(part) for own in parts.values() for part in own):
        return []
    whole, first = (
        NormalisedText.joined([part for own in parts.values() for part in own]),
        ordered[0].document,
    )
    if first.author is None:
        return [Text.unmarked(first, whole)]
    count = max(1, min(PARTS, len(whole) // _SHORTEST_PART))
    return [
        Text.unmarked(replace(first, work=f"{first.work}, part {number}"), part)
        for number, part in enumerate(whole.pieces(len(whole) // count), 1)
    ]


def groups_of(works: Sequence[str], count: int) -> dict[str, frozenset[str]]:
    """Deal works into at most `count` groups that are held out together, and return each one's group."""
    groups = [frozenset(works[first::count]) for first in range(min(count, len(works)))]
    return {work: group for group in groups for work in group}

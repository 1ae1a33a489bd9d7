"""Sections: the stretches of a text that lie in one act, scene or chapter, with one speaker and one form."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from stylome.corpus.formats.tags import Tags

DIVISIONS = ("act", "scene", "chapter")
FEWEST_WORDS = 100
"""Less text than this between two divisions is taken for their headings."""


class Labels(NamedTuple):
    """Where a section belongs. Each field is a column, and is empty where it does not apply."""

    act: str = ""
    scene: str = ""
    chapter: str = ""
    speaker: str = ""
    form: str = ""


class Section(NamedTuple):
    """A stretch of text with the white space after it, so that all of them together are the whole."""

    text: str
    labels: Labels
    tags: Tags | None = None


class Distinct:
    """Gives out names, and numbers those that were given before."""

    def __init__(self) -> None:
        self._uses = Counter[str]()

    def __call__(self, name: str) -> str:
        self._uses[name.casefold()] += 1
        return name if (uses := self._uses[name.casefold()]) == 1 else self(f"{name} ({uses})")


def without_gaps(sections: Sequence[Section]) -> list[Section]:
    """Give an act, a scene or a chapter to the text between them, so that cutting loses no words."""
    filled = list(sections)
    for column in DIVISIONS:
        runs = _runs(filled, column)
        for i, run in enumerate(runs):
            if len(runs) > 1 and not getattr(run[0].labels, column):
                before = runs[i - 1][-1].labels if i else None
                after = runs[i + 1][0].labels if i + 1 < len(runs) else None
                runs[i] = _filled(run, column, before, after)
        filled = [section for run in runs for section in run]
    return filled


def _runs(sections: list[Section], column: str) -> list[list[Section]]:
    """Return the runs of sections that have a value in a column, and those that have none, in turn."""
    return [list(run) for _, run in groupby(sections, lambda own: bool(getattr(own.labels, column)))]


def _filled(gap: list[Section], column: str, before: Labels | None, after: Labels | None) -> list[Section]:
    """Put a heading with what follows it, and the last words of an act with that act."""
    filled = []
    for act, run in groupby(gap, lambda section: section.labels.act):
        own = list(run)
        is_end = after is None or (before is not None and before.act == act != after.act)
        label = getattr(before if is_end else after, column)
        if sum(len(section.text.split()) for section in own) >= FEWEST_WORDS:
            label = f"{'after' if is_end else 'before'} {label}"
        filled += [section._replace(labels=section.labels._replace(**{column: label})) for section in own]
    return filled

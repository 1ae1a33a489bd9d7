"""The chapters of a text that has only headings to show them, or its acts and scenes."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from stylome.corpus.formats.division_words import kind_of, number_in, numbered
from stylome.corpus.formats.markup import MARK
from stylome.corpus.formats.sections import FEWEST_WORDS, Distinct, Labels, Section

_BARE_NUMBER = re.compile(r"(?:\d{1,3}|[IVXLC]{1,8})(?:\.?$|[.:] )")
_LARGEST_SHARE = 0.8  # of the text. A level with a longer part holds a title and "The End", not chapters.
_LONGEST_TITLE = 40
_DEEPEST = 10


class _Headed(NamedTuple):
    """A heading, with the text up to the next one of any level."""

    level: int
    title: str
    text: str
    kind: str

    @property
    def words_below(self) -> int:
        return len(self.text.split()) - len(self.title.split())


def sections_by_headings(marked: str) -> list[Section]:
    """Cut a text in which the first line of each heading ends in a mark with its level."""
    opening, headed = _parsed(marked)
    if not headed:
        return [Section(opening, Labels())]
    columns = zip(*_acts_and_scenes(headed), _chapters(headed), strict=True)
    sections = (Section(own.text, Labels(*labels)) for own, labels in zip(headed, columns, strict=True))
    return [Section(opening, Labels())] * bool(opening) + list(sections)


def _parsed(marked: str) -> tuple[str, list[_Headed]]:
    first, *rest = MARK.split(marked)
    texts = [first, *rest[1::2]]
    # The last line before each mark is the next heading.
    cuts = [text.rfind("\n") + 1 for text in texts[:-1]] + [len(texts[-1])]
    headed = []
    for i, level in enumerate(rest[::2]):
        line = texts[i][cuts[i] :]
        title = " ".join(line.split())
        kind = kind_of(title) or ("number" if _BARE_NUMBER.match(title) else "")
        headed.append(_Headed(int(level), title, line + texts[i + 1][: cuts[i + 1]], kind))
    return first[: cuts[0]], headed


def _chapters(headed: Sequence[_Headed]) -> list[str]:
    """Return the chapter that each heading's text lies in."""
    if (level := _chapter_level(headed)) is None:
        return [""] * len(headed)
    words: dict[int, int] = {}
    for i, own in enumerate(headed):
        if own.level <= level:
            words[i] = own.words_below
        elif words:
            words[next(reversed(words))] += own.words_below
    starts = [i for i in words if headed[i].level == level and words[i]]
    if len(counted := [i for i in starts if headed[i].kind in ("chapter", "number")]) > 1:
        names = dict(zip(counted, numbered([number_in(headed[i].title) for i in counted]), strict=True))
    else:
        names = {i: str(number) for number, i in enumerate(starts, 1)}
    distinct, chapters = Distinct(), [""]
    for name in names.values():
        distinct(name)
    for i, own in enumerate(headed):
        if i in words and i not in names and words[i] >= FEWEST_WORDS:
            names[i] = distinct(own.title[:_LONGEST_TITLE].strip(" .:"))
        chapters.append(names.get(i, "") if i in words else chapters[-1])
    return chapters[1:]


def _chapter_level(headed: Sequence[_Headed]) -> int | None:
    """Return the level whose headings say "Chapter", or else the highest that divides the text."""
    named = Counter(own.level for own in headed if own.kind == "chapter")
    if named and max(named.values()) > 1:
        return named.most_common(1)[0][0]
    levels = sorted(level for level, count in Counter(own.level for own in headed).items() if count > 1)
    books = Counter(own.level for own in headed if own.kind == "book")
    even = [level for level in levels[:_DEEPEST] if _is_even(headed, level)]
    return next(iter([level for level in even if books[level] < 2] + even + levels), None)


def _is_even(headed: Sequence[_Headed], level: int) -> bool:
    sizes = [0]
    for own in headed:
        sizes += [0] * (own.level <= level)
        sizes[-1] += len(own.text)
    return max(sizes) <= _LARGEST_SHARE * sum(sizes)


def _acts_and_scenes(headed: Sequence[_Headed]) -> tuple[list[str], list[str]]:
    """Return the act and the scene that each heading's text lies in. A novel may have "A Scene" too."""
    kinds = Counter(own.kind for own in headed)
    if max(kinds["act"], kinds["scene"]) <= max(1, kinds["chapter"], kinds["number"]):
        return [""] * len(headed), [""] * len(headed)
    acts = _divisions(headed, "act")
    by_act = defaultdict(list)
    for i, act in enumerate(acts):
        by_act[act].append(i)
    scenes: dict[int, str] = {}
    for act, places in by_act.items():
        own = _divisions([headed[i] for i in places], "scene")
        named = [".".join(filter(None, (act, scene))) if scene or not any(own) else "" for scene in own]
        scenes.update(zip(places, named, strict=True))
    return acts, [scenes[i] for i in range(len(headed))]


def _divisions(headed: Sequence[_Headed], kind: str) -> list[str]:
    """Return the number of the division of one kind that each heading lies in."""
    starts = [i for i, own in enumerate(headed) if own.kind == kind]
    numbers = dict(zip(starts, numbered([number_in(headed[i].title) for i in starts]), strict=True))
    found, current, level = [], "", 0
    for i, own in enumerate(headed):
        if i in numbers:
            current, level = numbers[i], own.level
        elif own.level <= level and own.kind != "scene":
            current = ""
        found.append(current)
    return found

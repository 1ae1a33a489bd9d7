"""Trials with a known answer, cut from texts with authors: always across works, and at given lengths."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags
from stylome.corpus.texts import Text
from stylome.style.sides import Side
from stylome.text.normalised import NormalisedText, piece_count

_MOST_AUTHORS, _EXCERPTS_A_WORK, _AUTHORS_A_ROUND = 40, 3, 4
_SEPARATE_WORDS = 1_500
MIN_WORDS = 40
"""Fewer words, a sentence or two, show no style."""
LONGEST_KNOWN, LONGEST_QUESTIONED = 8_000, 4_000  # past these, accuracy hardly changes

Lengths = tuple[int, int]
"""Words of known and of questioned text."""


def on_grid(words: int, longest: int) -> int:
    """Return the nearest length of a fixed grid, so that cases can share their trials."""
    return min(int(1000 * 2.0 ** round(np.log2(words / 1000))), longest)


@dataclass(frozen=True)
class Round:
    """A few authors' sides, each known one to be compared with each questioned one."""

    authors: frozenset[str]
    known: list[Side]
    questioned_sides: list[Side]
    same: Flags
    valid: Flags
    """False where the questioned work is among the known ones."""


def works_by_author(texts: Sequence[Text]) -> dict[str, list[list[NormalisedText]]]:
    """Return the works of each author who has two or more, each as its parts."""
    works: dict[str, dict[str, list[NormalisedText]]] = defaultdict(lambda: defaultdict(list))
    for text in texts:
        if text.document.author:
            works[text.document.author][text.document.work].append(text.normalised)
    return {author: list(own.values()) for author, own in sorted(works.items()) if len(own) > 1}


def rounds_of(
    texts: Sequence[Text], lengths: Sequence[Lengths], seed: int, most_together: int = _AUTHORS_A_ROUND
) -> list[Round]:
    """Return rounds that between them use each author once. Each work draws one of the `lengths`."""
    works, random = works_by_author(texts), np.random.default_rng(seed)
    authors = random.permutation(list(works)).tolist()[:_MOST_AUTHORS]
    if len(authors) < 2:
        return []
    count = min(len(authors) // 2, -(-len(authors) // most_together))
    return [_round({name: works[name] for name in authors[i::count]}, lengths, random) for i in range(count)]


def _round(
    works: dict[str, list[list[NormalisedText]]], lengths: Sequence[Lengths], parent: np.random.Generator
) -> Round:
    known: list[tuple[str, set[int], Side]] = []
    questioned_sides: list[tuple[str, int, Side]] = []
    for (author, own), random in zip(works.items(), parent.spawn(len(works)), strict=True):
        for turn in _questioned_works(own):
            known_words, questioned_words = lengths[int(random.integers(len(lengths)))]
            whole = NormalisedText.joined(own[turn])
            parts = whole.pieces(
                len(whole) // min(_EXCERPTS_A_WORK, piece_count(len(whole), questioned_words))
            )
            questioned_sides += [(author, turn, [_excerpt(part, questioned_words, random)]) for part in parts]
            farthest = sorted(set(range(len(own))) - {turn}, key=lambda work: (-abs(work - turn), work))
            taken = _known_side({work: own[work] for work in farthest}, known_words, random)
            known.append((author, set(taken), [part for parts in taken.values() for part in parts]))
    same = np.array([[author == other for other, _, _ in questioned_sides] for author, _, _ in known])
    reused = np.array([[work in used for _, work, _ in questioned_sides] for _, used, _ in known])
    return Round(
        frozenset(works), [k[2] for k in known], [a[2] for a in questioned_sides], same, ~(same & reused)
    )


def _questioned_works(works: list[list[NormalisedText]]) -> list[int]:
    """Choose the works to be questioned. Of short ones only the ends serve: neighbours share a subject."""
    middle = len(works) // 2
    ends = [0, len(works) - 1]
    return [*ends, middle] if len(works) > 2 and sum(map(len, works[middle])) >= _SEPARATE_WORDS else ends


def _known_side(
    works: dict[int, list[NormalisedText]], words: int, random: np.random.Generator
) -> dict[int, list[NormalisedText]]:
    """Return about `words` words from two works or, where those are short, from as many as it takes."""
    first = sum(map(len, next(iter(works.values()))))
    share = max(1, words // min(len(works), 2) if first >= _SEPARATE_WORDS else words)
    taken: dict[int, list[NormalisedText]] = {}
    for work, parts in works.items():
        if words < share / 4:
            break
        taken[work] = [_excerpt(NormalisedText.joined(parts), min(share, words), random)]
        words -= len(taken[work][0])
    return taken


def _excerpt(text: NormalisedText, words: int, random: np.random.Generator) -> NormalisedText:
    # A share of the slack, so that a text with a few words more or fewer gives nearly the same excerpt.
    start = int(random.random() * max(0, len(text) - words))
    return text[start : start + words]

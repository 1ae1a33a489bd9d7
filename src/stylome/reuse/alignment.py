"""Finding copied passages, also where words were changed, added or dropped.

Two words in a row that stand in the source too are a seed. It is extended both ways for as long as matching
words outweigh the edits, as in BLAST. A word scores by its length, since long words are rare ones. A passage
is a copy if its score is beyond what chance gives to texts of these lengths.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from stylome.arrays import Flags, Ints
from stylome.reuse.shingles import Shingles, word_prints
from stylome.runtime.executor import batched, threaded_map
from stylome.runtime.jit import kernel
from stylome.text.characters import UNSPACED, lowered
from stylome.text.normalised import NormalisedText, end_to_end
from stylome.text.tokeniser import tokenise

_HIGHEST_WORD_SCORE, _UNSPACED_SCORE = 10, 4
_EDIT_COST, _WIDEST_EDIT, _DEEPEST_DIP = 7, 3, 15
_FEWEST_WORDS = 4
_CHARACTERS_AT_ONCE = 500_000  # their tokens take many times the texts' own memory
# Five middling words in a short case, and one more for each further factor of thirty in the pairs of places.
_LOWEST_SCORE, _USUAL_PAIRS, _SCORE_A_DOUBLING = 30, 3e6, 1.2
_ODD, _HALF = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)


class Words(NamedTuple):
    """A text's words, as an alignment sees them."""

    prints: Shingles
    scores: Ints

    @classmethod
    def of(cls, texts: Sequence[NormalisedText]) -> "Words":
        """Return the words of the texts, end to end."""
        batches = list(batched(texts, lambda text: len(text.codes), _CHARACTERS_AT_ONCE))
        return cls(*map(np.concatenate, zip(*threaded_map(cls._of_batch, batches), strict=True)))

    @classmethod
    def _of_batch(cls, texts: Sequence[NormalisedText]) -> "Words":
        words = tokenise(lowered(end_to_end(texts).codes))
        scores = np.minimum(words.ends - words.starts + 1, _HIGHEST_WORD_SCORE)
        scores[words.kinds() == UNSPACED] = _UNSPACED_SCORE
        return cls(word_prints(words), scores.astype(np.uint8))


class PassageIndex:
    """A source in which to look for other texts' passages. Threads may share it."""

    def __init__(self, source: Shingles) -> None:
        self._source, self._places = source, _empty_table(len(source))
        _enter(source, 0, len(source) - 1, self._places)

    def copied(self, words: Words, bounds: Ints) -> Flags:
        """Flag the words that lie in passages of the source. `bounds` part the words into texts."""
        return _aligned(words, bounds, self._source, self._places, False)


def repeated(words: Words, bounds: Ints) -> Flags:
    """Flag the words that lie in passages which came earlier in their text."""
    return _aligned(words, bounds, words.prints, _empty_table(np.diff(bounds).max()), True)


def _empty_table(words: int) -> Ints:
    return np.full(_table_size(words), -1, np.int32)


def _aligned(words: Words, bounds: Ints, source: Shingles, places: Ints, enter: bool) -> Flags:
    lengths, flags = np.diff(bounds), np.zeros(len(words.prints), bool)
    doublings = np.log2(np.maximum(lengths * (lengths if enter else len(source)) / _USUAL_PAIRS, 1))
    lowest = (_LOWEST_SCORE + _SCORE_A_DOUBLING * doublings).astype(np.int64)
    _align_each(*words, bounds, source, places, enter, lowest, flags)
    return flags


@kernel
def _table_size(words: int) -> int:
    """Return a power of 2 that gives each word from two to four slots."""
    size = 2
    while size <= 2 * words:
        size *= 2
    return size


@kernel
def _align_each(
    prints: Shingles,
    scores: Ints,
    bounds: Ints,
    source: Shingles,
    places: Ints,
    enter: bool,
    lowest: Ints,
    flags: Flags,
) -> None:
    for text in range(len(lowest)):
        own, table = slice(bounds[text], bounds[text + 1]), places
        if enter:
            source, table = prints[own], places[: _table_size(bounds[text + 1] - bounds[text])]
            for slot in range(len(table)):
                table[slot] = -1
        _align(prints[own], scores[own], source, table, enter, lowest[text], flags[own])


@kernel
def _slot(prints: Shingles, at: int, slots: int) -> np.uint64:
    return np.uint64((prints[at] * _ODD + prints[at + 1]) * _ODD >> _HALF & np.uint64(slots - 1))


@kernel
def _enter(source: Shingles, first: int, end: int, places: Ints) -> None:
    """A later seed takes an earlier one's slot. A copy has many seeds, so it is found all the same."""
    for at in range(first, end):
        places[_slot(source, at, len(places))] = at


@kernel
def _align(
    prints: Shingles, scores: Ints, source: Shingles, places: Ints, enter: bool, lowest: int, flags: Flags
) -> None:
    """With `enter`, the source is the text itself, and is entered as it is passed."""
    i = entered = 0
    while i < len(prints) - 1:
        if enter:
            _enter(source, entered, i, places)
            entered = i
        j = int(np.int64(places[_slot(prints, i, len(places))]))
        if j >= 0 and source[j] == prints[i] and source[j + 1] == prints[i + 1]:
            end, later, after = _extend(prints, scores, source, i, j, 1)
            start, earlier, before = _extend(prints, scores, source, i - 1, j - 1, -1)
            if earlier + later >= lowest and before + after >= _FEWEST_WORDS:
                flags[start + 1 : end] = True
                i = end - 1
        i += 1


@kernel
def _extend(
    prints: Shingles, scores: Ints, source: Shingles, i: int, j: int, step: int
) -> tuple[int, int, int]:
    """Return the place just past the best extension, its score, and its matching words."""
    score = matches = 0
    best, shift = (i, 0, 0), i - j
    while score > best[1] - _DEEPEST_DIP and 0 <= i < len(prints) and 0 <= j < len(source):
        if prints[i] == source[j]:
            score, matches, i, j = score + int(np.int64(scores[i])), matches + 1, i + step, j + step
            if score > best[1]:
                best = (i, score, matches)
            continue
        skipped, in_source = _resume(prints, source, i, j, step)
        i, j = i + step * skipped, j + step * in_source
        if skipped < 0 or (i == j and shift != 0):  # a text must not drift into matching itself
            break
        score -= _EDIT_COST
    return best


@kernel
def _resume(prints: Shingles, source: Shingles, i: int, j: int, step: int) -> tuple[int, int]:
    """Return how many words of each text to skip for two in a row to match again, or -1 twice."""
    for width in range(1, 2 * _WIDEST_EDIT + 1):
        for skipped in range(max(0, width - _WIDEST_EDIT), min(width, _WIDEST_EDIT) + 1):
            a, b = i + step * skipped, j + step * (width - skipped)
            inside = 0 <= a + step < len(prints) and 0 <= b + step < len(source)
            if inside and prints[a] == source[b] and prints[a + step] == source[b + step]:
                return skipped, width - skipped
    return -1, -1

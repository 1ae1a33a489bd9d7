"""Looking up n-grams of several lengths at about the cost of one length."""

import numpy as np

from stylome.arrays import Ints, bounds_of
from stylome.runtime.jit import kernel
from stylome.text.tokeniser import Spans
from stylome.text.vocabulary import Vocabulary


class WindowFinder:
    """Gives what a vocabulary would `find` in `windows`, provided that it no longer grows.

    The longest entry that begins at a place settles all the shorter ones there, since they are its prefixes.
    """

    def __init__(self, vocabulary: Vocabulary, shortest: int, longest: int) -> None:
        self._vocabulary, self._lengths = vocabulary, range(shortest, longest + 1)
        codes, starts, ends = vocabulary.entries()
        # The last column is for the places where nothing is found.
        self._prefixes = np.full((len(self._lengths), len(vocabulary) + 1), -1, np.int32)
        for numbers, length in zip(self._prefixes, self._lengths, strict=True):
            own = np.flatnonzero(ends - starts >= length)
            numbers[own] = vocabulary.find(Spans(codes, starts[own], starts[own] + length))

    def find(self, rows: Spans) -> tuple[Ints, Ints]:
        """Return the number of each window of the rows, or -1, and where each row's numbers start."""
        size, lengths = len(rows.codes), np.array(self._lengths)
        longest = np.empty(size, np.int32)
        places = np.arange(size, dtype=np.int32)
        for length in reversed(self._lengths):
            found = self._vocabulary.find(Spans(rows.codes, places, np.minimum(places + length, size)))
            longest[places if len(places) < size else slice(None)] = found
            places = places[found < 0]
        sizes = np.maximum((rows.ends - rows.starts + 1)[:, None] - lengths, 0)
        numbers = np.empty(sizes.sum(), np.int32)
        _spell_out(longest, rows.starts.astype(np.int64), sizes, self._prefixes, numbers)
        return numbers, bounds_of(sizes.sum(axis=1))


@kernel
def _spell_out(longest: Ints, firsts: Ints, sizes: Ints, prefixes: Ints, numbers: Ints) -> None:
    done = 0
    for row in range(len(firsts)):
        for length in range(len(prefixes)):
            first = firsts[row]
            for i in range(sizes[row, length]):
                numbers[np.uint64(done + i)] = prefixes[length, longest[np.uint64(first + i)]]
            done += sizes[row, length]

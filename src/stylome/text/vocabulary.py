"""Numbering sequences of symbols exactly: the hash table behind all counting."""

import numpy as np
from numpy.typing import NDArray

from stylome.arrays import Codes, Ints
from stylome.runtime.jit import kernel
from stylome.text.tokeniser import Spans

Fingerprints = NDArray[np.uint64]

_ODD = np.uint64(0x9E3779B97F4A7C15)
_HASHED = np.uint64(1 << 63)
_LENGTH_SHIFT = np.uint64(60)
_FEW, _SEVERAL = np.uint64(4), np.uint64(7)
_SLOTS_PER_ENTRY = 4  # a sparse table, so that the first slot tried is nearly always the right one
_HIGH_HALF = np.uint64(32)
_ZERO, _ONE = np.uint64(0), np.uint64(1)


class Vocabulary:
    """A table that numbers distinct tokens or n-grams from 0, in the order in which they come.

    It grows as needed. The initial `capacity` must be a power of 2.
    """

    def __init__(self, capacity: int = 1 << 12) -> None:
        self._used = np.zeros(1, np.int64)
        self._slots = np.full(_SLOTS_PER_ENTRY * capacity, -1, np.int32)
        self._fingerprints = np.empty(capacity, np.uint64)
        self._offsets = np.zeros(capacity + 1, np.int32)
        self._pool = np.empty(8 * capacity, np.uint32)

    def __len__(self) -> int:
        return int(self._used[0])

    @classmethod
    def of(cls, entries: Spans) -> "Vocabulary":
        """Make a vocabulary of these entries."""
        vocabulary = cls(1 << entries.size.bit_length())
        vocabulary.add(entries)
        return vocabulary

    def add(self, spans: Spans) -> Ints:
        """Return the number of each span, entering those that are new."""
        numbers = np.empty(spans.size, np.int32)
        done = 0
        while (done := self._number(spans, done, True, numbers)) < spans.size:
            self._grow(int(spans.ends[done] - spans.starts[done]))
        return numbers

    def find(self, spans: Spans) -> Ints:
        """Return the number of each span, or -1. It changes nothing, so threads may share it."""
        numbers = np.empty(spans.size, np.int32)
        self._number(spans, 0, False, numbers)
        return numbers

    def entries(self, numbers: Ints | None = None) -> Spans:
        """Return the entries with these numbers, or all of them in order."""
        offsets = self._offsets[: len(self) + 1]
        entries = Spans(self._pool[: offsets[-1]], offsets[:-1], offsets[1:])
        return entries if numbers is None else entries.taken(numbers)

    def _number(self, spans: Spans, first: int, enter: bool, numbers: Ints) -> int:
        return _number(
            *spans,
            first,
            enter,
            self._slots,
            self._fingerprints,
            self._offsets,
            self._pool,
            self._used,
            numbers,
        )

    def _grow(self, needed: int) -> None:
        entries = self.entries()
        if len(entries.codes) + needed > len(self._pool):
            self._pool = np.empty(2 * len(self._pool) + needed, np.uint32)
            self._pool[: len(entries.codes)] = entries.codes
        if len(self) == len(self._fingerprints):
            larger = Vocabulary(4 * len(self) if len(self) < 1 << 16 else 2 * len(self))
            larger._pool = self._pool  # each entry lands on itself, so memory holds one pool
            larger.add(entries)
            vars(self).update(vars(larger))


@kernel
def _number(
    codes: Codes,
    starts: Ints,
    ends: Ints,
    first: int,
    enter: bool,
    slots: Ints,
    fingerprints: Fingerprints,
    offsets: Ints,
    pool: Codes,
    used: Ints,
    numbers: Ints,
) -> int:
    """Number the spans from `first` on. Returns where it stopped: at the end, or for want of room."""
    # Unsigned indices throughout, which spares Numba's check for negative ones.
    mask, size = np.uint64(len(slots) - 1), np.uint64(len(codes))
    longest = 0
    for j in range(len(starts)):
        longest = max(longest, ends[j] - starts[j])
    all_few = longest <= 4
    for i in range(np.uint64(first), np.uint64(len(starts))):
        start, length = np.uint64(starts[i]), np.uint64(ends[i] - starts[i])
        # Up to four symbols of 15 bits, or seven of 8, are their own fingerprint. A fixed number is read
        # and the surplus masked, since a loop that ends with the word would be mispredicted.
        packed = seen = np.uint64(0)
        bits = np.uint64(15 if length <= _FEW else 8)
        fits = start + _SEVERAL <= size
        if fits:
            for k in range(4):
                symbol = np.uint64(codes[start + np.uint64(k)])
                packed |= symbol << bits * np.uint64(k)
                seen |= symbol * np.uint64(np.uint64(k) < length)
            if not all_few:
                for k in range(4, 7):
                    symbol = np.uint64(codes[start + np.uint64(k)]) * np.uint64(np.uint64(k) < length)
                    packed |= symbol << np.uint64(8 * k)
                    seen |= symbol
        else:
            for k in range(min(length, _SEVERAL)):
                packed |= np.uint64(codes[start + np.uint64(k)]) << bits * np.uint64(k)
                seen |= np.uint64(codes[start + np.uint64(k)])
        exact = (length <= _SEVERAL) & (seen >> bits == _ZERO)
        if exact:
            fingerprint = packed & (_ONE << bits * length) - _ONE | length << _LENGTH_SHIFT
        else:  # any other sequence is hashed, and compared in full
            fingerprint = length
            for k in range(length):
                fingerprint = (fingerprint + np.uint64(codes[start + np.uint64(k)])) * _ODD
            fingerprint |= _HASHED
        slot = (fingerprint ^ fingerprint >> _HIGH_HALF) * _ODD >> _HIGH_HALF & mask
        number = slots[slot]
        while number >= 0:
            if fingerprints[np.uint64(number)] == fingerprint:
                if exact:
                    break
                at = np.uint64(offsets[np.uint64(number)])
                if np.uint64(offsets[np.uint64(number) + _ONE]) - at == length:
                    differs = np.uint64(0)
                    for k in range(length):
                        differs |= pool[at + np.uint64(k)] ^ codes[start + np.uint64(k)]
                    if differs == 0:
                        break
            slot = (slot + _ONE) & mask
            number = slots[slot]
        if number < 0 and enter:
            new = used[0]
            free = np.uint64(offsets[new])
            if new == len(fingerprints) or free + length > len(pool):
                return int(np.int64(i))
            for k in range(length):
                pool[free + np.uint64(k)] = codes[start + np.uint64(k)]
            slots[slot], fingerprints[new], offsets[new + 1] = new, fingerprint, free + length
            used[0] += 1
        numbers[i] = slots[slot]
    return len(starts)

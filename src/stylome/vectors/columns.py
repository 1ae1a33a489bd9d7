"""A frequency table's columns by kind of feature, and their counts in blocks for resampling."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from stylome.arrays import Flags, Floats, Ints, bounds_of
from stylome.text.counting import Counts
from stylome.vectors.kinds import Kind


@dataclass(frozen=True)
class Columns:
    """The features of a table, with the kind of each."""

    kinds: tuple[Kind, ...]
    kind_ids: Ints
    """The index into `kinds` of each feature, shape (n_features,)."""
    names: tuple[str, ...]

    def own_names(self, kind_id: int) -> list[str]:
        """Return the names of one kind's features, without its prefix."""
        prefix = self.kinds[kind_id].prefix
        return [name.removeprefix(prefix) for name in compress(self.names, self.kind_ids == kind_id)]

    def dense(self, parts: Sequence[Counts]) -> Floats:
        """Make one table of the counts in each kind's own columns."""
        if len(parts) == 1:
            return parts[0].dense(len(self.names))
        table = np.empty((len(parts[0]), len(self.names)))
        for kind_id, part in enumerate(parts):
            own = self.kind_ids == kind_id
            table[:, own] = part.dense(int(own.sum()))
        return table

    def per_cent(self, counts: Floats, totals: Ints | Floats) -> Floats:
        """Turn counts into per cent of each kind's `totals`, whose shape is (n_rows, n_kinds).

        Overwrites `counts`, since the table may be most of the memory in use.
        """
        counts *= 100
        counts /= np.maximum(totals[:, self.kind_ids] if len(self.kinds) > 1 else totals, 1)
        return counts


@dataclass(frozen=True)
class SparseFrequencies:
    """Frequencies kept as each kind's counts, since nearly all are zero in short texts."""

    counts: Sequence[Counts]
    columns: Columns

    def __getitem__(self, rows: slice) -> Floats:
        """Return the frequencies of some consecutive rows."""
        parts = [own[rows] for own in self.counts]
        return self.columns.per_cent(
            self.columns.dense(parts), np.column_stack([own.totals for own in parts])
        )


@dataclass(frozen=True)
class Blocks:
    """The counts of a table's texts, block by block, to resample them without reading them again."""

    counts: Floats
    """The count of each feature in each block, shape (n_blocks, n_features)."""
    totals: Ints
    """The count of all features of each kind in each block, shape (n_blocks, n_kinds)."""
    bounds: Ints
    """The blocks of text `i` are rows `bounds[i]` to `bounds[i + 1]`."""
    columns: Columns

    def resample(self, random: np.random.Generator, times: int) -> Floats:
        """Return `times` frequency tables, drawing each text from its own blocks with replacement."""
        tables = np.empty((times, len(self.bounds) - 1, self.counts.shape[1]))
        for text, (start, end) in enumerate(zip(self.bounds, self.bounds[1:], strict=False)):
            size = end - start
            drawn = random.integers(size, size=(times, size)) + size * np.arange(times)[:, None]
            weights = np.bincount(drawn.ravel(), minlength=times * size).reshape(times, size).astype(float)
            counts, totals = weights @ self.counts[start:end], weights @ self.totals[start:end]
            tables[:, text] = self.columns.per_cent(counts, totals)
        return tables

    def only(self, texts: Flags) -> "Blocks":
        """Return the blocks of the flagged texts."""
        sizes = np.diff(self.bounds)
        own = np.repeat(texts, sizes)
        return Blocks(self.counts[own], self.totals[own], bounds_of(sizes[texts]), self.columns)

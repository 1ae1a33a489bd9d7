"""Build a tree with the support of its branches, or the consensus of many trees.

A branch is the set of its texts, held as the bits of an integer.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags, Floats, Ints
from stylome.corpus.document import Document
from stylome.explore.groups import Grouping


@dataclass(frozen=True)
class Support:
    """How often a tree's branches recur in other trees of the same texts, as shares from 0 to 1."""

    trees: int
    """The number of other trees."""
    of_merges: Floats
    """For each row of the linkage matrix, the share of the trees that have its branch."""
    of_groups: Mapping[str, float]
    """For each group, the share of the trees in which it has a branch of its own."""
    of_all_groups: float
    """The share of the trees in which every group has a branch of its own."""


@dataclass(frozen=True)
class Tree:
    """A hierarchical clustering of texts."""

    documents: tuple[Document, ...]
    """The texts, in the order in which `linkage` numbers them."""
    grouping: Grouping
    """The label of each text, which colours the tree and never shapes it."""
    linkage: Floats
    """The merges as SciPy's linkage matrix, shape (n_texts - 1, 4)."""
    method: str
    """A description of the distances and the linkage, for people to read."""
    whole_groups: Mapping[str, bool]
    """Whether each group of two or more texts has a branch that holds no text of another group."""
    support: Support | None = None
    """The support of the branches, or None if only one tree was built."""
    resampled: bool = False
    """Whether the support comes from bootstrap resampling, and not only from several numbers of features."""
    forks: Flags | None = None
    """In a consensus tree, whether each merge is a real branch. It is None in other trees.

    The other merges are there because a linkage matrix can join only two branches at a time.
    """
    clusters: Ints | None = None
    """The cluster of each text, numbered from 1, or None if the tree was not cut."""


def single_tree(
    documents: tuple[Document, ...],
    grouping: Grouping,
    merges: Floats,
    method: str,
    resamples: Iterable[Floats] = (),
) -> Tree:
    """Return the tree of `merges`, with the support that the linkage matrices in `resamples` give it."""
    branches = _branches(merges)
    counts = _BranchCounts(grouping, resamples, only=set(branches))
    support = counts.support(branches) if counts.trees else None
    return Tree(documents, grouping, merges, method, counts.whole_groups(branches), support)


def consensus_tree(
    documents: tuple[Document, ...], grouping: Grouping, trees: Iterable[Floats], method: str, strength: float
) -> Tree:
    """Return the tree of the branches that over half of `trees` have, and at least the share `strength`."""
    counts = _BranchCounts(grouping, trees)
    kept = [
        b
        for b, count in counts.branches.items()
        if count / counts.trees >= strength and 2 * count > counts.trees
    ]
    merges, forks = _as_merges(kept, len(documents))
    support = counts.support(_branches(merges))
    return Tree(documents, grouping, merges, method, counts.whole_groups(kept), support, forks=forks)


def _branches(merges: Floats) -> list[int]:
    sets = [1 << leaf for leaf in range(len(merges) + 1)]
    for left, right in merges[:, :2].astype(int).tolist():
        sets.append(sets[left] | sets[right])
    return sets[len(merges) + 1 :]


class _BranchCounts:
    """Counts of the trees that have each branch, and of those that keep each group on one branch."""

    def __init__(self, grouping: Grouping, trees: Iterable[Floats], only: set[int] | None = None) -> None:
        sets = {label: sum(1 << text for text in texts) for label, texts in grouping.members.items()}
        self._labelled = sum(sets.values())
        self._groups = {
            label: texts for label, texts in sets.items() if texts.bit_count() > 1 and len(sets) > 1
        }
        self.trees = self._all_whole = 0
        self.branches: Counter[int] = Counter()
        self._whole: Counter[str] = Counter()
        for branches in map(_branches, trees):
            whole = self.whole_groups(branches)
            self.trees += 1
            self.branches.update(branches if only is None else only.intersection(branches))
            self._whole.update(label for label in whole if whole[label])
            self._all_whole += all(whole.values())

    def whole_groups(self, branches: list[int]) -> dict[str, bool]:
        # A text of unknown authorship inside an author's branch does not split that author.
        labelled = {branch & self._labelled for branch in branches}
        return {label: texts in labelled for label, texts in self._groups.items()}

    def support(self, branches: list[int]) -> Support:
        return Support(
            self.trees,
            np.array([self.branches[branch] for branch in branches]) / self.trees,
            {label: self._whole[label] / self.trees for label in self._groups},
            self._all_whole / self.trees,
        )


def _as_merges(branches: list[int], texts: int) -> tuple[Floats, Flags]:
    """Turn nested branches into pairwise merges, each branch one step higher than its highest part."""
    parts = _parts(branches, texts)
    heights = {1 << leaf: 0 for leaf in range(texts)}
    for branch, own in parts.items():
        heights[branch] = 1 + max(heights[part] for part in own)
    node_of = {1 << leaf: leaf for leaf in range(texts)}
    merges, forks = [], []
    for branch in sorted(parts, key=heights.__getitem__):
        so_far, *others = parts[branch]
        for part in others:
            merges.append([node_of[so_far], node_of[part], heights[branch], (so_far | part).bit_count()])
            so_far |= part
            node_of[so_far] = texts + len(merges) - 1
            forks.append(so_far == branch)
    return np.array(merges, float), np.array(forks)


def _parts(branches: list[int], texts: int) -> dict[int, list[int]]:
    """Return the largest branches and single texts inside each branch, for the smaller branches first."""
    largest_from = {1 << leaf: 1 << leaf for leaf in range(texts)}  # by its first text
    parts: dict[int, list[int]] = {}
    for branch in sorted(branches, key=lambda branch: (branch.bit_count(), branch)):
        parts[branch], rest = [], branch
        while rest:
            parts[branch].append(largest_from[rest & -rest])
            rest ^= parts[branch][-1]
        largest_from[branch & -branch] = branch
    return parts

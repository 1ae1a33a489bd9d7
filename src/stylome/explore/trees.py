"""Trees from merges: one tree with the support of its branches, or the consensus of many.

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
    """What other trees of the same texts say. Each figure is a share of those trees."""

    trees: int
    of_merges: Floats
    of_groups: Mapping[str, float]
    """In how many each group has a branch of its own."""
    of_all_groups: float
    """In how many all groups have, at once."""


@dataclass(frozen=True)
class Tree:
    documents: tuple[Document, ...]
    grouping: Grouping
    linkage: Floats
    """In SciPy's format."""
    method: str
    """Where the distances came from and how they were linked, in words."""
    whole_groups: Mapping[str, bool]
    """Whether each group of two or more texts has a branch that holds no text of another group."""
    support: Support | None = None
    resampled: bool = False
    """Whether the support comes from resampling, and not from several numbers of features alone."""
    forks: Flags | None = None
    """In a consensus, the merges that are branches. The rest only spell out forks of three or more."""
    clusters: Ints | None = None


def single_tree(
    documents: tuple[Document, ...],
    grouping: Grouping,
    merges: Floats,
    method: str,
    resamples: Iterable[Floats] = (),
) -> Tree:
    branches = _branches(merges)
    votes = _Votes(grouping, resamples, only=set(branches))
    support = votes.support(branches) if votes.trees else None
    return Tree(documents, grouping, merges, method, votes.whole_groups(branches), support)


def consensus_tree(
    documents: tuple[Document, ...], grouping: Grouping, trees: Iterable[Floats], method: str, strength: float
) -> Tree:
    """The branches that more than half of the trees have, and at least the share `strength`."""
    votes = _Votes(grouping, trees)
    kept = [
        b
        for b, count in votes.branches.items()
        if count / votes.trees >= strength and 2 * count > votes.trees
    ]
    merges, forks = _as_merges(kept, len(documents))
    support = votes.support(_branches(merges))
    return Tree(documents, grouping, merges, method, votes.whole_groups(kept), support, forks=forks)


def _branches(merges: Floats) -> list[int]:
    sets = [1 << leaf for leaf in range(len(merges) + 1)]
    for left, right in merges[:, :2].astype(int).tolist():
        sets.append(sets[left] | sets[right])
    return sets[len(merges) + 1 :]


class _Votes:
    """How many of some trees have each branch, and keep each group whole."""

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
    """Nested branches as pairwise merges, each branch one step higher than its highest part."""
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
    """The largest branches and single texts inside each branch, the smaller branches first."""
    largest_from = {1 << leaf: 1 << leaf for leaf in range(texts)}  # by its first text
    parts: dict[int, list[int]] = {}
    for branch in sorted(branches, key=lambda branch: (branch.bit_count(), branch)):
        parts[branch], rest = [], branch
        while rest:
            parts[branch].append(largest_from[rest & -rest])
            rest ^= parts[branch][-1]
        largest_from[branch & -branch] = branch
    return parts

"""Seeded folds for cross-validation. Every item is held out exactly once."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from stylome.arrays import Ints

Keys = Sequence[Collection[Hashable]]

_MOST_FOLDS = 8  # times the number asked for, which bounds the cost of halving folds


class Fold(NamedTuple):
    train: Ints
    test: Ints


def plain_folds(items: int, folds: int = 10, seed: int = 0) -> list[Fold]:
    """Return folds at random. They overstate accuracy wherever texts or authors recur."""
    return grouped_folds(range(items), folds, seed)


def grouped_folds(groups: Sequence[Hashable], folds: int = 10, seed: int = 0) -> list[Fold]:
    """Return folds of about equal size that never split a group.

    With fewer groups than folds, one fold a group.
    """
    return purged_folds([(group,) for group in groups], folds, seed, split_linked=False)


def purged_folds(
    keys: Keys, folds: int = 10, seed: int = 0, *, least_share: float = 0.5, split_linked: bool = True
) -> list[Fold]:
    """Return folds whose training items share no key (a text, an author) with the held-out ones.

    Items that are linked through keys are held out together where they fit in one fold, so that little needs
    purging. A fold that still leaves under `least_share` of the items to train on is halved, so there may be
    more folds than were asked for. `train` is empty where the held-out items are linked to all the others.
    """
    holders: dict[Hashable, list[int]] = defaultdict(list)
    for item, own in enumerate(keys):
        for key in own:
            holders[key].append(item)

    def fold_of(test: list[int]) -> Fold:
        kept = np.ones(len(keys), bool)
        kept[test] = False
        for key in {key for item in test for key in keys[item]}:
            kept[holders[key]] = False
        return Fold(np.flatnonzero(kept), np.sort(test))

    def halved(test: list[int]) -> list[Fold]:
        fold = fold_of(test)
        enough = len(fold.train) >= least_share * (len(keys) - len(test))
        if enough or len(test) <= max(1, len(keys) / (folds * _MOST_FOLDS)):
            return [fold]
        return halved(test[: len(test) // 2]) + halved(test[len(test) // 2 :])

    size = max(1, -(-len(keys) // folds) if split_linked else len(keys))
    chains = _linked(keys, holders, np.random.default_rng(seed).permutation(len(keys)).tolist())
    pieces = [chain[at : at + size] for chain in chains for at in range(0, len(chain), size)]
    tests: list[list[int]] = [[] for _ in range(folds)]
    for piece in sorted(pieces, key=len, reverse=True):
        min(tests, key=len).extend(piece)
    return [fold for test in tests if test for fold in halved(test)]


def _linked(keys: Keys, holders: dict[Hashable, list[int]], order: list[int]) -> list[list[int]]:
    """Return the sets of items that keys link, each with neighbours close together."""
    place = {item: i for i, item in enumerate(order)}
    unfollowed, unseen, chains = dict(holders), set(order), []
    for start in order:
        if start in unseen:
            unseen.remove(start)
            chain = [start]
            for item in chain:  # grows as it is walked
                found = {other for key in keys[item] for other in unfollowed.pop(key, ()) if other in unseen}
                unseen -= found
                chain += sorted(found, key=place.__getitem__)  # a set of strings has no fixed order
            chains.append(chain)
    return chains

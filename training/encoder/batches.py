"""Batches of pairs of excerpts: one from each half of a writer's texts, so that the subject moves on."""

import numpy as np

from encoder.data import BLOCK_WORDS

BLOGGERS, OTHERS = 280, 120
"""A batch has so many bloggers, so many writers of one other corpus, and all the novelists."""
ONE_GROUP_SHARE = 0.5  # of batches whose bloggers share a gender and an age
FEWEST_BLOCKS, MOST_BLOCKS = 3, 32
BLENDED_SHARE = 0.65
"""So many writers share their excerpts with another, which makes a new one who cannot be learnt by heart."""


class Batches:
    def __init__(self, writers, streams, random):
        self._streams, self._random = streams, random
        corpora, groups = (np.array([getattr(w, name) for w in writers]) for name in ("corpus", "group"))
        self._pools = {name: np.flatnonzero(corpora == name) for name in np.unique(corpora).tolist()}
        self._books, self._bloggers = self._pools.pop("books"), self._pools.pop("blogs")
        self._groups = groups[self._bloggers]

    def draw(self):
        """Return the slices of each excerpt, shape (2 × n_writers, 2, 2), and its length. Early ones lead."""
        random, bloggers = self._random, self._bloggers
        if random.random() < ONE_GROUP_SHARE:
            bloggers = bloggers[self._groups == random.choice(self._groups)]
        others = self._pools[random.choice(list(self._pools))]
        parts = [self._cast(bloggers, BLOGGERS), self._cast(others, OTHERS), [self._books, self._books]]
        cast = np.hstack(parts).T
        texts = np.r_[2 * cast, 2 * cast + 1]
        blocks = np.exp(random.uniform(np.log(FEWEST_BLOCKS), np.log(MOST_BLOCKS + 1), len(texts)))
        return self._excerpts(texts, blocks.astype(int))

    def _cast(self, pool, count):
        """Return some writers, each with a partner or with themselves."""
        writers = self._random.choice(pool, min(count, len(pool)), replace=False)
        partners = self._random.choice(pool, len(writers))
        return writers, np.where(self._random.random(len(writers)) < BLENDED_SHARE, partners, writers)

    def _excerpts(self, texts, blocks):
        """Take half of each excerpt from each of its two texts. One text gives both from different places."""
        first, last = self._streams.texts[texts], self._streams.texts[texts + 1]
        alone = texts[:, 0] == texts[:, 1]
        first[alone, 1] = last[alone, 0] = (first[alone, 0] + last[alone, 0]) // 2
        sizes = np.minimum(np.column_stack([blocks // 2, blocks - blocks // 2]), last - first)
        starts = self._random.integers(first, last - sizes + 1)
        return self._streams.blocks[np.stack([starts, starts + sizes], axis=2)], sizes.sum(
            axis=1
        ) * BLOCK_WORDS

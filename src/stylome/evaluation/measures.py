"""Compare distance measures at several numbers of features, as Dinu and Popescu (2009) did."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np
from scipy.spatial.distance import squareform
from sklearn.metrics import adjusted_rand_score

from stylome.advice import Analysis, Phrase
from stylome.arrays import Floats, Ints
from stylome.corpus.document import Document
from stylome.errors import InputError
from stylome.explore.linkage import cut_tree, link
from stylome.measures.pairs import all_pairs
from stylome.runtime.executor import parallel_map


@dataclass(frozen=True)
class MeasureComparison:
    """How well each distance measure groups texts by author, at each number of features."""

    measures: tuple[str, ...]
    """The names of the measures, one for each row of the score arrays."""
    counts: tuple[int, ...]
    """The numbers of features, one for each column of the score arrays."""
    accuracy: Floats
    """The share of tested texts whose nearest text of another work has the same author.

    Its shape is (n_measures, n_counts).
    """
    rand_index: Floats
    """The adjusted Rand index of the tree when cut into one cluster for each author, in the same shape."""
    linkage: str
    """The linkage that built the trees."""
    texts: int
    """The number of texts."""
    tested: int
    """The number of texts whose author has another work. Only these count towards `accuracy`."""
    authors: int
    """The number of authors."""


def compare_measures(
    documents: Sequence[Document],
    frequencies: Floats,
    measures: Sequence[str],
    counts: Sequence[int],
    linkage: str,
) -> MeasureComparison:
    """Score each measure at each number of features. Every document must have an author."""
    authors = np.unique([str(document.author) for document in documents], return_inverse=True)[1]
    works = np.unique([document.work for document in documents], return_inverse=True)[1]
    works_of_author = np.bincount(np.unique(np.column_stack([authors, works]), axis=0)[:, 0])
    tested = np.flatnonzero(works_of_author[authors] > 1)
    if len(works_of_author) < 2 or not tested.size:
        raise InputError(
            "Comparing measures needs two authors or more, and an author with two works or more.",
            Phrase("{} shows the authors and works that were found.", Analysis("inspect")),
        )
    work = partial(_evaluate_setting, frequencies, authors, works, tested, linkage)
    results = parallel_map(work, list(product(measures, counts)), "Comparing measures")
    accuracy, rand_index = np.array(list(results)).T.reshape(2, len(measures), len(counts))
    sizes = len(documents), len(tested), len(works_of_author)
    return MeasureComparison(tuple(measures), tuple(counts), accuracy, rand_index, linkage, *sizes)


def _evaluate_setting(
    frequencies: Floats, authors: Ints, works: Ints, tested: Ints, linkage: str, setting: tuple[str, int]
) -> tuple[float, float]:
    measure, count = setting
    distances = all_pairs(frequencies[:, :count], measure)
    clusters = cut_tree(link(squareform(distances, checks=False), linkage), int(authors.max()) + 1)
    distances[works[:, None] == works] = np.inf
    # Texts that tie for nearest share the credit, so that the order of the files cannot matter.
    nearest = (distances == distances.min(1, keepdims=True))[tested]
    right = (nearest & (authors[tested, None] == authors)).sum(1) / nearest.sum(1)
    return float(right.mean()), float(adjusted_rand_score(authors, clusters))

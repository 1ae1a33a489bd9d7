"""A second opinion that survives a change of edition: a linear discriminant on common words.

The words are in folded spelling. One that some candidates use many times as often as others counts for
little, since printers make such differences and authors seldom do.
"""

import numpy as np

from stylome.arrays import Floats, Ints, run_bounds
from stylome.style.space import PIECE_WORDS

COMMON_WORDS = 400
_WIDEST_RATIO = 3.5  # of a word's highest rate among the candidates to its lowest, before it is discounted
_PRIOR_COUNT = 2.0
_BETWEEN_WORKS = 4.0  # what varies between an author's works does not average out in a long text
_SHRINKAGE = 2.0
_LASTING_NOISE = 0.1  # the share of a piece's variance that remains in a text of any length


class Discriminant:
    """Fisher's linear discriminant with a shrunken covariance, fitted on pieces of the candidates' texts."""

    def __init__(self, counts: Floats, sizes: Floats, unit_ids: Ints, author_ids: Ints) -> None:
        """Fit on word `counts`, shape (n_pieces, n_words). Pieces are in order of author and of unit."""
        firsts = run_bounds(author_ids)[:-1]
        self._usual = (counts.sum(axis=0) + 0.5) / sizes.sum()
        self._words, totals = np.add.reduceat(sizes, firsts), np.add.reduceat(counts, firsts)
        means = totals / self._words[:, None]
        within = counts / sizes[:, None] - means[author_ids]
        # The sampling variance keeps a word that hardly occurs from counting for much.
        spread = np.sqrt((within**2).mean(axis=0) + 0.3 * self._usual / sizes.mean())
        scales = _evenness(totals, self._words[:, None] * self._usual) / spread
        self._whitening = scales[:, None] * _whitening(within * scales, unit_ids)
        self._centre = means.mean(axis=0)
        self._means = (means - self._centre) @ self._whitening

    def compare(self, counts: Floats, sizes: Floats) -> tuple[Floats, Floats]:
        """Return each text's likeness to each candidate, and its log distance over what chance would give."""
        points = (counts / sizes[:, None] - self._centre) @ self._whitening
        products = points @ self._means.T
        own, theirs = (points**2).sum(axis=1)[:, None] + 1e-6, (self._means**2).sum(axis=1) + 1e-6
        noise = PIECE_WORDS / sizes[:, None] + PIECE_WORDS / self._words + _LASTING_NOISE
        distances = np.maximum(own + theirs - 2 * products, 0) / noise / max(len(self._centre), 1)
        return products * np.sqrt(COMMON_WORDS / own / theirs), np.log(distances + 0.01)


def _evenness(totals: Floats, expected: Floats) -> Floats:
    """Return a weight for each word, which falls from 1 as the candidates' rates of it draw apart."""
    ratios = np.sort((totals + _PRIOR_COUNT) / (expected + _PRIOR_COUNT), axis=0)
    trimmed = len(ratios) // 8  # among many candidates, some are extreme by chance
    return np.asarray(np.minimum(1, _WIDEST_RATIO * ratios[trimmed] / ratios[-1 - trimmed]) ** 2)


def _whitening(within: Floats, unit_ids: Ints) -> Floats:
    """Return the matrix that evens out the variation of an author's pieces and of their works."""
    bounds = run_bounds(unit_ids)
    works = np.add.reduceat(within, bounds[:-1]) / np.sqrt(np.diff(bounds))[:, None]
    covariance = (within.T @ within + _BETWEEN_WORKS * works.T @ works) / len(within)
    return np.linalg.inv(np.linalg.cholesky(covariance + _SHRINKAGE * np.eye(len(covariance)))).T

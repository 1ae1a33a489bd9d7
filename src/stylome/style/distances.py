"""The default distances for short texts: the style space, whitened by what varies within each text."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags, Floats, Ints, numbered, run_bounds, run_means
from stylome.runtime.loading import lazy
from stylome.style.algebra import inverse_of
from stylome.style.space import StyleSpace
from stylome.style.views.given import Embedder
from stylome.text.normalised import NormalisedText, pieces_of

MOST_WORDS, MOST_TEXTS = 600_000, 1_500
"""Past these, frequent words do as well or better, and far sooner."""
DESCRIPTION = "the cosine in several views of style, discounting what varies within a text"
_PIECE_WORDS, _MOST_PIECES = 250, 3_000
_NOISE = 0.1
_FEWEST_LENDERS = 20


def style_distances(texts: Sequence[NormalisedText], embedder: Embedder | None = None) -> Floats:
    """Return 1 − cosine for each pair of texts, in the order of SciPy's condensed distances."""
    return WhitenedTexts.of(texts, embedder).distances()


@dataclass(frozen=True)
class WhitenedTexts:
    """The products of the texts' whitened vectors, and how each piece bears on them.

    A whitened vector is a weighted sum of all the pieces. Without piece i, and with the whitening fitted
    anew, the products would be greater by `outer(weights[i], weights[i]) / precisions[i]`.
    """

    products: Floats
    """The Gram matrix of the texts, shape (n_texts, n_texts)."""
    owners: Ints
    """The text of each piece, shape (n_pieces,). It never decreases."""
    weights: Floats
    """The weight of each piece in each text's vector, shape (n_pieces, n_texts)."""
    precisions: Floats
    """1 over the squared error with which the other pieces predict each one, or 0 for a text's only piece."""
    copies: Flags
    """Whether each two texts have the same wording, shape (n_texts, n_texts)."""

    @classmethod
    def of(cls, texts: Sequence[NormalisedText], embedder: Embedder | None = None) -> "WhitenedTexts":
        """Cut the texts into pieces, and fit the style space and the whitening on those."""
        pieces, owners = pieces_of(texts, _PIECE_WORDS, _MOST_PIECES)
        space = StyleSpace.for_blend(pieces, owners, embedder)
        wordings = numbered([text.wording() for text in texts])
        return cls.from_gram(space.gram(blended=True), owners, wordings[:, None] == wordings)

    @classmethod
    def from_gram(cls, gram: Floats, owners: Ints, copies: Flags) -> "WhitenedTexts":
        """Whiten the texts, given the products of all their pieces."""
        bounds = run_bounds(owners)
        to_texts = run_means(gram, bounds).T
        between = run_means(to_texts, bounds)
        # The same products for each piece's departure from its text's mean.
        departures = to_texts - between[owners]
        within = gram - to_texts[:, owners] - departures[:, owners].T
        within[np.diag_indices(len(within))] += _NOISE
        inverse = inverse_of(within)
        discounts = departures.T @ inverse
        sizes = np.diff(bounds)[owners]
        weights = -discounts.T
        weights[np.arange(len(owners)), owners] += 1 / sizes
        precisions = (np.diagonal(inverse) - 1 / (_NOISE * sizes)) * (sizes > 1)
        return cls((between - discounts @ departures).astype(float), owners, weights, precisions, copies)

    def distances(self) -> Floats:
        """Return 1 − cosine for each pair of texts, in the order of SciPy's condensed distances."""
        return self._distances(self.products)

    def resampled(self, random: np.random.Generator) -> Floats:
        """Return the distances after drawing each text anew from its own pieces, with replacement.

        Each draw acts through the piece's leave-one-out influence. Averaging the drawn pieces would mislead
        in two ways. The whitening has all but erased their differences, so any branch would look certain.
        And a piece that is drawn twice matches itself, which makes its text look unlike all others.
        """
        sizes = self._sizes[self.owners]
        drawn = run_bounds(self.owners)[self.owners] + random.integers(sizes)
        surplus = (np.bincount(drawn, minlength=len(sizes)) - 1) * (sizes - 1) / sizes
        scales = (surplus / np.where(sizes > 1, self.precisions, 1)).astype(np.float32)
        unseen = self._errors_of_a_piece(random) / self._sizes[:, None]
        products = self.products - (self.weights.T * scales) @ self.weights + unseen + unseen.T
        # A linear estimate could make a squared length negative.
        np.fill_diagonal(products, np.maximum(np.diagonal(products), np.diagonal(self.products) / 2))
        return self._distances(products)

    def _errors_of_a_piece(self, random: np.random.Generator) -> Floats:
        """Draw for each text how far one piece's product with every other text might be off.

        Resampling n pieces shows only (n − 1) / n of a text's variance, and so none for a single piece. The
        rest is borrowed from the pieces of longer texts. If there are hardly any, all that varies among the
        products may be chance.
        """
        texts = len(self.products)
        if len(self._residuals) >= _FEWEST_LENDERS:
            borrowed = self._residuals[random.integers(len(self._residuals), size=texts)]
            errors = borrowed * random.choice([-1.0, 1.0], (texts, 1))
        else:
            errors = random.normal(0, self.products[np.triu_indices(texts, 1)].std(), (texts, texts))
        np.fill_diagonal(errors, 0)
        return np.asarray(errors)

    @lazy
    def _sizes(self) -> Ints:
        return np.bincount(self.owners)

    @lazy
    def _residuals(self) -> Floats:
        """The product of each piece's leave-one-out error with each other text, for texts of many pieces."""
        sizes = self._sizes[self.owners]
        lenders = np.flatnonzero(sizes > 1)
        residuals = (
            self.weights[lenders] * (np.sqrt(1 - 1 / sizes[lenders]) / self.precisions[lenders])[:, None]
        )
        residuals[np.arange(len(lenders)), self.owners[lenders]] = 0
        return np.asarray(residuals)

    def _distances(self, products: Floats) -> Floats:
        norms = np.sqrt(np.abs(np.diagonal(products))) + 1e-9
        cosines = products / norms / norms[:, None]
        cosines[self.copies] = 1  # among nothing but copies, all that centring leaves is rounding error
        distances = 1 - cosines[np.triu_indices(len(products), 1)]
        return np.asarray(np.maximum(distances, 0).round(5))  # further digits are single precision's noise

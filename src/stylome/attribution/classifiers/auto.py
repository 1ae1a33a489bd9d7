"""The default classifier: kernel ridge regression on pieces, in several views of style."""

from collections.abc import Callable, Sequence

import numpy as np

from stylome.arrays import Floats, Ints, bounds_of
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import BATCH_WORDS, Classifier, Settings
from stylome.runtime.executor import batched, threaded_map
from stylome.style.algebra import solution
from stylome.style.space import PIECE_WORDS, StyleSpace, products
from stylome.style.sparse import Sums, Vectors
from stylome.text.normalised import NormalisedText, pieces_of, spread_pieces

MOST_PIECES = 2_500
_LONGEST_PIECE, _PIECES_A_TEXT = 1_000, 100
_MOST_DIRECTIONS = 64  # a candidate's direction, spelt out feature by feature, takes half a megabyte
_NOISE = 0.03
_SCALE = 50.0  # chance cosines spread about 1 / 50
# A direction's norm grows with its candidate's amount of text, which must not count in their favour. It also
# grows with how distinct they are, which should, so a quarter of it stays.
_NORM_POWER = 0.75
# A candidate with more than about a third of the text sits at the centre of the space, so that any new work,
# their own too, points away from them. The allowance gives that back, in standard deviations of chance.
_DOMINANT_SHARE, _ALLOWANCE = 0.3, 7.0

_Multiplying = Callable[[Sequence[NormalisedText]], tuple[Floats, Floats]]


class Auto(Classifier):
    description = (
        "The candidates' texts are cut into pieces and seen in several views: character 4-grams, words, "
        "phrases with the rarer words masked, word lengths around function words, punctuation and, in "
        "English, a style encoder. Kernel ridge regression "
        "finds for each candidate the direction that sets their pieces apart from the others'."
    )

    def __init__(self, candidates: Candidates, settings: Settings) -> None:
        super().__init__(candidates, settings)
        words = sum(map(len, candidates.units))
        length = min(max(PIECE_WORDS, words // MOST_PIECES), _LONGEST_PIECE)
        texts = [unit.normalised for unit in candidates.units]
        pieces, self._unit_ids = pieces_of(texts, length, MOST_PIECES)
        self.space = space = StyleSpace.for_blend(pieces, self._unit_ids, settings.embedder)
        self.author_ids = candidates.authors[self._unit_ids]
        self._gram = space.gram(blended=True)
        self._whole = Ridge(self._gram.copy(), self.author_ids)
        self._folds: dict[int, Ridge] = {}
        few = len(candidates) <= _MOST_DIRECTIONS
        self._directions = threaded_map(lambda own: own.sums(self._whole.duals), space.indexes) if few else []

    def likeness(self, texts: Sequence[NormalisedText]) -> Floats:
        if not self._directions:
            return self._whole.likeness(self._cosines(texts, self.products))
        return self._whole.scaled(self._cosines(texts, self._direction_products))

    def held_out(self, texts: Sequence[NormalisedText], fold: int) -> Floats:
        staying = np.flatnonzero(self.candidates.folds[self._unit_ids] != fold)
        if fold not in self._folds:
            self._folds[fold] = Ridge(self._gram[np.ix_(staying, staying)], self.author_ids[staying])
        return self._folds[fold].likeness(self._cosines(texts, self.products)[:, staying])

    def _cosines(self, texts: Sequence[NormalisedText], multiply: _Multiplying) -> Floats:
        batches = batched(texts, len, BATCH_WORDS)
        return np.vstack([cosines_of(*map(self.space.blend, multiply(batch))) for batch in batches])

    def products(self, texts: Sequence[NormalisedText]) -> tuple[Floats, Floats]:
        """Return, for each view, the texts' products with the candidates' pieces and with themselves."""
        means, squares = self._means(texts)
        return products(means, self.space.indexes), squares

    def _direction_products(self, texts: Sequence[NormalisedText]) -> tuple[Floats, Floats]:
        """Return the same with the candidates' directions, which are far fewer than their pieces."""
        means, squares = self._means(texts)
        return np.array(list(map(Sums.products, self._directions, means))), squares

    def _means(self, texts: Sequence[NormalisedText]) -> tuple[list[Vectors], Floats]:
        """Return the mean of each text's pieces in each view, and its product with itself."""
        cut = [spread_pieces(text, PIECE_WORDS, _PIECES_A_TEXT) for text in texts]
        pieces, bounds = [piece for own in cut for piece in own], bounds_of(list(map(len, cut)))
        means = [vectors.means(bounds) for vectors in self.space.transform(pieces).vectors]
        return means, np.array([vectors.squares() for vectors in means])


def cosines_of(to_pieces: Floats, squares: Floats) -> Floats:
    """Divide the texts' products with the pieces by the texts' own lengths."""
    return np.asarray(to_pieces / np.sqrt(np.abs(squares) + 1e-6)[:, None])


class Ridge:
    """Kernel ridge regression of each piece's author on the cosines between the pieces."""

    def __init__(self, gram: Floats, author_ids: Ints) -> None:
        """Fit the regression. This overwrites `gram`."""
        gram += 1  # noise that all pieces share does the work of an intercept
        gram[np.diag_indices(len(gram))] += _NOISE
        self.duals = solution(gram, np.eye(author_ids.max() + 1, dtype=np.float32)[author_ids])
        """Each piece's weight in each candidate's direction."""
        norms = np.sqrt(np.abs(np.bincount(author_ids, self.duals[np.arange(len(gram)), author_ids])))
        self._norms = norms**_NORM_POWER * norms.mean() ** (1 - _NORM_POWER)
        allowances = _ALLOWANCE * np.maximum(np.bincount(author_ids) / len(gram) - _DOMINANT_SHARE, 0)
        self._allowances = allowances - allowances.mean()

    def likeness(self, cosines: Floats) -> Floats:
        """Return each text's scaled cosine with each candidate's direction, from those with the pieces."""
        return self.scaled(cosines @ self.duals)

    def scaled(self, to_directions: Floats) -> Floats:
        """Return the same from the products of texts of length 1 with the directions."""
        return np.asarray(_SCALE * to_directions / self._norms + self._allowances)

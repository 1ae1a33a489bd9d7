"""The default classifier: kernel ridge regression on pieces, in several views of style."""

from collections.abc import Sequence

import numpy as np

from stylome.arrays import Floats, Ints, bounds_of
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import BATCH_WORDS, Classifier, Settings
from stylome.runtime.executor import batched
from stylome.style.algebra import solution
from stylome.style.space import PIECE_WORDS, StyleSpace, blended_views, products
from stylome.text.normalised import NormalisedText, pieces_of, spread_pieces

MOST_PIECES = 2_500
_LONGEST_PIECE, _PIECES_A_TEXT = 1_000, 100
_NOISE = 0.03
_SCALE = 50.0  # chance cosines spread about 1 / 50
# A direction's norm grows with its candidate's amount of text, which must not count in their favour. It also
# grows with how distinct they are, which should, so a quarter of it stays.
_NORM_POWER = 0.75
# A candidate with more than about a third of the text sits at the centre of the space, so that any new work,
# their own too, points away from them. The allowance gives that back, in standard deviations of chance.
_DOMINANT_SHARE, _ALLOWANCE = 0.3, 7.0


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
        self.space = space = StyleSpace.fit(pieces, self._unit_ids, blended_views(), settings.embedder)
        self.author_ids = candidates.authors[self._unit_ids]
        self._gram = np.vstack(space.map_blocks(lambda _, __, cosines: space.blend(cosines)))
        self._whole = Ridge(self._gram.copy(), self.author_ids)
        self._folds: dict[int, Ridge] = {}

    def likeness(self, texts: Sequence[NormalisedText]) -> Floats:
        return self._whole.likeness(self._cosines(texts))

    def held_out(self, texts: Sequence[NormalisedText], fold: int) -> Floats:
        staying = np.flatnonzero(self.candidates.folds[self._unit_ids] != fold)
        if fold not in self._folds:
            self._folds[fold] = Ridge(self._gram[np.ix_(staying, staying)], self.author_ids[staying])
        return self._folds[fold].likeness(self._cosines(texts)[:, staying])

    def _cosines(self, texts: Sequence[NormalisedText]) -> Floats:
        parts = [map(self.space.blend, self.products(batch)) for batch in batched(texts, len, BATCH_WORDS)]
        return np.vstack([cosines_of(*part) for part in parts])

    def products(self, texts: Sequence[NormalisedText]) -> tuple[Floats, Floats]:
        """Return, for each view, the texts' products with the candidates' pieces and with themselves."""
        cut = [spread_pieces(text, PIECE_WORDS, _PIECES_A_TEXT) for text in texts]
        pieces, bounds = [piece for own in cut for piece in own], bounds_of(list(map(len, cut)))
        means = [vectors.means(bounds) for vectors in self.space.transform(pieces).vectors]
        return products(means, self.space.indexes), np.array([vectors.squares() for vectors in means])


def cosines_of(to_pieces: Floats, squares: Floats) -> Floats:
    """Divide the texts' products with the pieces by the texts' own lengths."""
    return np.asarray(to_pieces / np.sqrt(np.abs(squares) + 1e-6)[:, None])


class Ridge:
    """Kernel ridge regression of each piece's author on the cosines between the pieces."""

    def __init__(self, gram: Floats, author_ids: Ints) -> None:
        """Fit the regression. This overwrites `gram`."""
        gram += 1  # noise that all pieces share does the work of an intercept
        gram[np.diag_indices(len(gram))] += _NOISE
        self._duals = solution(gram, np.eye(author_ids.max() + 1, dtype=np.float32)[author_ids])
        norms = np.sqrt(np.abs(np.bincount(author_ids, self._duals[np.arange(len(gram)), author_ids])))
        self._norms = norms**_NORM_POWER * norms.mean() ** (1 - _NORM_POWER)
        allowances = _ALLOWANCE * np.maximum(np.bincount(author_ids) / len(gram) - _DOMINANT_SHARE, 0)
        self._allowances = allowances - allowances.mean()

    def likeness(self, cosines: Floats) -> Floats:
        """Return each text's scaled cosine with each candidate's direction, from those with the pieces."""
        return np.asarray(_SCALE * (cosines @ self._duals) / self._norms + self._allowances)

"""The default classifier: kernel ridge regression on pieces, in the verifier's views."""

from collections.abc import Sequence

import numpy as np

from stylome.arrays import Floats, Ints, run_bounds
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import (
    BATCH_WORDS,
    Classifier,
    Scores,
    Settings,
    foreign_chances,
)
from stylome.fitted import fitted
from stylome.runtime.executor import batched
from stylome.style.algebra import inverse_of, solution
from stylome.style.reference import ReferenceSet
from stylome.style.sides import Sides
from stylome.style.space import PIECE_WORDS
from stylome.text.normalised import NormalisedText

_FITTED = fitted("attribution")
MOST_PIECES = 2_500
_LONGEST_PIECE = 1_000
_NOISE = 0.03
_SCALE = 50.0  # chance cosines spread about 1 / 50


class Auto(Classifier):
    description = (
        "The candidates' texts are cut into pieces and seen in five views: character 4-grams, words, phrases "
        "with the rarer words masked, word lengths around function words, and punctuation. Kernel ridge "
        "regression finds for each candidate the direction that sets their pieces apart from the others'."
    )

    def __init__(self, candidates: Candidates, settings: Settings) -> None:
        super().__init__(candidates, settings)
        words = sum(map(len, candidates.units))
        length = min(max(PIECE_WORDS, words // MOST_PIECES), _LONGEST_PIECE)
        self._reference = ReferenceSet.of_candidates(candidates.units, length, MOST_PIECES)
        self._authors = candidates.authors[self._reference.text_ids]
        wanted = (self._authors[:, None] == np.arange(len(candidates))).astype(np.float32)
        self._whole = _Directions(solution(_noisy(self._reference.gram.copy()), wanted), self._authors)
        self._folds: dict[int, _Fold] = {}

    def scores(self, texts: Sequence[NormalisedText]) -> Scores:
        sides = Sides(self._reference, [[text] for text in texts])
        cosines = sides.blended_to_reference() / _norms(sides)
        return Scores(self._whole.likeness(cosines @ self._whole.duals), foreign_chances(sides))

    def held_out(self, fold: int, texts: Sequence[NormalisedText], authors: Ints) -> tuple[Floats, Floats]:
        staying = np.flatnonzero(self.candidates.folds[self._reference.text_ids] != fold)
        if fold not in self._folds:
            self._folds[fold] = _Fold(self._reference.gram[np.ix_(staying, staying)], self._authors[staying])
        cosines = [self._cosines(batch)[:, staying] for batch in batched(texts, len, BATCH_WORDS)]
        return self._folds[fold].likenesses(np.vstack(cosines), authors)

    def _cosines(self, texts: Sequence[NormalisedText]) -> Floats:
        sides = Sides(self._reference, [[text] for text in texts])
        return sides.reference.space.blend(sides.to_reference) / _norms(sides)


def _norms(sides: Sides) -> Floats:
    return np.sqrt(np.abs(sides.reference.space.blend(sides.squares)) + 1e-6)[:, None]


def _noisy(gram: Floats) -> Floats:
    """In place. Noise that all pieces share does the work of an intercept."""
    gram += 1
    gram[np.diag_indices(len(gram))] += _NOISE
    return gram


class _Directions:
    """What the regression found: for each candidate, a weight for each piece."""

    def __init__(self, duals: Floats, authors: Ints) -> None:
        self.duals = duals
        norms = np.sqrt(np.abs(np.bincount(authors, duals[np.arange(len(authors)), authors])))
        # A direction's norm grows with its candidate's amount of text, which must not count in their favour.
        self._norms = norms ** _FITTED["own_norm"] * norms.mean() ** (1 - _FITTED["own_norm"])
        # A candidate with most of the text sits at the centre of the space, so that any new work, their own
        # too, points away from them.
        dominance = _FITTED["dominance"] * np.maximum(
            np.bincount(authors) / len(authors) - _FITTED["dominant_share"], 0
        )
        self._allowances = dominance - dominance.mean()

    def likeness(self, fitted: Floats) -> Floats:
        """Each text's cosine with each candidate's direction, from its products with them."""
        return np.asarray(_SCALE * fitted / self._norms + self._allowances)


class _Fold:
    """The regression on the pieces outside a fold, with the inverse that leaving an author out needs."""

    def __init__(self, gram: Floats, authors: Ints) -> None:
        self._bounds, self._inverse = run_bounds(authors), inverse_of(_noisy(gram))
        self._directions = _Directions(np.add.reduceat(self._inverse, self._bounds[:-1], axis=1), authors)

    def likenesses(self, cosines: Floats, authors: Ints) -> tuple[Floats, Floats]:
        """The texts' likenesses; and as they would be if each text's author were missing."""
        duals = self._directions.duals
        present = cosines @ duals
        absent = present.copy()
        for author in set(authors.tolist()):
            texts, own = authors == author, slice(*self._bounds[author : author + 2])
            update = np.linalg.solve(self._inverse[own, own], self._inverse[own] @ cosines[texts].T)
            absent[texts] -= update.T @ duals[own]
        return self._directions.likeness(present), self._directions.likeness(absent)

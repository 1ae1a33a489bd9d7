"""The default classifier: kernel ridge regression on pieces, in the verifier's views."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from stylome.arrays import Floats, Ints
from stylome.attribution.candidates import Candidates
from stylome.attribution.classifiers.contract import Classifier, Scores, Settings, foreign_chances
from stylome.text.prose import Prose
from stylome.vectors.algebra import inverse_of
from stylome.vectors.space import PIECE_WORDS, blended
from stylome.verification.panel import Panel, Samples

MOST_PIECES = 2_500
_LONGEST_PIECE = 1_000
_NOISE = 0.03
_OWN_NORM = 0.75
_DOMINANCE, _DOMINANT_SHARE = 7.0, 0.3  # set on line-ups of novelists with 1,000 to 24,000 words each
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
        self._panel = replace(Panel.of(candidates.units, length, MOST_PIECES), by_view=False)
        self._gram = self._panel.gram
        self._authors = candidates.authors[self._panel.texts]
        self._whole = _Ridge(self._gram, self._authors)
        self._without: dict[int, _Ridge] = {}

    def scores(self, texts: Sequence[Prose]) -> Scores:
        samples = Samples(self._panel, [[text] for text in texts])
        cosines = samples.blended_to_panel() / _norms(samples)
        return Scores(self._whole.likeness(cosines), foreign_chances(samples))

    def held_out(self, fold: int, texts: Sequence[Prose], authors: Ints) -> tuple[Floats, Floats]:
        staying = np.flatnonzero(self.candidates.folds[self._panel.texts] != fold)
        if fold not in self._without:
            self._without[fold] = _Ridge(self._gram[np.ix_(staying, staying)], self._authors[staying])
        ridge = self._without[fold]
        samples = Samples(self._panel, [[text] for text in texts])
        cosines = blended(samples.to_panel)[:, staying] / _norms(samples)
        return ridge.likeness(cosines), ridge.likeness(cosines, absent=authors)


def _norms(samples: Samples) -> Floats:
    return np.sqrt(np.abs(blended(samples.squares)) + 1e-6)[:, None]


class _Ridge:
    def __init__(self, gram: Floats, authors: Ints) -> None:
        self._authors = authors
        self._firsts = np.flatnonzero(np.diff(authors, prepend=-1))
        # Noise that all pieces share does the work of an intercept.
        noisy = gram + np.float32(1)
        noisy[np.diag_indices(len(gram))] += _NOISE
        self._inverse = inverse_of(noisy)
        self._duals = np.add.reduceat(self._inverse, self._firsts).T
        norms = np.sqrt(np.abs(np.diagonal(np.add.reduceat(self._duals, self._firsts))))
        # A direction's norm grows with its candidate's amount of text, which must not count in their favour.
        self._norms = norms**_OWN_NORM * norms.mean() ** (1 - _OWN_NORM)
        # A candidate with most of the text sits at the centre of the space, so that any new work, their own
        # too, points away from them.
        dominance = _DOMINANCE * np.maximum(np.bincount(authors) / len(authors) - _DOMINANT_SHARE, 0)
        self._allowances = dominance - dominance.mean()

    def likeness(self, cosines: Floats, absent: Ints | None = None) -> Floats:
        """Each text's cosine with each candidate's direction, as if its `absent` author were missing."""
        fitted = cosines @ self._duals
        for author in np.unique(absent) if absent is not None else ():
            texts, own = absent == author, np.flatnonzero(self._authors == author)
            update = np.linalg.solve(self._inverse[np.ix_(own, own)], self._inverse[own] @ cosines[texts].T)
            fitted[texts] -= update.T @ self._duals[own]
        return np.asarray(_SCALE * fitted / self._norms + self._allowances)

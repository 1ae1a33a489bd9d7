"""The two LSA verifiers, behind the scorers' contract."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from stylome.arrays import Floats
from stylome.corpus.texts import Text
from stylome.style.comparison import Comparison
from stylome.style.reference import ReferenceSet
from stylome.style.views.contract import Arrays
from stylome.text.characters import decode
from stylome.text.normalised import NormalisedText, pieces_of
from stylome.verification.problem import Problem
from stylome.verification.scorers.contract import Scorer
from stylome.verification.scorers.lsa import LsaModel, default_lsa, fit_lsa
from stylome.verification.scorers.lsa.rules import FALLBACK

# The untrained model is scaled on pieces. Beside a few whole books, any two short texts would look alike.
_ROW_WORDS, _MOST_ROWS = 1_000, 200


class Lsa(Scorer):
    description = (
        "Weighted character n-grams are reduced by a singular value decomposition. The questioned text's "
        "distance from the known texts is set against their distances from each other, and a threshold."
    )
    sources = ("Satyam, Anand, Dawn and Saha (2014), notebook for PAN at CLEF",)
    learns = True
    published = False

    def __init__(self, reference: ReferenceSet, arrays: Arrays, seed: int) -> None:
        super().__init__(reference, arrays, seed)
        self._model = LsaModel.from_arrays(arrays)

    @classmethod
    def fit(
        cls, reference: ReferenceSet, texts: Sequence[Text], problems: Sequence[Problem], seed: int
    ) -> Self:
        if not problems:
            pieces, _ = pieces_of([text.normalised for text in texts], _ROW_WORDS, _MOST_ROWS)
            return cls(reference, default_lsa([decode(piece.codes) for piece in pieces], seed).arrays(), seed)
        model, margins = fit_lsa(problems, cls.published, seed)
        scorer = cls(reference, model.arrays(), seed)
        scorer.held_out = np.arcsinh(margins)[:, None]
        return scorer

    @property
    def compares_documents(self) -> bool:
        """The paper's rules set the known documents against each other, once they have thresholds."""
        return bool(self._model.thresholds[:FALLBACK].any())

    def compare(self, sides: Comparison) -> Floats:
        own = [tuple(decode(text.codes) for text in side) for side in sides.known.texts]
        texts = [decode(NormalisedText.joined(side).codes) for side in sides.questioned.texts]
        margins = self._model.margins([Problem("", side, text) for side in own for text in texts])
        return np.arcsinh(margins).reshape(len(own), len(texts), 1)

    def settings(self) -> dict[str, Any]:
        return dict(self._model.settings)


class PublishedLsa(Lsa):
    published = True

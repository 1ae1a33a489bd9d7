"""Weakening a ratio by the chance that its calibration does not apply to the case."""

from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags
from stylome.scoring.calibration import sigmoid
from stylome.style.reference import Samples
from stylome.style.space import blended
from stylome.style.typicality import foreignness
from stylome.verification.unaided import unaided_ratio

USUAL_FOREIGNNESS = -0.6
"""Nine in ten cases with a fitting reference lie below this."""
# Where a change of genre becomes likelier than not, and how gradually. Few pairs within a genre get so far.
_OPPOSED, _OPPOSED_SPREAD = -2.0, 0.3
_DIVERGENT, _DIVERGENT_SPREAD = -0.62, 0.04


@dataclass(frozen=True)
class Doubts:
    wrong_reference: float
    """Both sides are foreign to the reference, so any two such texts would look alike."""
    changed_genre: float
    """The sides are of different kinds, so one author's would look unlike too."""
    unaided: float

    @classmethod
    def of(cls, known: Samples, asked: Samples, left_out: Flags, tolerance: float) -> "Doubts":
        both = np.vstack([known.typicality(left_out), asked.typicality(left_out)])
        unaided = unaided_ratio(known.sides[0], asked.sides[0])
        signs = (
            float(foreignness(both, tolerance).max()),
            _opposition(known, asked, left_out),
            float(sigmoid((_DIVERGENT - unaided) / _DIVERGENT_SPREAD)),
        )
        return cls(float(foreignness(both.mean(axis=0), tolerance)), max(signs), unaided)

    def weakened(self, log10_lr: float) -> float:
        """If the doubt is founded, the `unaided` ratio is all the evidence there is."""
        doubt = self.wrong_reference if log10_lr > 0 else self.changed_genre
        sign = 1 if log10_lr > 0 else -1
        fallback = self.unaided * self.wrong_reference
        return float(
            -sign * np.log10((1 - doubt) * 10 ** (-sign * log10_lr) + doubt * 10 ** (-sign * fallback))
        )


def _opposition(known: Samples, asked: Samples, left_out: Flags) -> float:
    """In a reference of several genres, texts of two of them point opposite ways, as two authors' do not."""
    staying = ~left_out[known.panel.texts]
    spreads = [blended(side.to_panel[:, 0, staying]).std() for side in (known, asked)]
    likeness = blended(asked.products(known)[:, 0, 0]) / (np.mean(spreads) + 1e-9)
    return float(sigmoid((_OPPOSED - likeness) / _OPPOSED_SPREAD))

"""Weakening a ratio by the chance that its calibration does not apply to the case."""

from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags, Floats
from stylome.scoring.builtin import builtin_weights
from stylome.scoring.calibration import sigmoid
from stylome.vectors.space import BLEND
from stylome.verification.panel import Samples

# The fit sees as many wrong references as right ones, and is shrunk. These were set on the Cllr of both.
_SHARPNESS, _PRESUMPTION = 2.0, 1.0
_OPPOSED, _OPPOSED_SPREAD = -2.0, 0.3


def foreignness(typicality: Floats) -> Floats:
    """The chance that a text of this `Typicality` is of another kind than the reference."""
    weights = builtin_weights("typicality")
    return sigmoid(_SHARPNESS * (typicality @ weights[:-1] + weights[-1]) - _PRESUMPTION)


@dataclass(frozen=True)
class Doubts:
    wrong_reference: float
    """Both sides are foreign to the reference, so any two such texts would look alike."""
    changed_genre: float
    """The sides are of different kinds, so one author's would look unlike too."""

    @classmethod
    def of(cls, known: Samples, asked: Samples, left_out: Flags) -> "Doubts":
        both = np.vstack([known.typicality(left_out), asked.typicality(left_out)])
        apart = max(float(foreignness(both).max()), _opposition(known, asked, left_out))
        return cls(float(foreignness(both.mean(axis=0))), apart)

    def weakened(self, log10_lr: float, unaided: float) -> float:
        """If the doubt is founded, the evidence is the same under both hypotheses but for the `unaided` ratio."""
        doubt = self.wrong_reference if log10_lr > 0 else self.changed_genre
        sign = 1 if log10_lr > 0 else -1
        fallback = unaided * self.wrong_reference
        return float(
            -sign * np.log10((1 - doubt) * 10 ** (-sign * log10_lr) + doubt * 10 ** (-sign * fallback))
        )


def _opposition(known: Samples, asked: Samples, left_out: Flags) -> float:
    """In a reference of several genres, texts of two of them point opposite ways, as two authors' do not."""
    shares, staying = np.array(list(BLEND.values())), ~left_out[known.panel.texts]
    spreads = [(shares @ side.to_panel[:, 0, staying]).std() for side in (known, asked)]
    likeness = shares @ asked.products(known)[:, 0, 0] / (np.mean(spreads) + 1e-9)
    return float(sigmoid((_OPPOSED - likeness) / _OPPOSED_SPREAD))

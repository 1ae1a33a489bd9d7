"""Shrinking a ratio by the chance that its calibration does not apply to the case."""

from dataclasses import dataclass

import numpy as np

from stylome.arrays import Flags
from stylome.fitted import fitted
from stylome.scoring.calibration import sigmoid
from stylome.style.sides import Sides
from stylome.style.typicality import foreignness
from stylome.verification.intrinsic import intrinsic_ratio


@dataclass(frozen=True)
class Mismatch:
    wrong_reference: float
    """The chance that both sides are foreign to the reference, so that any two such texts look alike."""
    changed_genre: float
    """The chance that the sides are of different kinds, so that one author's texts look unlike too."""
    intrinsic: float
    """The log10 ratio without a reference."""

    @classmethod
    def of(cls, known: Sides, questioned: Sides, left_out: Flags, tolerance: float) -> "Mismatch":
        both = np.r_[known.foreign_log_odds(left_out), questioned.foreign_log_odds(left_out)]
        intrinsic, curve = intrinsic_ratio(known.texts[0], questioned.texts[0]), fitted("mismatch")
        signs = (
            foreignness(both.max(), tolerance),
            sigmoid((curve["opposed"] - _similarity(known, questioned, left_out)) / curve["opposed_spread"]),
            sigmoid((curve["divergent"] - intrinsic) / curve["divergent_spread"]),
        )
        return cls(float(foreignness(both.mean(), tolerance)), float(np.max(signs)), intrinsic)

    def shrink(self, log10_lr: float) -> float:
        """Mix the ratio with the `intrinsic` one, which is all the evidence if a doubt is founded."""
        doubt = self.wrong_reference if log10_lr > 0 else self.changed_genre
        sign = 1 if log10_lr > 0 else -1
        fallback = self.intrinsic * self.wrong_reference
        return float(
            -sign * np.log10((1 - doubt) * 10 ** (-sign * log10_lr) + doubt * 10 ** (-sign * fallback))
        )


def _similarity(known: Sides, questioned: Sides, left_out: Flags) -> float:
    """In a reference of several genres, texts of two of them point opposite ways, as two authors' do not."""
    space, staying = known.reference.space, ~left_out[known.reference.text_ids]
    spreads = [space.blend(side.to_reference[:, 0, staying]).std() for side in (known, questioned)]
    return float(space.blend(questioned.products(known)[:, 0, 0]) / (np.mean(spreads) + 1e-9))

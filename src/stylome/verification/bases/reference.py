"""Evidence against the user's reference, or against a model's training texts."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from stylome.arrays import Flags, Floats
from stylome.errors import InputError
from stylome.runtime.loading import lazy
from stylome.scoring.verdicts import finite
from stylome.style.comparison import Comparison
from stylome.style.markers import Marker, markers_against, usual_rates
from stylome.style.sides import Side, Sides
from stylome.text.normalised import NormalisedText
from stylome.verification.bases.contract import Basis, Evidence
from stylome.verification.calibration import builtin_calibration, builtin_fit, builtin_trials
from stylome.verification.guards.conditions import Conditions
from stylome.verification.intervals import GROUPS, authors_left_out, without_group
from stylome.verification.verifier import RETRAIN, Verifier


class KnownSides:
    """The known texts against a verifier's reference, measured once for any number of questioned ones."""

    def __init__(self, verifier: Verifier, side: Side) -> None:
        self.verifier, self.side, self.whole = verifier, side, Sides(verifier.reference, [side])

    @lazy
    def replicates(self) -> list[Sides]:
        sides = [[without_group(text, group) for text in self.side] for group in range(GROUPS)]
        return [Sides(self.verifier.reference, [side]) for side in sides]


class AgainstReference(Basis):
    name = "reference"

    def __init__(self, known: KnownSides, questioned: NormalisedText, left_out: Flags) -> None:
        self._known, self._verifier, self._questioned = known, known.verifier, questioned
        self._left_out, self._lengths = left_out, (int(known.whole.words[0]), len(questioned))

    def comparison(self, texts: Sequence[NormalisedText]) -> Comparison:
        sides = Sides(self._verifier.reference, [[text] for text in texts])
        return Comparison(self._known.whole, sides, self._left_out)

    def evidence(self) -> Evidence:
        try:
            return self._evidence()
        except (FloatingPointError, np.linalg.LinAlgError):
            if self._verifier.file is None:
                raise
            raise InputError(
                f"{self._verifier.file} is damaged: its figures give no finite ratio.",
                RETRAIN,
            ) from None

    def _evidence(self) -> Evidence:
        verifier, sides = self._verifier, self.comparison([self._questioned])
        calibration = verifier.calibration(*self._lengths)
        ratio = finite(float(calibration.log10_lrs(verifier.design(sides))[0, 0]))
        source = "the reference" if verifier.works else "the model's training texts"
        plain = Evidence(
            ratio, None, calibration.trials, f"writers like those of {source}", calibration.bound
        )
        fit = builtin_fit(verifier.method, verifier.scorer)
        return plain.guarded(Conditions.of(sides.features()), partial(builtin_trials, fit))

    def replicate(self, group: int) -> float:
        verifier, reference = self._verifier, self._verifier.reference
        questioned = Sides(reference, [[without_group(self._questioned, group)]])
        left_out = authors_left_out(reference.author_ids, self._left_out, group)
        sides = Comparison(self._known.replicates[group], questioned, left_out)
        plain = verifier.calibration(*self._lengths).log10_lrs(verifier.design(sides), group)
        return Conditions.of(sides.features()).shrink(float(plain[0, 0]))

    def passage_ratios(self, passages: Sequence[NormalisedText]) -> Floats:
        verifier = self._verifier
        authors = verifier.reference.author_ids.max() + 1
        calibration = builtin_calibration(verifier.method, verifier.scorer, authors)
        return np.asarray(calibration.log10_lrs(verifier.design(self.comparison(passages)))[0])

    def markers(self) -> list[Marker]:
        space = self._verifier.reference.space
        return markers_against(space.function_words, usual_rates(space), self._known.side, self._questioned)

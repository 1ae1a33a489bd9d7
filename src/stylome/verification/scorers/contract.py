"""What every verifier provides. Calibration, guards, evaluation and reports exist once, around it."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from numpy.typing import NDArray

from stylome.arrays import Flags, Floats
from stylome.corpus.texts import Text
from stylome.style.reference import ReferenceSet, Samples
from stylome.verification.problem import Problem

Arrays = Mapping[str, NDArray[Any]]


class Scorer:
    """Built from a panel and the arrays that `fit` gave, which is all that a model file keeps of it."""

    description: ClassVar[str]
    sources: ClassVar[tuple[str, ...]] = ()
    keeps: ClassVar[str] = "counts of their words and short phrases"
    """What a model file holds of the training texts."""
    learns: ClassVar[bool] = False
    """Whether `fit` uses the problems' truth."""
    held_out: Floats | None = None
    """If it did: measures of those problems, each made without its own truth."""

    def __init__(self, panel: ReferenceSet, arrays: Arrays, seed: int) -> None:
        self.panel, self.arrays, self.seed = panel, arrays, seed

    @classmethod
    def fit(
        cls, panel: ReferenceSet, reference: Sequence[Text], problems: Sequence[Problem], seed: int
    ) -> Self:
        """`reference` are the panel's texts. `problems` have their truth, and may be none."""
        return cls(panel, {}, seed)

    def compare(self, known: Samples, asked: Samples, left_out: Flags) -> Floats:
        """Known sides by questioned sides by measures, each of them higher for one author.

        `left_out` flags the reference texts to ignore. No pair's measures depend on the other sides.
        """
        raise NotImplementedError

    def settings(self) -> dict[str, Any]:
        """What training chose."""
        return {}

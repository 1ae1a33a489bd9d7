"""What every verifier provides. Calibration, guards, evaluation and reports exist once, around it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from stylome.arrays import Floats
from stylome.corpus.texts import Text
from stylome.style.comparison import Comparison
from stylome.style.reference import ReferenceSet
from stylome.style.views.contract import Arrays
from stylome.verification.problem import Problem


class Scorer(ABC):
    """It is built from a reference set and the arrays that `fit` gave, which a model file keeps."""

    description: ClassVar[str]
    sources: ClassVar[tuple[str, ...]] = ()
    keeps: ClassVar[str] = "counts of their words and short phrases"
    """What a model file holds of the training texts."""
    learns: ClassVar[bool] = False
    """Whether `fit` uses the problems' truth."""
    held_out: Floats | None = None
    """If it did, the measures of those problems, each made without its own truth."""

    def __init__(self, reference: ReferenceSet, arrays: Arrays, seed: int) -> None:
        self.reference, self.arrays, self.seed = reference, arrays, seed

    @classmethod
    def fit(
        cls, reference: ReferenceSet, texts: Sequence[Text], problems: Sequence[Problem], seed: int
    ) -> Self:
        """Fit on the reference set's `texts`, and on `problems` with their truth, which may be none."""
        return cls(reference, {}, seed)

    @property
    def measure_names(self) -> list[str]:
        """The names of the measures that `compare` gives, by which their built-in weights are kept."""
        return ["score"]

    @property
    def compares_documents(self) -> bool:
        """Whether it needs the known texts apart. If not, they are joined, however packaged."""
        return False

    def prepare(self) -> None:  # noqa: B027
        """Work out now what every comparison needs, or else several threads would each do it alone."""

    @abstractmethod
    def compare(self, sides: Comparison) -> Floats:
        """Return measures that are higher for one author, shape (n_known, n_questioned, n_measures)."""

    def settings(self) -> dict[str, Any]:
        """Return the settings that training chose."""
        return {}

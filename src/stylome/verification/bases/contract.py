"""What every basis provides. Setting words aside, intervals and reports exist once, around it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from math import copysign

from stylome.advice import Advice
from stylome.arrays import Floats
from stylome.scoring.verdicts import finite, verdict_of
from stylome.style.markers import Marker
from stylome.text.normalised import NormalisedText
from stylome.verification.calibration import CAUTIOUS_BOUND, Trials
from stylome.verification.guards.conditions import Conditions, advice_on

_NOTICEABLE = 0.3  # a ratio that the guard halves gets a reason
_RIVALS = {
    "subject": ", or colleagues who write on the same subject",
    "edition": ", or others in the same edition",
    "foreign": ", or others of the suspect's own kind",
}


@dataclass(frozen=True)
class Evidence:
    log10_lr: float
    reason: Advice | None
    """Why the ratio is 1, or weaker than the likeness alone would make it."""
    trials: Trials | None = None
    population: str = "writers of public corpora, who may be unlike the suspect"
    bound: float = 0.0
    """No text could have given this case a log10 ratio beyond it."""
    conditions: Conditions | None = None

    @property
    def out_of_reach(self) -> bool:
        """Whether no verdict is possible, whatever the texts say."""
        return self.trials is not None and verdict_of(self.bound) == "inconclusive"

    def without_verdict(self, condition: str) -> "Evidence":
        """Return it held short of a verdict, since this condition cannot be ruled out."""
        if verdict_of(self.log10_lr) == "inconclusive":
            return self
        held = copysign(CAUTIOUS_BOUND, self.log10_lr)
        return replace(self, log10_lr=held, reason=advice_on(condition))

    def guarded(self, conditions: Conditions, trials_under: Callable[[str], Trials]) -> "Evidence":
        """Return it held to what the conditions allow, with the trials of the one that weakened it."""
        held = replace(self, log10_lr=finite(conditions.shrink(self.log10_lr)), conditions=conditions)
        if abs(self.log10_lr - held.log10_lr) <= _NOTICEABLE:
            return held
        condition = conditions.likeliest(self.log10_lr)
        return replace(
            held,
            reason=advice_on(condition),
            trials=self.trials if condition == "plain" else trials_under(condition),
            population=self.population + _RIVALS.get(condition, ""),
        )


class Basis(ABC):
    """A way to weigh one questioned text against one suspect."""

    name: str
    """One of "reference", "population" and "intrinsic"."""

    @abstractmethod
    def evidence(self) -> Evidence:
        """Return the ratio for the whole text, with every guard on it."""

    @abstractmethod
    def replicate(self, group: int) -> float:
        """Return the log10 ratio without one of the jackknife's groups."""

    @abstractmethod
    def passage_ratios(self, passages: Sequence[NormalisedText]) -> Floats:
        """Return each passage's own log10 ratio, by built-in weights, which allow for its length."""

    @abstractmethod
    def markers(self) -> list[Marker]:
        """Return the words and marks that speak most for the suspect, and most against."""

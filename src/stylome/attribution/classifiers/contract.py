"""What every classifier provides. Probabilities, trials and reports exist once, around it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from stylome.arrays import Floats, Ints
from stylome.attribution.candidates import Candidates
from stylome.fitted import fitted
from stylome.measures.table import DEFAULT_MEASURE
from stylome.style.sides import Sides
from stylome.style.typicality import foreignness
from stylome.text.normalised import NormalisedText
from stylome.vectors.choice import FeatureChoice

_FITTED = fitted("attribution")
BATCH_WORDS = 30_000
"""Texts are scored in batches of about this size, which bounds memory."""


@dataclass(frozen=True)
class Settings:
    """For the classifiers that work on a frequency table."""

    choice: FeatureChoice = field(default_factory=FeatureChoice)
    measure: str = DEFAULT_MEASURE
    neighbours: int = 3
    sample: int | None = None
    """The length of the pieces that the candidates' texts are cut into."""


class Scores(NamedTuple):
    likeness: Floats
    """Texts by candidates. By chance it spreads about 1 around 0."""
    foreign: Floats
    """For each text, the chance that it is of another kind than all the candidates' texts."""


def foreign_chances(sides: Sides) -> Floats:
    """`Scores.foreign`, from sides on a reference of the candidates' texts."""
    # One text strays further than the mean of two, and the candidates share its handicap.
    return foreignness(sides.foreign_log_odds(), _FITTED["foreign_tolerance"])


class Classifier:
    description: ClassVar[str]

    def __init__(self, candidates: Candidates, settings: Settings) -> None:
        self.candidates, self.settings = candidates, settings

    def scores(self, texts: Sequence[NormalisedText]) -> Scores:
        """No text's scores depend on the others."""
        raise NotImplementedError

    def likeness(self, texts: Sequence[NormalisedText]) -> Floats:
        """That part of `scores` alone, which a classifier may have a quicker way to."""
        return self.scores(texts).likeness

    def held_out(self, fold: int, texts: Sequence[NormalisedText], authors: Ints) -> tuple[Floats, Floats]:
        """The texts' likenesses without a fold's works; and without their own authors as well."""
        raise NotImplementedError

"""What every classifier provides. Probabilities, trials and reports exist once, around it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from stylome.arrays import Floats
from stylome.attribution.candidates import Candidates
from stylome.measures.table import DEFAULT_MEASURE
from stylome.style.views.given import Embedder
from stylome.text.normalised import NormalisedText
from stylome.vectors.choice import FeatureChoice

BATCH_WORDS = 30_000
"""Texts are scored in batches of about this size, which bounds memory."""


@dataclass(frozen=True)
class Settings:
    """The options of the classifiers. Most are for those that work on a frequency table."""

    choice: FeatureChoice = field(default_factory=FeatureChoice)
    measure: str = DEFAULT_MEASURE
    neighbours: int = 3
    sample: int | None = None
    """The length of the pieces that the candidates' texts are cut into."""
    embedder: Embedder | None = None
    """A further view for `auto`."""


class Classifier:
    """A way to say how like each candidate a text is. It learns from the candidates when it is made."""

    description: ClassVar[str]

    def __init__(self, candidates: Candidates, settings: Settings) -> None:
        self.candidates, self.settings = candidates, settings

    def likeness(self, texts: Sequence[NormalisedText]) -> Floats:
        """Return shape (n_texts, n_candidates), about 0 ± 1 by chance. No row depends on the others."""
        raise NotImplementedError

    def held_out(self, texts: Sequence[NormalisedText], fold: int) -> Floats:
        """Return the `likeness` that the texts would have if the units of a fold had not been learnt."""
        raise NotImplementedError

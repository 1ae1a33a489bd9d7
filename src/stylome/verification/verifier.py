"""A scorer with its reference and its calibrations, whether they come from a reference or from training."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from stylome.arrays import Flags, Floats
from stylome.corpus.texts import Text
from stylome.runtime.executor import threaded_map
from stylome.scoring.folds import grouped_folds
from stylome.style.reference import FEWEST_AUTHORS, ReferenceSet, arranged
from stylome.style.sides import Sides
from stylome.style.trials import LONGEST_KNOWN, LONGEST_QUESTIONED, Lengths, Round, on_grid, rounds_of
from stylome.verification.calibration import (
    Calibration,
    TrialSet,
    bound_for,
    builtin_calibration,
    calibrated,
    design_of,
)
from stylome.verification.scorers import scorer_named
from stylome.verification.scorers.contract import Scorer

FOLDS = 5
FEWEST_WORKS = 3
FEWEST_WORDS = 1_000
USABLE = f"at least {FEWEST_WORKS} works and {FEWEST_WORDS:,} words"
TRIALS_AN_AUTHOR = 6
"""How many independent trials all of one author's are worth."""
_FEWEST_FOR_TRIALS = FEWEST_AUTHORS + 2


def is_usable(reference: Sequence[Text]) -> bool:
    """Whether a reference is large enough to be a cohort at all."""
    return (
        len({text.document.work for text in reference}) >= FEWEST_WORKS
        and sum(map(len, reference)) >= FEWEST_WORDS
    )


def author_count(reference: Sequence[Text]) -> float:
    """Works without an author count as half of one each, since some will share theirs."""
    unknown = {text.document.work for text in reference if text.document.author is None}
    return len({text.document.author for text in reference} - {None}) + len(unknown) / 2


@dataclass(frozen=True)
class Verifier:
    method: str
    scorer: Scorer
    default_calibration: Calibration
    """A model's own, or the built-in one."""
    texts: Sequence[Text] = ()
    """The reference's texts, where trials may be cut from them."""
    file: str | None = None
    """The model file that it was read from."""
    _by_lengths: dict[Lengths, Calibration] = field(default_factory=dict)

    @classmethod
    def of(cls, method: str, reference: Sequence[Text], seed: int) -> "Verifier":
        texts = arranged(reference)
        scorer = scorer_named(method).fit(ReferenceSet.of(texts), texts, (), seed)
        return cls(method, scorer, builtin_calibration(method, scorer, author_count(texts)), texts)

    @property
    def reference(self) -> ReferenceSet:
        return self.scorer.reference

    def design(self, known: Sides, questioned: Sides, left_out: Flags) -> Floats:
        measures = self.scorer.compare(known, questioned, left_out)
        return design_of(measures, known.words, questioned.words, int((~left_out).sum()))

    def calibration(self, known_words: int, questioned_words: int) -> Calibration:
        """Fitted on trials of about these lengths, if the reference has the authors for any."""
        lengths = on_grid(known_words, LONGEST_KNOWN), on_grid(questioned_words, LONGEST_QUESTIONED)
        if lengths not in self._by_lengths:
            self._by_lengths[lengths] = self.calibrate([lengths], "reference")
        return self._by_lengths[lengths]

    def calibrate(self, lengths: Sequence[Lengths], source: str) -> Calibration:
        rounds = self.rounds(lengths)
        if not rounds:
            return self.default_calibration
        authors = sum(len(round_.authors) for round_ in rounds)
        bound = max(bound_for(authors), self.default_calibration.bound)
        fit = calibrated(
            self.default_calibration.weights, self.outcomes(rounds), TRIALS_AN_AUTHOR * authors, bound, source
        )
        return replace(fit, trials=replace(fit.trials, lengths=lengths[0])) if len(lengths) == 1 else fit

    def rounds(self, lengths: Sequence[Lengths]) -> list[Round]:
        authors = len({text.document.author or text.document.work for text in self.texts})
        if authors < _FEWEST_FOR_TRIALS:
            return []
        return rounds_of(self.texts, lengths, self.scorer.seed, min(4, max(2, authors // 5)))

    def outcomes(self, rounds: Sequence[Round]) -> TrialSet:
        first = self._played(rounds[0])  # alone, since it fills the caches that the others share
        designs = [first, *threaded_map(self._played, rounds[1:])]
        numbers = np.repeat(np.arange(len(rounds)), [len(design) for design in designs])
        same = np.concatenate([played.same[played.valid] for played in rounds])
        return TrialSet(np.vstack(designs), same, grouped_folds(numbers.tolist(), FOLDS))

    def _played(self, played: Round) -> Floats:
        left_out = np.array([text.document.author in played.authors for text in self.texts])
        design = self.design(
            Sides(self.reference, played.known), Sides(self.reference, played.questioned_sides), left_out
        )
        return np.asarray(design[played.valid])

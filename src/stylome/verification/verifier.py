"""A scorer with its calibrations, whether those come from a reference or from training."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from stylome.advice import Analysis, Phrase
from stylome.arrays import Floats
from stylome.corpus.texts import Text
from stylome.runtime.executor import threaded_map
from stylome.scoring.folds import grouped_folds
from stylome.style.comparison import Comparison
from stylome.style.confounds import subject_against_reference
from stylome.style.reference import FEWEST_AUTHORS, ReferenceSet, arranged
from stylome.style.sides import Sides
from stylome.style.trials import LONGEST_KNOWN, LONGEST_QUESTIONED, Lengths, Round, on_grid, rounds_of
from stylome.style.views.given import Embedder
from stylome.text.normalised import NormalisedText
from stylome.verification.calibration import (
    Calibration,
    TrialSet,
    bound_for,
    builtin_calibration,
    calibrated,
    on_other_subjects,
)
from stylome.verification.problem import Problem
from stylome.verification.scorers import scorer_named
from stylome.verification.scorers.contract import Scorer

FOLDS = 5
FEWEST_WORKS = 3
FEWEST_WORDS = 1_000
USABLE = f"at least {FEWEST_WORKS} works and {FEWEST_WORDS:,} words"
RETRAIN = Phrase("Make a new model with {}.", Analysis("train"))
TRIALS_AN_AUTHOR = 6
"""How many independent trials all of one author's are worth."""
_FEWEST_FOR_TRIALS = FEWEST_AUTHORS + 2


def author_count(works: Sequence[Text]) -> float:
    """Count the authors. A work without one counts as half, since some such works will share theirs."""
    unknown = {text.document.work for text in works if text.document.author is None}
    return len({text.document.author for text in works} - {None}) + len(unknown) / 2


@dataclass(frozen=True)
class Verifier:
    method: str
    scorer: Scorer
    default_calibration: Calibration
    """A model's own, or the built-in one."""
    works: Sequence[Text] = ()
    """The reference set's texts, where trials may be cut from them."""
    file: str | None = None
    """The model file that it was read from."""
    _by_lengths: dict[Lengths, Calibration] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        method: str,
        reference: Sequence[Text],
        seed: int,
        problems: Sequence[Problem] = (),
        embedder: Embedder | None = None,
    ) -> "Verifier | None":
        """Fit the method's scorer. Return None if the reference is too small to be a cohort."""
        works = arranged(reference)
        if len(works) < FEWEST_WORKS or sum(map(len, works)) < FEWEST_WORDS:
            return None
        scorer = scorer_named(method).fit(ReferenceSet.of(works, embedder), works, problems, seed)
        return cls(method, scorer, builtin_calibration(method, scorer, author_count(works)), works)

    @property
    def reference(self) -> ReferenceSet:
        return self.scorer.reference

    def design(self, sides: Comparison) -> Floats:
        """Return what a calibration weighs, shape (n_known, n_questioned, n_features)."""
        return sides.design(self.scorer.compare(sides))

    def calibration(self, known_words: int, questioned_words: int) -> Calibration:
        """Return one fitted on trials of about these lengths, if the reference has the authors for any."""
        lengths = on_grid(known_words, LONGEST_KNOWN), on_grid(questioned_words, LONGEST_QUESTIONED)
        if lengths not in self._by_lengths:
            self._by_lengths[lengths] = self.calibrate([lengths], "reference")
        return self._by_lengths[lengths]

    def calibrate(self, lengths: Sequence[Lengths], source: str) -> Calibration:
        rounds = self._rounds(lengths)
        if not rounds:
            return self.default_calibration
        authors, prior = sum(len(own.authors) for own in rounds), self.default_calibration
        bound = max(bound_for(authors), prior.bound)
        fit = calibrated(prior.weights, self._trials(rounds), TRIALS_AN_AUTHOR * authors, bound, source)
        return replace(fit, trials=replace(fit.trials, lengths=lengths[0])) if len(lengths) == 1 else fit

    def _rounds(self, lengths: Sequence[Lengths]) -> list[Round]:
        authors = len({text.document.author or text.document.work for text in self.works})
        if authors < _FEWEST_FOR_TRIALS:
            return []
        return rounds_of(self.works, lengths, self.scorer.seed, min(4, max(2, authors // 5)))

    def _trials(self, rounds: Sequence[Round]) -> TrialSet:
        self.scorer.prepare()
        designs, subjects = zip(*threaded_map(self._measured, rounds), strict=True)
        numbers = np.repeat(np.arange(len(rounds)), [len(design) for design in designs])
        same = np.concatenate([own.same[own.valid] for own in rounds])
        design = on_other_subjects(np.vstack(designs), np.concatenate(subjects), same)
        return TrialSet(design, same, grouped_folds(numbers.tolist(), FOLDS))

    def _measured(self, trials: Round) -> tuple[Floats, Floats]:
        """Return the design of a round's trials, and their likeness in subject."""
        left_out = np.array([text.document.author in trials.authors for text in self.works])
        known = Sides(self.reference, [[NormalisedText.joined(side)] for side in trials.known])
        questioned = Sides(self.reference, trials.questioned_sides)
        subject = subject_against_reference(known, questioned, left_out)["subject"]
        return self.design(Comparison(known, questioned, left_out))[trials.valid], subject[trials.valid]

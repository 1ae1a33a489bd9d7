"""The one path from a known side and a questioned text to a likelihood ratio, with every guard on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from stylome.advice import Advice, Analysis, Option, Phrase
from stylome.arrays import Flags, Floats
from stylome.corpus.texts import Text, in_file_order
from stylome.errors import InputError
from stylome.reuse.passages import OwnWords, Sources, own_texts
from stylome.runtime.executor import parallel_map
from stylome.runtime.loading import lazy
from stylome.scoring.verdicts import finite
from stylome.style.sides import Sides
from stylome.style.trials import MIN_WORDS
from stylome.text.languages import same_language
from stylome.text.normalised import NormalisedText
from stylome.verification.calibration import Trials, builtin_calibration, builtin_trials
from stylome.verification.guards.mismatch import Mismatch
from stylome.verification.intrinsic import intrinsic_ratio
from stylome.verification.problem import Problem
from stylome.verification.verifier import FEWEST_WORKS, Verifier

_SERIOUS = 0.1
_PROBLEMS_A_BATCH = 10
_NO_REFERENCE = Advice(
    "Without a reference there is no telling how rare the likenesses are.",
    Phrase(
        "Add texts by ten or more other people, in the same language and genre and from the same time, "
        "with {}.",
        Option("reference"),
    ),
)
_WRONG_REFERENCE = Advice(
    "Both the known and the questioned texts are unlike the reference, and beside it any two such texts "
    "would look alike.",
    "Use a reference of the same genre, period and language.",
)
_CHANGED_GENRE = Advice(
    "The questioned text seems to be of another kind than the known texts or the reference, and a change of "
    "genre changes anyone's style.",
    "Add texts of the questioned text's kind.",
)


@dataclass(frozen=True)
class Evidence:
    log10_lr: float
    reason: Advice | None
    """Why the ratio is 1, or weaker than the likeness alone would make it."""
    trials: Trials | None
    own: OwnWords
    mismatch: Mismatch | None = None


class Suspect:
    """The known texts, prepared once for any number of questioned ones."""

    def __init__(self, known: Sequence[Text], verifier: Verifier | None) -> None:
        self.texts, self.verifier = known, verifier
        ordered = in_file_order(known)
        self.side = [NormalisedText.joined(own_texts(ordered))]
        self.words = sum(map(len, self.side))
        self._sources = Sources(ordered)

    @lazy
    def _joined(self) -> NormalisedText:
        return NormalisedText.joined(self.side)

    @lazy
    def known(self) -> Sides:
        assert self.verifier is not None
        return Sides(self.verifier.reference, [self.side])

    def left_out(self, questioned: Text) -> Flags | None:
        """Flag the case's own texts in a model, with all by their authors. None if no cohort remains."""
        if self.verifier is None:
            return None
        reference = self.verifier.reference
        copies = reference.copies.copies_of(*(text.fingerprints for text in (questioned, *self.texts)))
        for left_out in (reference.with_same_authors(copies), copies):
            if len(np.unique(reference.author_ids[~left_out])) >= FEWEST_WORKS:
                return left_out
        return None

    def own_words(self, questioned: Text) -> OwnWords:
        return OwnWords.of(questioned, self._sources)

    def weigh(self, questioned: Text) -> Evidence:
        own = self.own_words(questioned)
        if reason := self.why_not(own, len(questioned)):
            return Evidence(0.0, reason, None, own)
        left_out = self.left_out(questioned)
        if self.verifier is None or left_out is None:
            ratio = finite(intrinsic_ratio(self.side, [own.normalised]))
            return Evidence(ratio, _NO_REFERENCE, builtin_trials("intrinsic"), own)
        try:
            return self._against_reference(self.verifier, own, left_out)
        except (FloatingPointError, np.linalg.LinAlgError):
            if self.verifier.file is None:
                raise
            raise InputError(
                f"{self.verifier.file} is damaged: its figures give no finite ratio.",
                Phrase("Make a new model with {}.", Analysis("train")),
            ) from None

    def _against_reference(self, verifier: Verifier, own: OwnWords, left_out: Flags) -> Evidence:
        side = Sides(verifier.reference, [[own.normalised]])
        calibration = verifier.calibration(self.words, len(own.normalised))
        calibrated = finite(float(calibration.log10_lrs(verifier.design(self.known, side, left_out))[0, 0]))
        mismatch = Mismatch.of(self.known, side, left_out, calibration.tolerance)
        ratio = finite(mismatch.shrink(calibrated))
        return Evidence(ratio, _reason(mismatch, calibrated), calibration.trials, own, mismatch)

    def why_not(self, own: OwnWords, words: int) -> Advice | None:
        """Say why a questioned text of so many words can give no evidence, if so."""
        if words >= MIN_WORDS > len(own.normalised):
            return Advice(
                "Nearly all of it is shared with the known texts, or repeats itself, and a copy shows no "
                "style."
            )
        if min(len(own.normalised), self.words) < MIN_WORDS:
            side = "The questioned text is" if len(own.normalised) < MIN_WORDS else "The known texts are"
            return Advice(
                f"{side} too short: under {MIN_WORDS} words show no style.",
                Phrase("Find more text, or join several messages by one hand with {}.", Option("pool", True)),
            )
        if not same_language(self._joined, own.normalised):
            return Advice(
                "The questioned text seems to be in another language than the known texts.",
                "Find known texts in its language.",
            )
        return None

    def weigh_passages(self, questioned: Text, passages: Sequence[NormalisedText]) -> Floats:
        """Return each passage's own log10 ratio, by the built-in weights, which allow for its length."""
        verifier, left_out = self.verifier, self.left_out(questioned)
        if verifier is None or left_out is None:
            return np.array([intrinsic_ratio(self.side, [passage]) for passage in passages])
        sides = Sides(verifier.reference, [[passage] for passage in passages])
        authors = verifier.reference.author_ids.max() + 1
        calibration = builtin_calibration(verifier.method, verifier.scorer, authors)
        return np.asarray(calibration.log10_lrs(verifier.design(self.known, sides, left_out))[0])


def _reason(mismatch: Mismatch, calibrated: float) -> Advice | None:
    if mismatch.wrong_reference > (_SERIOUS if calibrated > 0 else 0.5):
        reason = _WRONG_REFERENCE
    elif mismatch.changed_genre > (_SERIOUS if calibrated < 0 else 0.5):
        reason = _CHANGED_GENRE
    else:
        return None
    if mismatch.shrink(calibrated) * np.sign(calibrated) < (1 - _SERIOUS) * abs(calibrated):
        return Advice(Phrase("{} The ratio has been weakened for that.", reason.cause), reason.remedy)
    return reason


def problem_ratios(problems: Sequence[Problem], verifier: Verifier | None, keep_typography: bool) -> Floats:
    """Return each problem's log10 likelihood ratio, weighed as if it were the only problem."""
    work = partial(_ratios, verifier, keep_typography)
    first = work(problems[:1])  # alone, since it fills the caches that the others share
    batches = [problems[i : i + _PROBLEMS_A_BATCH] for i in range(1, len(problems), _PROBLEMS_A_BATCH)]
    return np.concatenate([first, *parallel_map(work, batches, "Answering")])


def known_texts(problem: Problem, keep_typography: bool) -> list[Text]:
    return [Text.of(text, problem.name, keep_typography) for text in problem.known]


def _ratios(verifier: Verifier | None, keep_typography: bool, problems: Sequence[Problem]) -> list[float]:
    return [
        Suspect(known_texts(problem, keep_typography), verifier)
        .weigh(Text.of(problem.questioned, problem.name, keep_typography))
        .log10_lr
        for problem in problems
    ]

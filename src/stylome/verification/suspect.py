"""The one path from a known side and a questioned text to a likelihood ratio, with every guard on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from stylome.arrays import Flags, Floats
from stylome.corpus.texts import OwnWords, Text, shingle_set, without_repeats
from stylome.runtime.executor import parallel_map
from stylome.runtime.loading import lazy
from stylome.style.reference import Samples
from stylome.style.trials import MIN_WORDS
from stylome.text.languages import same_language
from stylome.text.normalised import NormalisedText
from stylome.verification.calibration import Trials, builtin_calibration, builtin_trials
from stylome.verification.guards.mismatch import Doubts
from stylome.verification.problem import Problem
from stylome.verification.unaided import unaided_ratio
from stylome.verification.verifier import FEWEST_WORKS, Verifier

_SERIOUS = 0.1

_NO_REFERENCE = (
    "Without a reference there is no telling how rare the likenesses are. Add texts by ten or more other "
    "people, in the same language and genre and from the same time, with --reference."
)
_WRONG_REFERENCE = (
    "Both the known and the questioned texts are unlike the reference, and beside it any two such texts "
    "would look alike. Use a reference of the same genre, period and language."
)
_CHANGED_GENRE = (
    "The questioned text seems to be of another kind than the known texts or the reference, and a change of "
    "genre changes anyone's style. Add texts of the questioned text's kind."
)
_WEAKENED = " The ratio has been weakened for that."


@dataclass(frozen=True)
class Weight:
    log10_lr: float
    reason: str | None
    """Why the ratio is 0, or weaker than the likeness alone would make it."""
    trials: Trials | None
    own: OwnWords
    doubts: Doubts | None = None


class Suspect:
    """The known texts, prepared once for any number of questioned ones."""

    def __init__(self, known: Sequence[Text], verifier: Verifier | None) -> None:
        self.texts, self.verifier = known, verifier
        ordered = sorted(known, key=lambda text: text.normalised.wording())  # file order plays no part
        self.side = [text.normalised for text in without_repeats(ordered)]
        self.words = sum(map(len, self.side))
        self._shingles = shingle_set(known)

    @lazy
    def _joined(self) -> NormalisedText:
        return NormalisedText.joined(self.side)

    @lazy
    def samples(self) -> Samples:
        assert self.verifier is not None
        return Samples(self.verifier.panel, [self.side])

    def left_out(self, questioned: Text) -> Flags | None:
        """The case's own texts in a model's panel, with their hands. None if no cohort remains."""
        if self.verifier is None:
            return None
        panel = self.verifier.panel
        copies = panel.copies.copies_of(questioned.sample, *(text.sample for text in self.texts))
        for left_out in (panel.with_hands(copies), copies):
            if len(np.unique(panel.hands[~left_out])) >= FEWEST_WORKS:
                return left_out
        return None

    def own_words(self, questioned: Text) -> OwnWords:
        return OwnWords.of(questioned, self._shingles)

    def weigh(self, questioned: Text) -> Weight:
        own = self.own_words(questioned)
        if reason := self.why_not(own, len(questioned)):
            return Weight(0.0, reason, None, own)
        left_out = self.left_out(questioned)
        if self.verifier is None or left_out is None:
            return Weight(
                unaided_ratio(self.side, [own.normalised]), _NO_REFERENCE, builtin_trials("unaided"), own
            )
        asked = Samples(self.verifier.panel, [[own.normalised]])
        calibration = self.verifier.calibration(self.words, len(own.normalised))
        calibrated = float(calibration.log10_lrs(self.verifier.design(self.samples, asked, left_out))[0, 0])
        doubts = Doubts.of(self.samples, asked, left_out, calibration.tolerance)
        reason = _reason(doubts, calibrated)
        return Weight(doubts.weakened(calibrated), reason, calibration.trials, own, doubts)

    def why_not(self, own: OwnWords, words: int) -> str | None:
        """Why a questioned text of so many words can give no evidence, if so."""
        if words >= MIN_WORDS > len(own.normalised):
            return (
                "Nearly all of it is shared with the known texts, or repeats itself, and a copy shows no "
                "style."
            )
        if min(len(own.normalised), self.words) < MIN_WORDS:
            side = "The questioned text is" if len(own.normalised) < MIN_WORDS else "The known texts are"
            return (
                f"{side} too short: under {MIN_WORDS} words show no style. Find more text, or "
                "--pool several messages by one hand."
            )
        if not same_language(self._joined, own.normalised):
            return (
                "The questioned text seems to be in another language than the known texts. Find known texts "
                "in its language."
            )
        return None

    def weigh_passages(self, questioned: Text, passages: Sequence[NormalisedText]) -> Floats:
        """Each passage's own log10 ratio, by the built-in weights, which allow for its length."""
        left_out = self.left_out(questioned)
        if self.verifier is None or left_out is None:
            return np.array([unaided_ratio(self.side, [passage]) for passage in passages])
        asked = Samples(self.verifier.panel, [[passage] for passage in passages])
        calibration = builtin_calibration(self.verifier.method, self.verifier.panel.hands.max() + 1)
        return np.asarray(calibration.log10_lrs(self.verifier.design(self.samples, asked, left_out))[0])


def _reason(doubts: Doubts, calibrated: float) -> str | None:
    if doubts.wrong_reference > (_SERIOUS if calibrated > 0 else 0.5):
        reason = _WRONG_REFERENCE
    elif doubts.changed_genre > (_SERIOUS if calibrated < 0 else 0.5):
        reason = _CHANGED_GENRE
    else:
        return None
    kept = doubts.weakened(calibrated) * np.sign(calibrated)
    return reason + _WEAKENED if kept < (1 - _SERIOUS) * abs(calibrated) else reason


_PROBLEMS_A_BATCH = 10


def problem_ratios(problems: Sequence[Problem], verifier: Verifier | None, keep_typography: bool) -> Floats:
    """Each problem's log10 likelihood ratio."""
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

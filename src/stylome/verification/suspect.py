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
from stylome.runtime.executor import parallel_map, threaded_map
from stylome.runtime.loading import lazy
from stylome.scoring.verdicts import finite
from stylome.style.comparison import Comparison
from stylome.style.sides import Sides
from stylome.style.trials import MIN_WORDS
from stylome.text.languages import same_language
from stylome.text.normalised import NormalisedText
from stylome.verification.calibration import Trials, builtin_calibration, builtin_trials
from stylome.verification.guards.conditions import Conditions, advice_on
from stylome.verification.intervals import GROUPS, authors_left_out, interval, without_group
from stylome.verification.intrinsic import BOUND, intrinsic_ratio
from stylome.verification.problem import Problem
from stylome.verification.verifier import FEWEST_WORKS, Verifier

_NOTICEABLE = 0.3  # a ratio that the guard halves gets a reason
_PROBLEMS_A_BATCH = 10
_NO_REFERENCE = Advice(
    "Without a reference there is no telling how rare the likenesses are.",
    Phrase(
        "Add texts by ten or more other people, in the same language and genre and from the same time, "
        "with {}.",
        Option("reference"),
    ),
)


@dataclass(frozen=True)
class Evidence:
    log10_lr: float
    reason: Advice | None
    """Why the ratio is 1, or weaker than the likeness alone would make it."""
    trials: Trials | None
    own: OwnWords
    bound: float = 0.0
    """No text could have given this case a log10 ratio beyond it."""
    conditions: Conditions | None = None


class Suspect:
    """The known texts, prepared once for any number of questioned ones."""

    def __init__(self, known: Sequence[Text], verifier: Verifier | None) -> None:
        self.texts, self.verifier = known, verifier
        ordered = in_file_order(known)
        documents = own_texts(ordered)
        self.text = NormalisedText.joined(documents)
        """The suspect's own words, as one text."""
        apart = verifier and verifier.scorer.compares_documents and min(map(len, documents)) >= MIN_WORDS
        self.side = documents if apart else [self.text]
        self._sources = Sources(ordered)

    @lazy
    def known(self) -> Sides:
        assert self.verifier is not None
        return Sides(self.verifier.reference, [self.side])

    @lazy
    def _known_replicates(self) -> list[Sides]:
        sides = [[without_group(text, group) for text in self.side] for group in range(GROUPS)]
        return [Sides(self.known.reference, [side]) for side in sides]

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
            return Evidence(ratio, _NO_REFERENCE, builtin_trials("intrinsic"), own, BOUND)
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
        sides = Comparison(self.known, Sides(verifier.reference, [[own.normalised]]), left_out)
        calibration = verifier.calibration(len(self.text), len(own.normalised))
        plain = finite(float(calibration.log10_lrs(verifier.design(sides))[0, 0]))
        conditions = Conditions.of(sides.features())
        ratio, reason, trials = finite(conditions.shrink(plain)), None, calibration.trials
        if abs(plain - ratio) > _NOTICEABLE:
            condition = conditions.likeliest(plain)
            reason = advice_on(condition)
            trials = trials if condition == "plain" else builtin_trials(verifier.method, condition)
        return Evidence(ratio, reason, trials, own, calibration.bound, conditions)

    def interval(self, questioned: Text, evidence: Evidence) -> tuple[float, float]:
        """Return a 90% interval on the log10 ratio that `weigh` gave."""
        if evidence.trials is None:
            return 0.0, 0.0
        replicate = partial(self._replicate, evidence.own.normalised, self.left_out(questioned))
        return interval(evidence.log10_lr, threaded_map(replicate, range(GROUPS)), evidence.bound)

    def _replicate(self, text: NormalisedText, left_out: Flags | None, group: int) -> float:
        verifier, questioned = self.verifier, [without_group(text, group)]
        if verifier is None or left_out is None:
            return intrinsic_ratio([without_group(self.text, group)], questioned)
        left_out = authors_left_out(verifier.reference.author_ids, left_out, group)
        sides = Comparison(self._known_replicates[group], Sides(verifier.reference, [questioned]), left_out)
        plain = verifier.calibration(len(self.text), len(text)).log10_lrs(verifier.design(sides), group)
        return Conditions.of(sides.features()).shrink(float(plain[0, 0]))

    def why_not(self, own: OwnWords, words: int) -> Advice | None:
        """Say why a questioned text of so many words can give no evidence, if so."""
        if words >= MIN_WORDS > len(own.normalised):
            return Advice(
                "Nearly all of it is shared with the known texts, or repeats itself, and a copy shows no "
                "style."
            )
        if min(len(own.normalised), len(self.text)) < MIN_WORDS:
            side = "The questioned text is" if len(own.normalised) < MIN_WORDS else "The known texts are"
            return Advice(
                f"{side} too short: under {MIN_WORDS} words show no style.",
                Phrase("Find more text, or join several messages by one hand with {}.", Option("pool", True)),
            )
        if not same_language(self.text, own.normalised):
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
        return np.asarray(calibration.log10_lrs(verifier.design(Comparison(self.known, sides, left_out)))[0])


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

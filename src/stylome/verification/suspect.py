"""The one path from a known side and a questioned text to a likelihood ratio, with every guard on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from stylome.advice import Advice, Option, Phrase
from stylome.arrays import Flags, Floats
from stylome.corpus.texts import Text, in_file_order
from stylome.reuse.passages import OwnWords, Sources, own_texts
from stylome.runtime.executor import parallel_map
from stylome.runtime.loading import lazy
from stylome.style.populations import EncodedSides
from stylome.style.trials import MIN_WORDS
from stylome.text.languages import is_english, same_language
from stylome.text.normalised import NormalisedText
from stylome.verification.bases.contract import Basis, Evidence
from stylome.verification.bases.intrinsic import Intrinsic
from stylome.verification.bases.population import AgainstPopulation
from stylome.verification.bases.reference import AgainstReference, KnownSides
from stylome.verification.guards.transcripts import both_are_stripped, one_is_stripped
from stylome.verification.problem import Problem
from stylome.verification.verifier import FEWEST_WORKS, Verifier

_PROBLEMS_A_BATCH = 10


@dataclass(frozen=True)
class Weighed:
    own: OwnWords
    evidence: Evidence
    basis: Basis | None = None
    """What gave the evidence. None if the text could not be weighed."""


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
    def _known(self) -> KnownSides:
        assert self.verifier is not None
        return KnownSides(self.verifier, self.side)

    @lazy
    def _encoded(self) -> EncodedSides | None:
        return EncodedSides([[self.text]]) if is_english([self.text]) else None

    def against_reference(self, questioned: Text, own: OwnWords) -> AgainstReference | None:
        left_out = self._left_out(questioned)
        return None if left_out is None else AgainstReference(self._known, own.normalised, left_out)

    def _left_out(self, questioned: Text) -> Flags | None:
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

    def weigh(self, questioned: Text) -> Weighed:
        own = self.own_words(questioned)
        if reason := self.why_not(own, len(questioned)):
            return Weighed(own, Evidence(0.0, reason))
        found, sides = self._by_best_basis(questioned, own), (self.text, own.normalised)
        if found.evidence.log10_lr < 0 and one_is_stripped(*sides):
            return replace(found, evidence=found.evidence.without_verdict("two editions"))
        if isinstance(found.basis, AgainstPopulation) and both_are_stripped(*sides):
            return replace(found, evidence=found.evidence.without_verdict("edition"))
        return found

    def _by_best_basis(self, questioned: Text, own: OwnWords) -> Weighed:
        """Weigh against the reference or, where that can give no verdict, against a population that fits."""
        reference = self.against_reference(questioned, own)
        given = Weighed(own, reference.evidence(), reference) if reference else None
        if given and not given.evidence.out_of_reach:
            return given
        if self._encoded is None:
            intrinsic = Intrinsic(self.text, own.normalised)
            return given or Weighed(own, intrinsic.evidence(), intrinsic)
        population = AgainstPopulation(self._encoded, own.normalised)
        built_in = Weighed(own, population.evidence(), population)
        # A thin reference is nearer to the case than any population, so it is never overruled.
        if given and not (population.fits and given.evidence.log10_lr * built_in.evidence.log10_lr > 0):
            return given
        return built_in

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
        .evidence.log10_lr
        for problem in problems
    ]

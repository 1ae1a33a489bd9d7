"""A whole case: questioned texts against one suspect, each with its verdict and its evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from stylome.advice import Advice, some
from stylome.arrays import stretches
from stylome.corpus.document import Document
from stylome.corpus.texts import Text
from stylome.reuse.copies import CopyFinder
from stylome.runtime.context import tracked, warn
from stylome.scoring.verdicts import posterior, strength_of, verdict_of
from stylome.style.markers import Marker, markers_between, markers_intrinsic, token_counts, usual_rates
from stylome.style.trials import MIN_WORDS
from stylome.verification.calibration import Trials
from stylome.verification.guards.copies import copies_in, without_copies, without_suspect
from stylome.verification.suspect import Evidence, Suspect
from stylome.verification.verifier import USABLE, Verifier, is_usable

_PASSAGE_WORDS, _MOST_PASSAGES = 150, 120


@dataclass(frozen=True)
class ScoredPassage:
    start: int
    end: int
    log10_lr: float


@dataclass(frozen=True)
class Finding:
    """The answer for one questioned text. Offsets count words."""

    document: Document
    words: int
    log10_lr: float
    reason: Advice | None
    probability: float | None
    trials: Trials | None
    markers: Sequence[Marker]
    passages: Sequence[ScoredPassage]
    shared: Sequence[tuple[int, int]]
    intrinsic: bool
    """Whether there was no reference to weigh it against."""

    @property
    def verdict(self) -> str:
        return verdict_of(self.log10_lr)

    @property
    def strength(self) -> str:
        return strength_of(self.log10_lr)


@dataclass(frozen=True)
class Verification:
    results: Sequence[Finding]
    known: Sequence[Document]
    method: str
    prior: float | None


def verify_texts(
    questioned: Sequence[Text], suspect_for: Callable[[Text], Suspect], prior: float | None
) -> list[Finding]:
    findings = [
        _finding(text, suspect_for(text), prior) for text in tracked(questioned, "Verifying", len(questioned))
    ]
    if sharing := [finding.document.name for finding in findings if finding.shared]:
        warn(
            f"Passages shared with the known texts were left out of {some(sharing)}, since copying is not "
            "style."
        )
    return findings


def suspects_against(
    known: Sequence[Text], reference: Sequence[Text], method: str, seed: int
) -> Callable[[Text], Suspect]:
    """For each questioned text, the suspect set against the reference less the case's own texts."""
    others = without_copies(without_suspect(known, reference))
    finder = CopyFinder(others)

    @lru_cache(maxsize=2)
    def suspect_without(works: frozenset[str]) -> Suspect:
        remaining = [text for text in others if text.document.work not in works]
        if is_usable(remaining):
            return Suspect(known, Verifier.of(method, remaining, seed))
        if reference:
            warn(f"The reference was not used: it needs {USABLE} by other people.")
        return Suspect(known, None)

    def suspect_for(questioned: Text) -> Suspect:
        if own := copies_in(others, finder, [questioned]):
            warn(
                f"The reference holds a copy of {questioned.document.name}, which was left out of it: "
                f"{some([d.name for d in own])}."
            )
        return suspect_without(frozenset(document.work for document in own))

    return suspect_for


def _finding(text: Text, suspect: Suspect, prior: float | None) -> Finding:
    evidence = suspect.weigh(text)
    weighed = evidence.trials is not None
    return Finding(
        text.document,
        len(text),
        evidence.log10_lr,
        evidence.reason,
        None if prior is None else posterior(evidence.log10_lr, prior),
        evidence.trials,
        _markers(suspect, evidence) if weighed else (),
        _passages(text, suspect, evidence) if weighed else (),
        stretches(evidence.own.shared),
        suspect.left_out(text) is None,
    )


def _markers(suspect: Suspect, evidence: Evidence) -> list[Marker]:
    if suspect.verifier is None:
        return markers_intrinsic(suspect.side, evidence.own.normalised)
    space = suspect.verifier.reference.space
    asked, known = token_counts(space.function_words, [[evidence.own.normalised], suspect.side])
    return markers_between(space.function_words, usual_rates(space), asked, known, None)


def _passages(text: Text, suspect: Suspect, evidence: Evidence) -> list[ScoredPassage]:
    spans = list(pairwise(text.normalised.passage_edges(max(_PASSAGE_WORDS, len(text) // _MOST_PASSAGES))))
    own = {
        (start, end): text.normalised[start:end].without(evidence.own.shared[start:end])
        for start, end in spans
    }
    telling = {span: passage for span, passage in own.items() if len(passage) >= MIN_WORDS}
    scores = dict(
        zip(telling, suspect.weigh_passages(text, list(telling.values())) if telling else (), strict=True)
    )
    if evidence.mismatch:  # what is doubted of the whole is doubted of its parts
        scores = {span: evidence.mismatch.shrink(score) for span, score in scores.items()}
    return [ScoredPassage(*span, float(scores.get(span, 0))) for span in spans]

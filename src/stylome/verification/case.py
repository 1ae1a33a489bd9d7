"""A whole case: questioned texts against one suspect, each with its verdict and its evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from stylome.advice import Advice, Option, Phrase, some
from stylome.corpus.document import Document
from stylome.corpus.texts import Text
from stylome.reuse.copies import CopyFinder
from stylome.reuse.passages import SetAside
from stylome.reuse.shingles import RUN
from stylome.runtime.context import tracked, warn
from stylome.scoring.verdicts import posterior, strength_of, verdict_of
from stylome.style.markers import Marker, markers_between, markers_intrinsic, token_counts, usual_rates
from stylome.style.trials import MIN_WORDS
from stylome.verification.calibration import Trials
from stylome.verification.guards.copies import copies_in, without_copies, without_suspect
from stylome.verification.suspect import Evidence, Suspect
from stylome.verification.verifier import USABLE, Verifier

_PASSAGE_WORDS, _MOST_PASSAGES = 150, 120
_PUBLIC = "writers of public corpora, who may be unlike the suspect"
_RIVALS = {
    "subject": ", or colleagues who write on the same subject",
    "edition": ", or others in the same edition",
    "foreign": ", or others of the suspect's own kind",
}
_FEW_AUTHORS = Advice(
    "A reference of so few people cannot show what strangers have in common.",
    Phrase("Add texts by ten or more other people like the suspect to {}.", Option("reference")),
)


@dataclass(frozen=True)
class ScoredPassage:
    start: int
    end: int
    log10_lr: float


@dataclass(frozen=True)
class Finding:
    """The answer for one questioned text. Offsets count its words from 0."""

    document: Document
    words: int
    log10_lr: float
    interval: tuple[float, float]
    """The two ends of a 90% interval on `log10_lr`."""
    population: str
    """Whom "another writer" stands for."""
    reason: Advice | None
    """Why the evidence was limited, if it was, and what would help."""
    probability: float | None
    """The probability of the same author, if a prior was given."""
    trials: Trials | None
    """The trials that are most like this case. None if the text could not be weighed."""
    markers: Sequence[Marker]
    passages: Sequence[ScoredPassage]
    set_aside: Sequence[SetAside]
    """The words that did not count, since they are not the writer's own composition."""
    intrinsic: bool
    """Whether there was no reference to weigh it against."""
    out_of_reach: bool
    """Whether the reference is too small for a verdict, whatever the texts say."""

    @property
    def shared(self) -> list[tuple[int, int]]:
        """The passages that stand in the known texts too, from word to word."""
        return [(start, end) for start, end, kind in self.set_aside if kind == "shared"]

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
    known_set_aside: int
    """How many words of the known texts did not count."""


def verify_texts(
    questioned: Sequence[Text], suspect_for: Callable[[Text], Suspect], method: str, prior: float | None
) -> Verification:
    findings = []
    for text in tracked(questioned, "Verifying", len(questioned)):
        suspect = suspect_for(text)
        findings.append(_finding(text, suspect, prior))
    if sharing := [f.document.name for f in findings if any(end - start >= RUN for start, end in f.shared)]:
        warn(
            f"Passages shared with the known texts were left out of {some(sharing)}, since copying is not "
            "style."
        )
    set_aside = sum(map(len, suspect.texts)) - len(suspect.text)
    return Verification(findings, [text.document for text in suspect.texts], method, prior, set_aside)


def suspects_against(
    known: Sequence[Text], reference: Sequence[Text], method: str, seed: int
) -> Callable[[Text], Suspect]:
    """Return a function from a questioned text to the suspect, with a reference free of both."""
    others = without_copies(without_suspect(known, reference))
    finder = CopyFinder(others)

    @lru_cache(maxsize=2)
    def suspect_without(works: frozenset[str]) -> Suspect:
        remaining = [text for text in others if text.document.work not in works]
        verifier = Verifier.of(method, remaining, seed)
        if reference and verifier is None:
            warn(f"The reference was not used: it needs {USABLE} by other people.")
        return Suspect(known, verifier)

    def suspect_for(questioned: Text) -> Suspect:
        if own := copies_in(others, finder, [questioned]):
            warn(
                f"The reference holds a copy of {questioned.document.name}, which was left out of it: "
                f"{some([text.document.name for text in own])}."
            )
        return suspect_without(frozenset(text.document.work for text in own))

    return suspect_for


def _finding(text: Text, suspect: Suspect, prior: float | None) -> Finding:
    evidence, intrinsic = suspect.weigh(text), suspect.left_out(text) is None
    weighed = evidence.trials is not None
    out_of_reach = weighed and verdict_of(evidence.bound) == "inconclusive"
    return Finding(
        text.document,
        len(text),
        evidence.log10_lr,
        suspect.interval(text, evidence),
        _PUBLIC if intrinsic else _population(suspect, evidence),
        _FEW_AUTHORS if out_of_reach and not intrinsic else evidence.reason,
        None if prior is None else posterior(evidence.log10_lr, prior),
        evidence.trials,
        _markers(suspect, evidence) if weighed else (),
        _passages(text, suspect, evidence) if weighed else (),
        evidence.own.set_aside,
        intrinsic,
        out_of_reach,
    )


def _population(suspect: Suspect, evidence: Evidence) -> str:
    assert suspect.verifier is not None
    source = "the reference" if suspect.verifier.works else "the model's training texts"
    rivals = _RIVALS.get(evidence.trials.condition, "") if evidence.trials else ""
    return f"writers like those of {source}{rivals}"


def _markers(suspect: Suspect, evidence: Evidence) -> list[Marker]:
    if suspect.verifier is None:
        return markers_intrinsic(suspect.side, evidence.own.normalised)
    space = suspect.verifier.reference.space
    asked, known = token_counts(space.function_words, [[evidence.own.normalised], suspect.side])
    return markers_between(space.function_words, usual_rates(space), asked, known, None)


def _passages(text: Text, suspect: Suspect, evidence: Evidence) -> list[ScoredPassage]:
    spans = list(pairwise(text.normalised.passage_edges(max(_PASSAGE_WORDS, len(text) // _MOST_PASSAGES))))
    own = {span: evidence.own.part(*span) for span in spans}
    telling = {span: passage for span, passage in own.items() if len(passage) >= MIN_WORDS}
    scores = dict(
        zip(telling, suspect.weigh_passages(text, list(telling.values())) if telling else (), strict=True)
    )
    if evidence.conditions:  # what is doubted of the whole is doubted of its parts
        scores = {span: evidence.conditions.shrink(score) for span, score in scores.items()}
    return [ScoredPassage(*span, float(scores.get(span, 0))) for span in spans]

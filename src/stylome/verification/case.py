"""A whole case: questioned texts against one suspect, each with its verdict and its evidence."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat

from stylome.advice import Advice, Option, Phrase, some
from stylome.corpus.document import Document
from stylome.corpus.texts import Text
from stylome.reuse.passages import SetAside, has_copy
from stylome.runtime.context import tracked, warn
from stylome.runtime.executor import threaded_map
from stylome.scoring.verdicts import posterior, strength_of, verdict_of
from stylome.style.markers import Marker
from stylome.style.trials import MIN_WORDS
from stylome.style.views.given import Embedder
from stylome.verification.bases.contract import Basis
from stylome.verification.bases.reference import AgainstReference
from stylome.verification.calibration import Trials
from stylome.verification.guards.copies import by_works_to_drop, without_copies, without_suspect
from stylome.verification.intervals import GROUPS, interval
from stylome.verification.suspect import Suspect, Weighed
from stylome.verification.verifier import USABLE, Verifier

_PASSAGE_WORDS, _MOST_PASSAGES = 150, 120
Suspects = Callable[[Sequence[Text]], Iterable[tuple[int, Suspect]]]
"""From the questioned texts to each one's index, in any order, with the suspect to weigh it against."""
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
    basis: str | None
    """What it was weighed against: "reference", a built-in "population", or neither, which is "intrinsic"."""
    out_of_reach: bool
    """Whether there is too little to set it against for a verdict, whatever the texts say."""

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
    questioned: Sequence[Text], suspects: Suspects, method: str, prior: float | None
) -> Verification:
    by_number = {}
    for number, suspect in tracked(suspects(questioned), "Verifying", len(questioned)):
        by_number[number] = _finding(questioned[number], suspect, prior)
    findings = [by_number[number] for number in range(len(questioned))]
    if sharing := [f.document.name for f in findings if has_copy(f.set_aside)]:
        warn(
            f"Passages shared with the known texts were left out of {some(sharing)}, since copying is not "
            "style."
        )
    set_aside = sum(map(len, suspect.texts)) - len(suspect.text)
    return Verification(findings, [text.document for text in suspect.texts], method, prior, set_aside)


def suspects_against(
    known: Sequence[Text], reference: Sequence[Text], method: str, seed: int, embedder: Embedder | None = None
) -> Suspects:
    """Return the suspects for some questioned texts, each with a reference that is free of both sides."""
    others = without_copies(without_suspect(known, reference))

    def suspects(questioned: Sequence[Text]) -> Iterator[tuple[int, Suspect]]:
        for works, numbers in by_works_to_drop(questioned, others).items():
            remaining = [text for text in others if text.document.work not in works]
            verifier = Verifier.of(method, remaining, seed, embedder=embedder)
            if reference and verifier is None:
                warn(f"The reference was not used: it needs {USABLE} by other people.")
            yield from zip(numbers, repeat(Suspect(known, verifier)))

    return suspects


def _finding(text: Text, suspect: Suspect, prior: float | None) -> Finding:
    weighed = suspect.weigh(text)
    evidence, basis = weighed.evidence, weighed.basis
    thin = evidence.out_of_reach and isinstance(basis, AgainstReference)
    replicates = threaded_map(basis.replicate, range(GROUPS)) if basis else [0.0]
    return Finding(
        text.document,
        len(text),
        evidence.log10_lr,
        interval(evidence.log10_lr, replicates, evidence.bound),
        evidence.population,
        _FEW_AUTHORS if thin else evidence.reason,
        None if prior is None else posterior(evidence.log10_lr, prior),
        evidence.trials,
        basis.markers() if basis else (),
        _passages(text, weighed, basis) if basis else (),
        weighed.own.set_aside,
        basis.name if basis else None,
        evidence.out_of_reach,
    )


def _passages(text: Text, weighed: Weighed, basis: Basis) -> list[ScoredPassage]:
    spans = list(pairwise(text.normalised.passage_edges(max(_PASSAGE_WORDS, len(text) // _MOST_PASSAGES))))
    own = {span: weighed.own.part(*span) for span in spans}
    telling = {span: passage for span, passage in own.items() if len(passage) >= MIN_WORDS}
    scores = dict(zip(telling, basis.passage_ratios(list(telling.values())) if telling else (), strict=True))
    if conditions := weighed.evidence.conditions:  # what is doubted of the whole is doubted of its parts
        scores = {span: conditions.shrink(score) for span, score in scores.items()}
    return [ScoredPassage(*span, float(scores.get(span, 0))) for span in spans]

"""A whole case: questioned texts against one suspect, each with its verdict and its evidence."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise

import numpy as np

from stylome.corpus.document import Document
from stylome.corpus.phrases import some
from stylome.corpus.texts import Text
from stylome.runtime.context import tracked, warn
from stylome.scoring.verdicts import posterior, strength_of, verdict_of
from stylome.text.overlap import CopyIndex, stretches
from stylome.verification.calibrating import Trials
from stylome.verification.markers import Marker, markers_between, markers_unaided, token_counts, usual_rates
from stylome.verification.verifier import FEWEST_WORDS, FEWEST_WORKS, Verifier, is_usable
from stylome.verification.weighing import FEWEST_TELLING_WORDS, Suspect, Weight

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
    reason: str | None
    probability: float | None
    trials: Trials | None
    markers: Sequence[Marker]
    passages: Sequence[ScoredPassage]
    shared: Sequence[tuple[int, int]]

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
    others = _without_suspect(known, reference)
    copies = CopyIndex.of([text.shingles for text in others]) if others else None

    @lru_cache(maxsize=2)
    def suspect_without(works: frozenset[str]) -> Suspect:
        remaining = [text for text in others if text.document.work not in works]
        if is_usable(remaining):
            return Suspect(known, Verifier.of(method, remaining, seed))
        if reference:
            warn(
                f"The reference was not used: it needs at least {FEWEST_WORKS} works and {FEWEST_WORDS:,} "
                "words by other people."
            )
        return Suspect(known, None)

    def suspect_for(questioned: Text) -> Suspect:
        own = (
            [others[i].document for i in np.flatnonzero(copies.copies_of(questioned.shingles))]
            if copies
            else []
        )
        if own:
            warn(
                f"The reference holds a copy of {questioned.document.name}, which was left out of it: "
                f"{some([d.name for d in own])}."
            )
        return suspect_without(frozenset(document.work for document in own))

    return suspect_for


def _without_suspect(known: Sequence[Text], reference: Sequence[Text]) -> list[Text]:
    """The suspect's are the texts under their name, copies of known texts, and those copies' authors'."""
    if not reference:
        return []
    copied = CopyIndex.of([text.shingles for text in reference]).copies_of(*(text.shingles for text in known))
    copies = [reference[i].document for i in np.flatnonzero(copied).tolist()]
    names = {
        document.author.casefold()
        for document in [*copies, *(text.document for text in known)]
        if document.author
    }
    works = {document.work for document in copies}
    own = [
        (text.document.author or "").casefold() in names or text.document.work in works for text in reference
    ]
    if any(own):
        left = some([text.document.name for text, flagged in zip(reference, own, strict=True) if flagged])
        warn(f"The reference holds the suspect's own texts, which were left out of it: {left}.")
    return [text for text, flagged in zip(reference, own, strict=True) if not flagged]


def _finding(text: Text, suspect: Suspect, prior: float | None) -> Finding:
    weight = suspect.weigh(text)
    weighed = weight.trials is not None
    return Finding(
        text.document,
        len(text),
        weight.log10_lr,
        weight.reason,
        None if prior is None else posterior(weight.log10_lr, prior),
        weight.trials,
        _markers(suspect, weight) if weighed else (),
        _passages(text, suspect, weight) if weighed else (),
        stretches(weight.own.shared),
    )


def _markers(suspect: Suspect, weight: Weight) -> list[Marker]:
    if suspect.verifier is None:
        return markers_unaided(suspect.side, weight.own.prose)
    space = suspect.verifier.panel.space
    counts = partial(token_counts, space.widespread)
    return markers_between(
        space.widespread, usual_rates(space), counts([weight.own.prose]), counts(suspect.side), None
    )


def _passages(text: Text, suspect: Suspect, weight: Weight) -> list[ScoredPassage]:
    spans = list(pairwise(text.prose.passage_edges(max(_PASSAGE_WORDS, len(text) // _MOST_PASSAGES))))
    own = {(start, end): text.prose[start:end].without(weight.own.shared[start:end]) for start, end in spans}
    telling = {span: prose for span, prose in own.items() if len(prose) >= FEWEST_TELLING_WORDS}
    scores = dict(
        zip(telling, suspect.weigh_passages(text, list(telling.values())) if telling else (), strict=True)
    )
    return [ScoredPassage(*span, float(scores.get(span, 0))) for span in spans]

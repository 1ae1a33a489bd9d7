"""Show a verification."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, Any

from stylome.advice import counted, worded
from stylome.report.evidence import OriginalText, in_context, marker_data, marker_tables
from stylome.report.next_steps import CHECK, next_steps
from stylome.report.page import (
    Block,
    Cell,
    Deferred,
    Page,
    Paragraph,
    Passage,
    Picture,
    Section,
    ShadedText,
    Table,
)
from stylome.report.senders import sender_tables
from stylome.report.set_aside import set_aside_blocks, set_aside_data
from stylome.report.trials import trials_blocks, wrong_verdicts
from stylome.report.wording import chance, details_note, pointing_to, times
from stylome.scoring.verdicts import SCALE
from stylome.verification.bases import intrinsic, population
from stylome.verification.calibration import Trials
from stylome.verification.case import Finding, Verification
from stylome.verification.scorers import scorer_named

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MOST_DETAILED = 25
_STRENGTHS = f"Strengths are named by {SCALE}. A verdict needs a ratio of 10 either way."
_CAVEAT = (
    "“Times as likely” is a likelihood ratio. It compares the style, and is not the chance that the person "
    "wrote the text. “Someone else” means {}. It does not allow for disguise, imitation or editing."
)
_MORE_TEXT = (
    "Inconclusive does not clear the person, and does not accuse them. More known writing of the same kind, "
    "a longer questioned text, and texts by more people like the suspect could give a verdict."
)
_OTHER = "someone else"


def data(value: Verification) -> dict[str, Any]:
    return {"results": [_data(finding) for finding in value.results]}


def _data(finding: Finding) -> dict[str, Any]:
    return {
        "document": finding.document.name,
        "verdict": finding.verdict,
        "log10_lr": finding.log10_lr,
        "interval": list(finding.interval),
        "population": finding.population,
        "strength": finding.strength,
        "reason": _reason(finding),
        "probability": finding.probability,
        "words": finding.words,
        "trials": finding.trials.summary() if finding.trials else None,
        "features": marker_data(finding.markers, ("questioned", "known", "reference")),
        "passages": [vars(passage) for passage in finding.passages],
        "shared_passages": [{"start": start, "end": end} for start, end in finding.shared],
        "set_aside": set_aside_data(finding.set_aside),
    }


def _reason(finding: Finding) -> str | None:
    return finding.reason and worded(finding.reason)


def table(value: Verification) -> Table:
    fields = ["verdict", "log10_lr", "strength", "words", "probability"]
    rows = [
        [f.document.name, *(getattr(f, field) for field in fields), _reason(f), *f.interval, f.population]
        for f in value.results
    ]
    return Table(
        "Verdicts", ["document", *fields, "reason", "interval_low", "interval_high", "population"], rows
    )


def page(value: Verification) -> Page:
    findings, scorer = value.results, scorer_named(value.method)
    alone, decided = len(findings) == 1, any(f.verdict != "inconclusive" for f in findings)
    tried = {_key(f.trials): f.trials for f in findings if f.trials}
    bases = dict.fromkeys(finding.basis for finding in findings if finding.basis)
    descriptions = {
        "reference": scorer.description,
        "population": population.DESCRIPTION,
        "intrinsic": intrinsic.DESCRIPTION,
    }
    picture = Picture("This case among trials with a known answer", partial(_draw, value))
    return Page(
        title="Did this person write it?",
        answer=_answer(value),
        caveat=_CAVEAT.format(max((finding.population for finding in findings), key=len)),
        next_steps=next_steps(
            [(f.document.name, f.reason) for f in findings], CHECK if decided else _MORE_TEXT
        ),
        summary=[*([] if alone else _overview(value)), *wrong_verdicts(list(tried.values()))],
        pictures=[picture] if tried else [],
        evidence=_evidence(value, findings[0], in_terminal=True) if alone else _details(value),
        trust=trials_blocks(list(tried.values())),
        method=" ".join([*map(descriptions.__getitem__, bases), _STRENGTHS]),
        sources=scorer.sources if "reference" in bases else (),
    )


def _key(trials: Trials) -> bytes:
    return trials.log10_lrs.tobytes()


def _answer(value: Verification) -> str:
    weighed = [finding for finding in value.results if finding.trials]
    if weighed and all(finding.out_of_reach for finding in weighed):
        thin = weighed[0].basis == "reference"
        lack = "with so few people in the reference" if thin else "without a reference"
        return (
            f"Inconclusive: no verdict is possible {lack}, whatever the texts say, so add texts by ten or "
            "more other people like the suspect."
        )
    return _sentence(value, value.results[0]) if len(value.results) == 1 else _tally(value)


def _suspect(value: Verification) -> str:
    authors = {document.author for document in value.known}
    return (authors.pop() if len(authors) == 1 else None) or "the author of the known texts"


def _side(value: Verification, log10_lr: float) -> str:
    return _suspect(value) if log10_lr > 0 else _OTHER


def _range(value: Verification, finding: Finding) -> str:
    low, high = finding.interval
    if low * high > 0:
        least, most = sorted([low, high], key=abs)
        return f"{times(least)} to {times(most)} for {_side(value, low)}"
    return f"{times(low)} for {_OTHER} to {times(high)} for {_suspect(value)}"


def _sentence(value: Verification, finding: Finding) -> str:
    name, suspect, ratio = finding.document.name, _suspect(value), finding.log10_lr
    if finding.strength == "no":
        found = f"Inconclusive: the style of {name} points neither to {suspect} nor to {_OTHER}."
        return f"{found} It is about as likely either way." if finding.trials else found
    likelier, other = (suspect, _OTHER) if ratio > 0 else (_OTHER, suspect)
    whom = suspect if ratio > 0 else f"someone other than {suspect}"
    odds = f"the style of {name} is {times(ratio)} times as likely if {likelier} wrote it as if {other} did"
    if finding.verdict == "inconclusive":
        return f"Inconclusive: the style leans only weakly to {whom}. A verdict needs 10 times, and {odds}."
    return f"The style points to {whom}. The support is {finding.strength}: {odds}."


def _tally(value: Verification) -> str:
    verdicts, suspect = Counter(finding.verdict for finding in value.results), _suspect(value)
    whom = {"same": suspect, "different": f"someone other than {suspect}"}
    found = {name: verdicts[verdict] for verdict, name in whom.items() if verdicts[verdict]}
    return pointing_to(found, len(value.results))


def _overview(value: Verification) -> list[Block]:
    columns = ["text", "words", "verdict", "times as likely", "90% interval", "support"]
    rows: list[list[Cell]] = [
        [
            f.document.name,
            f.words,
            f.verdict,
            f"{times(f.log10_lr)} for {_side(value, f.log10_lr)}" if f.log10_lr else None,
            _range(value, f) if f.trials else None,
            "neither side" if f.strength == "no" else f.strength,
            *([] if f.probability is None else [chance(f.probability)]),
        ]
        for f in value.results
    ]
    if value.prior is not None:
        columns.append(f"probability of {_suspect(value)}")
    summary = sender_tables([f.document for f in value.results], [f.verdict for f in value.results])
    note = details_note(len(rows), _MOST_DETAILED)
    return [*summary, Table("Verdicts", columns, rows, note, terminal_rows=0 if summary else 100)]


def _details(value: Verification) -> list[Block]:
    return [
        Section(
            f.document.name, [Paragraph(_sentence(value, f), False), *_evidence(value, f, in_terminal=False)]
        )
        for f in value.results[:_MOST_DETAILED]
    ]


def _evidence(value: Verification, finding: Finding, in_terminal: bool) -> list[Block]:
    notes = [_sentence(value, finding) if finding.out_of_reach and in_terminal else None]
    notes.append(None if in_terminal else _reason(finding))
    if finding.trials:
        notes.append(
            f"With other writers to compare and other words on each side, the ratio could be "
            f"{_range(value, finding)} (a 90% interval)."
        )
    if finding.probability is not None:
        notes.append(
            f"From your prior probability of {value.prior:g}, the probability of {_suspect(value)} "
            f"becomes {chance(finding.probability)}."
        )
    if value.known_set_aside:
        notes.append(f"{counted(value.known_set_aside, 'word')} of the known texts were repeats or formulas.")
    titles = ("Features that speak for the same author", "Features that speak against")
    return [
        *(Paragraph(note, in_terminal) for note in notes if note),
        *set_aside_blocks(finding.set_aside, lambda: finding.document.text, in_terminal),
        Deferred(partial(_shaded, finding)),
        *marker_tables(finding.markers, titles, ("known", "reference"), in_terminal),
        Deferred(lambda: [in_context(finding.markers, [finding.document, *value.known[:2]])]),
    ]


def _shaded(finding: Finding) -> list[Block]:
    original = OriginalText(finding.document.text)
    passages = [
        Passage(original.words(p.start, p.end), max(-1.0, min(1.0, p.log10_lr)), f"{times(p.log10_lr)} times")
        for p in finding.passages
    ]
    note = (
        "Each passage was weighed alone. One passage is weak evidence, and their ratios do not add up to the "
        "whole's."
    )
    return [ShadedText("The questioned text", passages, note)]


def _draw(value: Verification, caption: str) -> "Figure":
    from stylome.report.figures.case import draw_case

    tried = [finding.trials for finding in value.results if finding.trials]
    counts = Counter(map(_key, tried))
    trials = max(tried, key=lambda own: counts[_key(own)])
    if trials.lengths and len(counts) > 1:
        caption = f"The trials are those of about {trials.lengths[1]:,} questioned words. {caption}"
    return draw_case(trials, {f.document.name: f.log10_lr for f in value.results if f.trials}, caption)

"""Show a verification."""

from collections import Counter
from functools import partial
from typing import TYPE_CHECKING, Any

from stylome.advice import counted, some, worded
from stylome.report.evidence import OriginalText, in_context, marker_data, marker_tables
from stylome.report.page import Block, Deferred, Page, Paragraph, Passage, Picture, Section, ShadedText, Table
from stylome.report.senders import sender_tables
from stylome.report.set_aside import set_aside_blocks, set_aside_data
from stylome.report.trials import trials_blocks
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
    "The likelihood ratio says how much more probable this style is from the known author than from another "
    "writer, which here means {}. It is not the chance that the person wrote the text, and it does not allow "
    "for disguise, imitation or editing."
)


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
    alone = len(findings) == 1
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
        pictures=[picture] if tried else [],
        evidence=_evidence(value, findings[0], in_terminal=True) if alone else _overview(value),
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


def _ratio(log10_lr: float) -> str:
    ratio = 10 ** abs(log10_lr)
    # A ratio just short of a verdict must not be rounded up to one.
    size = f"{min(ratio, 9.9):.1f}" if ratio < 10 else f"{float(f'{ratio:.2g}'):,.0f}"
    return size if log10_lr > 0 or size == "1.0" else f"1/{size}"


def _range(finding: Finding) -> str:
    return " to ".join(map(_ratio, finding.interval))


def _sentence(value: Verification, finding: Finding) -> str:
    name, ratio = finding.document.name, 10 ** abs(finding.log10_lr)
    if finding.trials is None or round(ratio, 1) == 1:
        return f"Inconclusive: {name} gives no evidence either way."
    authors = {document.author for document in value.known}
    known = (
        f"the known texts by {authors.pop()}"
        if len(authors) == 1 and None not in authors
        else "the known texts"
    )
    view = f"the same author as {known}" if finding.log10_lr > 0 else f"a different author from {known}"
    odds = f"likelihood ratio {_ratio(finding.log10_lr)}"
    if finding.verdict == "inconclusive":
        return f"Inconclusive: the evidence gives only weak support to {name} having {view} ({odds})."
    return f"The evidence gives {finding.strength} support to {name} having {view} ({odds})."


def _tally(value: Verification) -> str:
    verdicts = Counter(finding.verdict for finding in value.results)
    return (
        f"Of {counted(len(value.results), 'questioned text')}, the evidence supports the known author for "
        f"{verdicts['same']:,} and another author for {verdicts['different']:,}, and is inconclusive for "
        f"{verdicts['inconclusive']:,}."
    )


def _overview(value: Verification) -> list[Block]:
    columns = ["text", "words", "verdict", "ratio", "90% interval", "support"]
    if value.prior is not None:
        columns.append("probability")
    cells = [
        (f.document.name, f.words, f.verdict, _ratio(f.log10_lr), _range(f), f.strength, f.probability)
        for f in value.results
    ]
    rows = [row[: len(columns)] for row in cells]
    reasons: dict[str, list[str]] = {}
    for finding in value.results:
        if finding.reason:
            reasons.setdefault(worded(finding.reason), []).append(finding.document.name)
    note = (
        f"The evidence for the first {_MOST_DETAILED} follows in the report."
        if len(rows) > _MOST_DETAILED
        else ""
    )
    summary = sender_tables([f.document for f in value.results], [f.verdict for f in value.results])
    return [
        *summary,
        Table("Verdicts", columns, rows, note, terminal_rows=0 if summary else 100),
        *(Paragraph(f"For {some(names)}: {reason}") for reason, names in reasons.items()),
        *(
            Section(
                f.document.name,
                [Paragraph(_sentence(value, f), False), *_evidence(value, f, in_terminal=False)],
            )
            for f in value.results[:_MOST_DETAILED]
        ),
    ]


def _evidence(value: Verification, finding: Finding, in_terminal: bool) -> list[Block]:
    notes = [_sentence(value, finding) if finding.out_of_reach and in_terminal else None, _reason(finding)]
    if finding.trials:
        notes.append(
            f"With other writers to compare and other words on each side, the ratio could lie from "
            f"{_range(finding)} (a 90% interval)."
        )
    if finding.probability is not None:
        notes.append(
            f"From your prior probability of {value.prior:g}, the probability of the same author becomes "
            f"{finding.probability:.3g}."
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
        Passage(
            original.words(p.start, p.end), max(-1.0, min(1.0, p.log10_lr)), f"log10 ratio {p.log10_lr:+.2f}"
        )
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

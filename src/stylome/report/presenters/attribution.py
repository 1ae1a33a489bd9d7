"""Show an attribution."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from stylome.advice import Analysis, Phrase, counted, some, worded
from stylome.attribution.answers import DECISIVE, MOST_DETAILED, SHADED_WORDS, Answer, Attribution
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.probabilities import absent_share
from stylome.report.evidence import OriginalText, in_context, marker_data, marker_tables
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
from stylome.report.trials import held_out_data, held_out_table
from stylome.report.wording import chance

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_RANKS_SHOWN = 10
_FEW_CANDIDATES = 3
_DARKEST_SCORE = 4.0  # in standard deviations of the scores that chance gives


def data(value: Attribution) -> dict[str, Any]:
    return {
        "results": [_data(answer) for answer in value.results],
        "single_work_candidates": list(value.single_work),
    }


def _data(answer: Answer) -> dict[str, Any]:
    return {
        "document": answer.document.name,
        "verdict": answer.verdict,
        "author": answer.author,
        "none_probability": answer.none_probability,
        "ranking": [{"author": author, "probability": probability} for author, probability in answer.ranking],
        "reason": answer.reason and worded(answer.reason),
        "words": answer.words,
        "features": marker_data(answer.markers, ("questioned", "first", "second")),
        "held_out": held_out_data(answer.held_out),
        "set_aside": set_aside_data(answer.set_aside),
    }


def table(value: Attribution) -> Table:
    columns = "document verdict author first probability second second_probability none_probability words"
    rows = [
        [a.document.name, a.verdict, a.author, *a.ranking[0], *a.ranking[1], a.none_probability, a.words]
        for a in value.results
    ]
    return Table("Answers", columns.split(), rows)


def page(value: Attribution) -> Page:
    answers = value.results
    closed = all(answer.none_probability == 0 for answer in answers)
    assumed = (
        "that one of the candidates wrote it"
        if closed
        else f"a {absent_share(len(value.examples)):.0%} chance that the author is none of them"
    )
    return Page(
        title="Who wrote it?",
        answer=_sentence(answers[0]) if len(answers) == 1 else _tally(answers),
        caveat=(
            f"The probabilities take the candidates as equally likely beforehand, and assume {assumed}. "
            "They rest on style alone, and do not allow for disguise, imitation or editing."
        ),
        pictures=[Picture("The probability of each candidate", partial(_draw, value))],
        evidence=_evidence(value, answers[0], in_terminal=True) if len(answers) == 1 else _overview(value),
        trust=_trust(value),
        method=(
            f"{classifier_named(value.method).description} A verdict needs a probability of {DECISIVE:.0%}."
        ),
    )


def _sentence(answer: Answer) -> str:
    name, (first, probability) = answer.document.name, answer.ranking[0]
    if answer.verdict == "attributed":
        return f"The style of {name} points to {first}, with a probability of {chance(probability)}."
    if answer.verdict == "none":
        return (
            f"The style of {name} points to none of the candidates, with a probability of "
            f"{chance(answer.none_probability)}."
        )
    if not answer.gives_evidence:
        return f"Inconclusive: {name} gives no evidence for any candidate."
    return (
        f"Inconclusive: {first} comes nearest to {name}, but with a probability of only "
        f"{chance(probability)}."
    )


def _tally(answers: Sequence[Answer]) -> str:
    verdicts = Counter(answer.verdict for answer in answers)
    findings = {
        "attributed": "points to a candidate",
        "none": "points to none of the candidates",
        "inconclusive": "is inconclusive",
    }
    *others, last = (f"{said} for {verdicts[name]:,}" for name, said in findings.items() if verdicts[name])
    listed = f"{', '.join(others)} and {last}" if others else last
    return f"Of {counted(len(answers), 'questioned text')}, the style {listed}."


def _overview(value: Attribution) -> list[Block]:
    columns = ["text", "words", "verdict", "first", "probability", "second", "none of them"]
    rows: list[list[Cell]] = [
        [
            a.document.name,
            a.words,
            a.verdict,
            a.ranking[0][0],
            chance(a.ranking[0][1]),
            a.ranking[1][0],
            chance(a.none_probability),
        ]
        for a in value.results
    ]
    reasons = Counter(worded(answer.reason) for answer in value.results if answer.reason)
    summary = sender_tables(
        [a.document for a in value.results], [a.author or a.verdict for a in value.results]
    )
    return [
        *summary,
        Table("Answers", columns, rows, terminal_rows=0 if summary else 100),
        *(Paragraph(f"For {counted(texts, 'text')}: {reason}") for reason, texts in reasons.items()),
        *(
            Section(
                a.document.name, [Paragraph(_sentence(a), False), *_evidence(value, a, in_terminal=False)]
            )
            for a in value.results[:MOST_DETAILED]
        ),
    ]


def _evidence(value: Attribution, answer: Answer, in_terminal: bool) -> list[Block]:
    ranks = [[name, chance(probability)] for name, probability in answer.ranking[:_RANKS_SHOWN]]
    if answer.none_probability:
        ranks.append(["(none of them)", chance(answer.none_probability)])
    first, second = (author for author, _ in answer.ranking[:2])
    titles = (f"Features that speak for {first} rather than {second}", f"Features that speak for {second}")
    documents = [answer.document, value.examples[first], value.examples[second]]
    return [
        *([Paragraph(worded(answer.reason), in_terminal)] if answer.reason else []),
        Table("Ranking", ["candidate", "probability"], ranks, terminal_rows=len(ranks) if in_terminal else 0),
        *set_aside_blocks(answer.set_aside, lambda: answer.document.text, in_terminal),
        *marker_tables(answer.markers, titles, (first, second), in_terminal),
        Deferred(lambda: [in_context(answer.markers, documents), *_shaded(answer)]),
    ]


def _shaded(answer: Answer) -> list[Block]:
    if len(answer.passage_scores) < 2:
        return []
    original, (first, second) = OriginalText(answer.document.text), (name for name, _ in answer.ranking[:2])
    passages = [
        Passage(
            original.words(start, end),
            max(-1.0, min(1.0, score / _DARKEST_SCORE)),
            f"nearer to {first if score > 0 else second}" if score else "no evidence",
        )
        for start, end, score in answer.passage_scores
    ]
    note = (
        f"A passage speaks for {first} if it is nearer to them than to {second}. One alone is weak evidence."
    )
    if answer.words > SHADED_WORDS:
        note += worded(
            Phrase(" These are the first {:,} words. {} reads them all.", SHADED_WORDS, Analysis("rolling"))
        )
    return [ShadedText(f"The questioned text: {first} against {second}", passages, note)]


def _trust(value: Attribution) -> list[Block]:
    tried = {id(answer.held_out): answer.held_out for answer in value.results if answer.held_out}
    blocks: list[Block] = [held_out_table(list(tried.values()))]
    if len(value.examples) <= _FEW_CANDIDATES and value.results[0].none_probability:
        blocks.append(
            Paragraph(
                "With so few candidates, it is hard to tell one of them from an outsider who writes somewhat "
                "like them. Texts by more authors of the same kind, even unlikely ones, allow firmer answers."
            )
        )
    if value.single_work:
        blocks.append(
            Paragraph(
                f"With one work each, the method could not be measured on {some(value.single_work)}, and a "
                "work's topic may pass for its author's style. Add a second "
                "work by each."
            )
        )
    return blocks


def _draw(value: Attribution, caption: str) -> "Figure":
    from stylome.report.figures.ranking import draw_ranking

    return draw_ranking(value.results, caption)

"""Show an attribution."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from stylome.advice import Analysis, Phrase, counted, some, worded
from stylome.attribution.answers import DECISIVE, MOST_DETAILED, SHADED_WORDS, Answer, Attribution
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.probabilities import absent_share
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
from stylome.report.trials import held_out_data, held_out_table
from stylome.report.wording import chance, details_note, listed, pointing_to

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NONE = "none of the candidates"
_MORE_TEXT = (
    "Take the ranking as a lead, and not as a finding. More writing by each candidate, more candidates of "
    "the same kind, and a longer questioned text could give a verdict."
)
_RANKS_SHOWN = 10
_FEW_CANDIDATES, _LEADERS_TOLD = 3, 3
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
    decided = any(answer.verdict != "inconclusive" for answer in answers)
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
        next_steps=next_steps(
            [(a.document.name, a.reason) for a in answers], CHECK if decided else _MORE_TEXT
        ),
        summary=[
            *(_overview(value) if len(answers) > 1 else [_ranking(answers[0], True)]),
            *_accuracy(value),
        ],
        pictures=[Picture("The probability of each candidate", partial(_draw, value))],
        evidence=_evidence(value, answers[0], in_terminal=True) if len(answers) == 1 else _details(value),
        trust=_trust(value),
        method=(
            f"{classifier_named(value.method).description} A verdict needs a probability of {DECISIVE:.0%}."
        ),
    )


def _leader(answer: Answer) -> tuple[str, float]:
    """Return the likeliest answer, which may be none of the candidates."""
    return max(answer.ranking[0], (_NONE, answer.none_probability), key=itemgetter(1))


def _sentence(answer: Answer) -> str:
    name, (leader, probability), (first, own) = answer.document.name, _leader(answer), answer.ranking[0]
    if answer.verdict != "inconclusive":
        return f"The style points to {leader}. For {name}, the probability of that is {chance(probability)}."
    if not answer.gives_evidence:
        return f"Inconclusive: {name} gives no evidence for any candidate."
    nearest = f" Of the candidates, {first} comes nearest, with {chance(own)}." * (leader != first)
    return (
        f"Inconclusive: the style of {name} leans to {leader}, with a probability of {chance(probability)}, "
        f"and a verdict needs {DECISIVE:.0%}.{nearest}"
    )


def _tally(answers: Sequence[Answer]) -> str:
    found = pointing_to(Counter(_leader(a)[0] for a in answers if a.verdict != "inconclusive"), len(answers))
    leaders = Counter(_leader(a)[0] for a in answers if a.verdict == "inconclusive" and a.gives_evidence)
    leaning = [f"to {name} for {count:,}" for name, count in leaders.most_common(_LEADERS_TOLD)]
    return f"{found} Short of a verdict, it leans {listed(leaning)}." if leaning else found


def _overview(value: Attribution) -> list[Block]:
    columns = ["text", "words", "verdict", "nearest", "second", "none of them"]
    rows: list[list[Cell]] = [
        [
            a.document.name,
            a.words,
            a.verdict,
            *(
                f"{name} ({chance(probability)})" if a.gives_evidence else None
                for name, probability in a.ranking[:2]
            ),
            chance(a.none_probability) if a.gives_evidence else None,
        ]
        for a in value.results
    ]
    summary = sender_tables(
        [a.document for a in value.results], [a.author or a.verdict for a in value.results]
    )
    note = details_note(len(rows), MOST_DETAILED)
    return [*summary, Table("Answers", columns, rows, note, terminal_rows=0 if summary else 100)]


def _accuracy(value: Attribution) -> list[Block]:
    if not (shares := [answer.held_out.accuracy for answer in value.results if answer.held_out]):
        return [Paragraph("No error rate could be measured on these candidates' own texts.")]
    right = " to ".join(dict.fromkeys(f"{share:.0%}" for share in (min(shares), max(shares))))
    return [Paragraph(f"On excerpts of the candidates' own works, the right one came first for {right}.")]


def _details(value: Attribution) -> list[Block]:
    return [
        Section(
            a.document.name,
            [
                *(Paragraph(worded(own), False) for own in (_sentence(a), a.reason) if own),
                _ranking(a, False),
                *_evidence(value, a, in_terminal=False),
            ],
        )
        for a in value.results[:MOST_DETAILED]
    ]


def _ranking(answer: Answer, in_terminal: bool) -> Table:
    ranks = [[name, chance(probability)] for name, probability in answer.ranking[:_RANKS_SHOWN]]
    if answer.none_probability:
        ranks.append(["(none of them)", chance(answer.none_probability)])
    more = len(answer.ranking) - _RANKS_SHOWN
    note = f"A .json file ranks {counted(more, 'more candidate')}." * (more > 0)
    return Table("Ranking", ["candidate", "probability"], ranks, note, len(ranks) * in_terminal)


def _evidence(value: Attribution, answer: Answer, in_terminal: bool) -> list[Block]:
    first, second = (author for author, _ in answer.ranking[:2])
    titles = (f"Features that speak for {first} rather than {second}", f"Features that speak for {second}")
    documents = [answer.document, value.examples[first], value.examples[second]]
    return [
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

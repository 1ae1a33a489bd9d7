"""Show where the hand changes."""

from functools import partial
from itertools import pairwise
from operator import itemgetter
from typing import TYPE_CHECKING, Any

import numpy as np

from stylome.advice import Advice, Option, Phrase, counted, some, worded
from stylome.attribution.answers import DECISIVE
from stylome.attribution.classifiers import classifier_named
from stylome.attribution.hands import Rolling, Segment
from stylome.report.evidence import OriginalText
from stylome.report.page import Block, Cell, Deferred, Page, Paragraph, Passage, Picture, ShadedText, Table
from stylome.report.set_aside import set_aside_blocks, set_aside_data
from stylome.report.trials import held_out_data, held_out_table
from stylome.report.wording import chance, listed

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_NOBODY = "none of them"
_WITHOUT_CANDIDATES = (
    "Pieces of {:,} words are compared with each other in several views of style, and parted where the parts "
    "differ most. A logistic regression, fitted on texts by one hand and by two, tells a change of hand from "
    "the drift of one writer's subject. Each part is then searched again."
)
_WITH_CANDIDATES = (
    "Blocks of 250 words are judged one by one, and joined into segments by a hidden Markov model. Each "
    "boundary is then moved to the sentence where the wording turns. No segment is given a higher "
    "probability than it gets when it is judged as a whole."
)
_BY_WINDOWS = (
    "A window of {:,} words moves along the text, and the words at its middle go to the nearest candidate. "
    "No segment is given a higher probability than it gets as a whole, by this method or by the default one."
)
_NEXT = (
    "This does not show that one person wrote it all. Texts by more of the possible authors make a change "
    "easier to find.",
    "Read the text around each change, and see whether anything but a new hand explains it.",
)
_MOST_CHANGES_TOLD, _MOST_LANDMARKS = 3, 150


def _label_of(value: Rolling, segment: Segment) -> str:
    return (segment.author or _NOBODY) if value.candidates else f"style {segment.style}"


def _segments(value: Rolling) -> list[dict[str, Any]]:
    original = OriginalText(value.text)
    parts = np.searchsorted(value.part_starts, [segment.start for segment in value.segments], "right") - 1
    return [
        {
            **{name: getattr(segment, name) for name in ("start", "end", "style", "author", "probability")},
            "document": value.parts[part].name,
            "opening": original.opening(segment.start, segment.end),
            "more_often": list(segment.more_often),
            "less_often": list(segment.less_often),
        }
        for segment, part in zip(value.segments, parts, strict=True)
    ]


def data(value: Rolling) -> dict[str, Any]:
    blocks = [{"start": start, "end": end} for start, end in pairwise(map(int, value.edges))]
    curves = [
        {"probabilities": dict(zip(value.candidates, row, strict=False)), "none_probability": row[-1]}
        if value.candidates
        else {"leaning": row[0]}
        for row in value.curves.tolist()
    ]
    for block, row in zip(curves, () if value.scores is None else value.scores.tolist(), strict=False):
        block["scores"] = dict(zip(value.candidates, row, strict=True))
    return {
        "words": value.words,
        "landmarks": [{"name": name, "start": start} for name, start in value.landmarks],
        "segments": _segments(value),
        "blocks": [block | curve for block, curve in zip(blocks, curves, strict=True)],
        "held_out": held_out_data(value.held_out),
        "error_rates": value.error_rates and value.error_rates._asdict(),
        "set_aside": set_aside_data(value.set_aside),
        "reason": value.reason and worded(value.reason),
    }


def table(value: Rolling) -> Table:
    segments = _segments(value)
    rows = [[" ".join(cell) if isinstance(cell, list) else cell for cell in own.values()] for own in segments]
    return Table("Segments", list(segments[0]), rows)


def page(value: Rolling) -> Page:
    if value.candidates:
        rolled = _BY_WINDOWS.format(value.window) if value.window else _WITH_CANDIDATES
        method = f"{classifier_named(value.method).description} {rolled}"
    else:
        method = _WITHOUT_CANDIDATES.format(int(np.median(np.diff(value.edges))))
    return Page(
        title="Where does the hand change?",
        answer=_answer(value),
        caveat=(
            "A change of style need not be a change of author: a new narrator, a quoted document or a gap "
            "of years can cause one. And a short or skilful insertion can pass unseen."
        ),
        next_steps=[worded(value.reason) if value.reason else _NEXT[len(value.segments) > 1]],
        pictures=[Picture("The hands along the text", partial(_draw, value))],
        evidence=[
            _segments_shown(value),
            _words_apart(value),
            _by_landmark(value),
            *set_aside_blocks(value.set_aside, lambda: value.text, in_terminal=True),
            Deferred(partial(_shaded, value)),
        ],
        trust=_trust(value),
        method=method,
    )


def _segments_shown(value: Rolling) -> Table:
    segments, placed = value.segments, _segments(value)
    columns: dict[str, list[Cell]] = {
        "from word": [segment.start for segment in segments],
        "words": [segment.end - segment.start for segment in segments],
        "hand": [_label_of(value, segment) for segment in segments],
    }
    if value.candidates:
        columns["probability"] = [chance(segment.probability or 0) for segment in segments]
    if value.landmarks:
        columns["begins in"] = [(value.landmark_at(segment.start) or ("",))[0] for segment in segments]
    columns["opening"] = [segment["opening"] for segment in placed]
    return Table("Segments", list(columns), list(zip(*columns.values(), strict=True)))


def _words_apart(value: Rolling) -> Table:
    rows: list[list[Cell]] = [
        [own.start, _label_of(value, own), ", ".join(own.more_often), ", ".join(own.less_often)]
        for own in value.segments
        if own.more_often or own.less_often
    ]
    others = "the text's other hands" if len(value.segments) > 1 else "the next candidate"
    note = f"Against {others}. These words illustrate the difference, and the answer rests on far more."
    return Table(
        "Words that set each segment apart", ["from word", "hand", "more often", "less often"], rows, note
    )


def _by_landmark(value: Rolling) -> Table:
    """Return the hand that has the most words of each scene, act or chapter."""
    rows: list[list[Cell]] = []
    shown = value.landmarks if len(value.landmarks) <= _MOST_LANDMARKS else ()
    for (name, start), (_, end) in pairwise([*shown, ("", value.words)]):
        shared, own = max(
            ((min(end, s.end) - max(start, s.start), s) for s in value.segments), key=itemgetter(0)
        )
        if end > start:
            hand = [_label_of(value, own), f"{shared / (end - start):.0%}"]
            rows.append([name, end - start, *hand, *[chance(own.probability or 0)] * bool(value.candidates)])
    columns = [
        "part",
        "words",
        "main hand",
        "its share",
        *["probability of its segment"] * bool(value.candidates),
    ]
    return Table("Part by part", columns, rows, terminal_rows=40)


def _changes(value: Rolling) -> str:
    """Say where the hand changes, as in "to Fletcher at the start of 2.1"."""
    told = []
    for segment in value.segments[1 : 1 + _MOST_CHANGES_TOLD]:
        place = f"at word {segment.start:,}"
        if landmark := value.landmark_at(segment.start):
            place = f"at the start of {landmark[0]}" if landmark[1] else f"within {landmark[0]} ({place})"
        told.append(f"to {_hedged(value, segment)} {place}" if value.candidates else place)
    if rest := len(value.segments) - 1 - len(told):
        told.append(f"in {counted(rest, 'more place')}")
    return f"from {_hedged(value, value.segments[0])} {listed(told)}" if value.candidates else listed(told)


def _hedged(value: Rolling, segment: Segment) -> str:
    """Name a segment's hand no more firmly than its probability allows."""
    probability, label = segment.probability or 0, _label_of(value, segment)
    return (
        label if probability >= DECISIVE else f"perhaps {label}" if probability > 0.5 else "an uncertain hand"
    )


def _answer(value: Rolling) -> str:
    changes, hands = len(value.segments) > 1, len({segment.style for segment in value.segments})
    if not value.candidates and value.error_rates is None:
        return "Inconclusive: too little of the text counts, or varies, for a change of style to show."
    if not value.candidates:
        found = f"The text seems to have {hands} styles, and to change between them"
        return f"{found} {_changes(value)}." if changes else "No change of style was found."
    found = f"The hand seems to change {_changes(value)}" if changes else "No change of hand was found"
    firm = [segment for segment in value.segments if (segment.probability or 0) >= DECISIVE]
    if not firm:
        return f"{found}. The style points firmly to no one."
    names = list(dict.fromkeys(segment.author or "none of the candidates" for segment in firm))
    named = listed(names) if len(names) < 4 else some(names)
    doubtful = len(value.segments) - len(firm)
    rest = f", and is inconclusive in {counted(doubtful, 'segment')}" if doubtful else ""
    return f"{found}. The style points to {named}{rest}."


def _error_rates(value: Rolling) -> Paragraph:
    remedy = Phrase("With {}, far shorter segments are found.", Option("candidates"))
    if value.error_rates is None:
        return Paragraph(worded(Advice("No change could be looked for.", remedy)))
    false_alarms, misses = value.error_rates
    rates = (
        f"On public texts of about this length, the method found a change in {false_alarms:.0%} of those by "
        f"one hand. Where two hands each wrote a quarter or more, it missed or misplaced the change in "
        f"{misses:.0%}."
    )
    return Paragraph(worded(Advice(rates, remedy)))


def _trust(value: Rolling) -> list[Block]:
    if not value.candidates:
        return [_error_rates(value)]
    if value.held_out is None:
        return [
            Paragraph(
                "With so few works, the method could not be measured. Give two or more by each candidate."
            )
        ]
    return [
        held_out_table([value.held_out]),
        Paragraph(
            f"That is for single {'windows' if value.window else 'blocks'}. Longer segments do better."
        ),
    ]


def _shaded(value: Rolling) -> list[Block]:
    original = OriginalText(value.text)
    passages = [
        Passage(
            original.words(s.start, s.end), s.probability or 1.0, _label_of(value, s), _label_of(value, s)
        )
        for s in value.segments
    ]
    return [ShadedText("The text, by hand", passages)] if len(passages) > 1 else []


def _draw(value: Rolling, caption: str) -> "Figure":
    from stylome.report.figures.rolling import draw_rolling

    return draw_rolling(value, [_label_of(value, segment) for segment in value.segments], _NOBODY, caption)

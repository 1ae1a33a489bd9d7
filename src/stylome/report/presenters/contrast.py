"""Show a contrast."""

from functools import partial
from typing import TYPE_CHECKING, Any

from stylome.advice import counted
from stylome.explore.contrasts import SCORES, Contrast
from stylome.report.page import Block, Cell, Concordance, Page, Paragraph, Picture, Section, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_COLUMNS = ("word", "score", "share_a", "share_b", "per_cent_a", "per_cent_b")
_WORDS_IN_ANSWER = 3


def data(value: Contrast) -> dict[str, Any]:
    words: list[dict[str, Any]] = [dict(zip(_COLUMNS, row, strict=True)) for row in table(value).rows]
    for entry in words:
        if lines := value.lines.get(entry["word"]):
            entry["lines"] = [
                dict(zip(("document", "before", "word", "after"), line, strict=True)) for line in lines
            ]
    sides = [
        {"name": name, "documents": [document.name for document in side.documents], "segments": side.segments}
        for name, side in zip(value.names, value.sides, strict=True)
    ]
    return {"sides": sides, "words": words}


def table(value: Contrast) -> Table:
    a, b = value.sides
    columns = (value.scores, a.shares, b.shares, 100 * a.rates, 100 * b.rates)
    return Table(
        "Words", _COLUMNS, list(zip(value.words, *(column.tolist() for column in columns), strict=True))
    )


def page(value: Contrast) -> Page:
    sizes = " and ".join(
        f"{counted(side.segments, 'segment')} of {counted(len(side.documents), 'text')} for {name}"
        for name, side in zip(value.names, value.sides, strict=True)
    )
    picture = Picture("The words that each side prefers: the longer a bar, the more.", partial(_draw, value))
    return Page(
        title="Which words set these apart?",
        answer=_answer(value),
        caveat="Any two groups of texts differ in some words, and subject and genre count as much as style.",
        pictures=[picture] if any(value.shown) else [],
        evidence=[_preferred(value, side) for side in (0, 1) if value.shown[side]],
        trust=[Paragraph(f"The shares rest on {sizes}.")],
        method=f"Each text was cut into segments of {value.segment:,} words, and shorter texts were joined "
        "to fill some. A word's share is that of a "
        "work's segments that hold it, averaged over the works of a side. "
        f"The words are ranked by {value.score}.",
    )


def _answer(value: Contrast) -> str:
    parts = [
        f"of {name}: {', '.join(f'“{value.words[place]}”' for place in shown[:_WORDS_IN_ANSWER])}"
        for name, shown in zip(value.names, value.shown, strict=True)
        if shown
    ]
    return f"Most typical {'; '.join(parts)}." if parts else f"No word sets the sides apart by {value.score}."


def _preferred(value: Contrast, side: int) -> Block:
    own, other = value.sides[side], value.sides[1 - side]
    # Keyness compares rates, and may rank high a word that every segment holds.
    by_rate = value.score == SCORES["keyness"][0]
    rows: list[list[Cell]] = []
    for place in value.shown[side]:
        word = value.words[place]
        per_cents = [
            100 * float(s.rates[place]) if by_rate else round(100 * s.shares[place]) for s in (own, other)
        ]
        example = next(("".join(line[1:]) for line in value.lines[word]), "")
        rows.append([word, float(value.scores[place]), *per_cents, example])
    columns = ["word", "score", "% here", "% there", "for example"]
    counted_in = "each word's frequency" if by_rate else "of the segments that hold the word"
    note = f"The per cents are {counted_in}, on this side and on the other."
    lines = [line for place in value.shown[side] for line in value.lines[value.words[place]]]
    blocks: list[Block] = [
        Table(value.score, columns, rows, note, len(rows)),
        Concordance("In context", lines),
    ]
    if not lines:
        blocks = [Table(value.score, columns[:-1], [row[:-1] for row in rows], note, len(rows))]
    return Section(f"Typical of {value.names[side]}", blocks)


def _draw(value: Contrast, caption: str) -> "Figure":
    from stylome.report.figures.contrast import draw_contrast

    return draw_contrast(value, caption)

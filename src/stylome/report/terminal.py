"""Print a page in the terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table as RichTable
from rich.text import Text

from stylome.advice import Option, Phrase, counted, worded
from stylome.report.page import Block, Drawing, Page, Paragraph, Section, Table
from stylome.report.palette import colours_of
from stylome.report.record import Record
from stylome.report.wording import cell_text, is_numeric, printable

_WIDTH_IN_A_PIPE = 140


def show(page: Page, record: Record) -> None:
    """Print the answer, its evidence and its settings to standard output."""
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = _WIDTH_IN_A_PIPE
    parts: list[RenderableType] = [
        _text(page.answer, "bold"),
        _text(page.caveat),
        *(_text(f"Next: {step}") for step in page.next_steps),
    ]
    parts += _blocks([*page.summary, *page.evidence, *page.trust])
    parts.append(_text("\n".join([*record.notes, record.caption]), "dim"))
    for i, part in enumerate(filter(None, parts)):
        if i:
            console.print()
        console.print(part, soft_wrap=isinstance(part, Text) and (part.no_wrap or not console.is_terminal))


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _blocks(blocks: Sequence[Block]) -> Iterator[RenderableType]:
    for block in blocks:
        match block:
            case Paragraph(in_terminal=True):
                yield _text(block.text)
            case Table() if block.terminal_rows and block.rows:
                yield from _table(block)
            case Drawing():
                yield _drawing(block)
            case Section():
                if inner := list(_blocks(block.blocks)):
                    yield _text(block.title, "bold underline")
                    yield from inner


def _table(table: Table) -> Iterator[RenderableType]:
    rows = table.rows[: table.terminal_rows]
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for i, column in enumerate(table.columns):
        numeric = is_numeric(row[i] for row in rows)
        grid.add_column(_text(column), justify="right" if numeric else "left", overflow="fold")
    for row in rows:
        grid.add_row(*(Text(cell_text(cell)) for cell in row))
    hidden = len(table.rows) - len(rows)
    more = Phrase(
        "… and {}. Save the result with {} to see them. ", counted(hidden, "more row"), Option("output")
    )
    yield _text(table.title, "bold")
    yield grid
    yield _text((worded(more) if hidden else "") + table.note, "dim")


def _drawing(drawing: Drawing) -> Text:
    colours = colours_of(group for _, _, group in drawing.lines)
    lines = (Text.assemble(art, (printable(label), colours[group])) for art, label, group in drawing.lines)
    return Text("\n", no_wrap=True).join(lines)

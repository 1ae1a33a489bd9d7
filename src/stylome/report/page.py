"""What a result has to say, in blocks that the terminal and the HTML report both lay out.

Every string here is plain text, never markup. A block without rows, lines or passages is not shown.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from stylome.arrays import Floats
    from stylome.vectors.columns import SparseFrequencies

Cell = str | int | float | bool | None

_ROWS_AT_ONCE = 200


@dataclass(frozen=True)
class Paragraph:
    """Running text. Unless `in_terminal` is set, it is for the report alone."""

    text: str
    in_terminal: bool = True


@dataclass(frozen=True)
class NamedRows(Sequence[Sequence[Cell]]):
    """Table rows of a name and then numbers. Rows are made on demand, as there may be millions of cells."""

    names: Sequence[str]
    numbers: "Floats | SparseFrequencies"
    width: int | None = None
    """How many of the numbers are shown in each row, if not all."""

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return NamedRows(self.names[at], self.numbers[at][:, : self.width])
        name, row = self.names[at], at % len(self)
        return [name, *self.numbers[row : row + 1][0, : self.width].tolist()]

    def __iter__(self) -> Iterator[Sequence[Cell]]:
        for names, numbers in self.blocks():
            yield from ([name, *row] for name, row in zip(names, numbers.tolist(), strict=True))

    def blocks(self) -> Iterator[tuple[Sequence[str], "Floats"]]:
        """Yield the names and the numbers of a few rows at a time."""
        for first in range(0, len(self), _ROWS_AT_ONCE):
            own = slice(first, first + _ROWS_AT_ONCE)
            yield self.names[own], self.numbers[own][:, : self.width]


@dataclass(frozen=True)
class Table:
    """A table with a title above it and a note below it."""

    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    note: str = ""
    terminal_rows: int = 30
    """How many rows the terminal shows. With 0 the table is for the report alone."""


@dataclass(frozen=True)
class Drawing:
    """A picture made of characters, for the terminal alone. A line ends in a label, coloured by its group."""

    lines: Sequence[tuple[str, str, str | None]]


@dataclass(frozen=True)
class Passage:
    """One stretch of a shaded text."""

    text: str
    strength: float
    """The strength of its evidence, from -1 (speaks against) to 1 (speaks for)."""
    note: str = ""
    group: str | None = None
    """When set, the passage is coloured by this group, and not by the sign of its strength."""


@dataclass(frozen=True)
class ShadedText:
    """A text as its author typed it, shaded passage by passage. Only the report shows it."""

    title: str
    passages: Sequence[Passage]
    note: str = ""


@dataclass(frozen=True)
class Concordance:
    """Lines in context, which only the report shows.

    Each holds the document's name, the text before the feature, the feature, and the text after it.
    """

    title: str
    lines: Sequence[tuple[str, str, str, str]]


@dataclass(frozen=True)
class Picture:
    """A figure for the report, drawn only when it is shown. `draw` takes the caption."""

    description: str
    draw: Callable[[str], "Figure"]


@dataclass(frozen=True)
class Section:
    """Blocks under one heading, such as all that concerns one of several questioned texts."""

    title: str
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Deferred:
    """Blocks for the report alone that take time to make, such as those that read the texts again."""

    make: Callable[[], Sequence["Block"]]


Block = Paragraph | Table | Drawing | ShadedText | Concordance | Picture | Section | Deferred


@dataclass(frozen=True)
class Page:
    """All that is shown of one result, written for a non-specialist who reads from the top.

    The settings, inputs and warnings are added from the result's record.
    """

    title: str
    """The question that the analysis answers."""
    answer: str
    """The answer, in a plain sentence or two."""
    caveat: str = ""
    """What the answer does not mean."""
    pictures: Sequence[Picture] = ()
    """The figures. The first is the one that `plot` returns and that image files hold."""
    evidence: Sequence[Block] = ()
    """The blocks that show what the answer rests on."""
    trust: Sequence[Block] = ()
    """The blocks that show how reliable the answer is, such as error rates."""
    method: str = ""
    """A short description of the method."""
    sources: Sequence[str] = ()
    """The publications that describe the method."""
    next_steps: Sequence[str] = ()
    """What to do next, each step with its reason."""
    summary: Sequence[Block] = ()
    """The results and the error rates in brief. A page that has one puts `trust` before the long evidence."""

"""What a result has to say, in blocks that the terminal and the HTML report both lay out.

Every string here is plain text, never markup. A block without rows, lines or passages is not shown.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from stylome.arrays import Floats

Cell = str | int | float | bool | None


@dataclass(frozen=True)
class Paragraph:
    text: str
    in_terminal: bool = True


@dataclass(frozen=True)
class NamedRows(Sequence[Sequence[Cell]]):
    """A name and then numbers. A row is made when it is asked for, since there may be millions of cells."""

    names: Sequence[str]
    numbers: "Floats"

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice):
            return NamedRows(self.names[at], self.numbers[at])
        return [self.names[at], *self.numbers[at].tolist()]


@dataclass(frozen=True)
class Table:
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
    text: str
    strength: float
    """From -1 (speaks against) to 1 (speaks for)."""
    note: str = ""
    group: str | None = None
    """When set, the passage is coloured by this group, and not by the sign of its strength."""


@dataclass(frozen=True)
class ShadedText:
    """A text as its author typed it, shaded passage by passage. For the report alone."""

    title: str
    passages: Sequence[Passage]
    note: str = ""


@dataclass(frozen=True)
class Concordance:
    """Lines in context, for the report alone: the document, what comes before, the feature, what follows."""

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
    """Read from the top by a non-specialist. The settings, inputs and warnings are added from the record."""

    title: str
    answer: str
    """One sentence."""
    caveat: str = ""
    """What the answer does not mean."""
    pictures: Sequence[Picture] = ()
    """The first is the result's figure, for `plot` and for image files."""
    evidence: Sequence[Block] = ()
    trust: Sequence[Block] = ()
    method: str = ""
    sources: Sequence[str] = ()

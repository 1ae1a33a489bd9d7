"""Show the words that did not count, since they are not the writer's own composition."""

from collections.abc import Callable, Sequence

from stylome.advice import counted
from stylome.report.evidence import OriginalText
from stylome.report.page import Block, Deferred, Paragraph, Table
from stylome.reuse.passages import SetAside


def set_aside_data(passages: Sequence[SetAside]) -> list[dict[str, int | str]]:
    """Return the passages as JSON data."""
    return [passage._asdict() for passage in passages]


def set_aside_blocks(passages: Sequence[SetAside], text: Callable[[], str], in_terminal: bool) -> list[Block]:
    """Return a sentence on the passages, and for a full report, a table that quotes them from `text()`."""
    if not passages:
        return []
    words = counted(sum(end - start for start, end, _ in passages), "word")
    kinds = "; ".join(dict.fromkeys(passage.kind for passage in passages))
    return [
        Paragraph(f"{words} of the text did not count ({kinds}).", in_terminal),
        Deferred(lambda: [_table(passages, OriginalText(text()))]),
    ]


def _table(passages: Sequence[SetAside], original: OriginalText) -> Table:
    rows = [(start, end - start, kind, original.opening(start, end)) for start, end, kind in passages]
    return Table("What was set aside", ["at word", "words", "why", "opening"], rows)

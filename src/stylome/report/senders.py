"""Sum up the answers for many questioned messages by their senders."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from stylome.advice import Advice, Option, Phrase, worded
from stylome.corpus.checks import are_many_rows
from stylome.corpus.document import Document
from stylome.report.page import Cell, Table

_MOST_OUTCOMES = 3
_JOIN = Advice(
    "A single message is seldom long enough for a verdict.",
    Phrase("To judge all of a sender's messages as one text, add {}.", Option("join", "author")),
)


def sender_tables(documents: Sequence[Document], outcomes: Sequence[str]) -> list[Table]:
    """Count each sender's outcomes, if the questioned texts are many messages."""
    if not are_many_rows(documents):
        return []
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for document, outcome in zip(documents, outcomes, strict=True):
        counts[document.author or "(unknown)"][outcome] += 1
    rows: list[list[Cell]] = [
        [
            sender,
            own.total(),
            "; ".join(f"{outcome}: {n:,}" for outcome, n in own.most_common(_MOST_OUTCOMES)),
        ]
        for sender, own in sorted(counts.items(), key=lambda item: -item[1].total())
    ]
    return [
        Table("By sender", ["sender", "texts", "commonest answers"], rows, worded(_JOIN), terminal_rows=100)
    ]

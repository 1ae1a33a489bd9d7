"""How a classifier did on the candidates' own texts."""

from collections.abc import Sequence

from stylome.attribution.probabilities import HeldOut
from stylome.report.page import Table


def held_out_data(held: HeldOut | None) -> dict[str, float] | None:
    return (
        {"trials": len(held.authors), "words": held.typical_words, "accuracy": held.accuracy}
        if held
        else None
    )


def held_out_table(tried: Sequence[HeldOut]) -> Table:
    return Table(
        "How often the right candidate came first on the candidates' own texts",
        ["words", "excerpts", "right"],
        sorted((held.typical_words, len(held.authors), f"{held.accuracy:.0%}") for held in tried),
        "Each excerpt was judged without its own work, and so with less text to learn from than the real "
        "case has.",
    )

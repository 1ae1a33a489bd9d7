"""Show how a verifier or a classifier did on trials with a known answer."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from stylome.report.page import Block, Cell, Paragraph, Table

if TYPE_CHECKING:  # showing one analysis must not load the other
    from stylome.attribution.trials import HeldOut
    from stylome.verification.calibration import Trials

_SOURCES = {
    "reference": (
        "The method was tried on the reference's own authors, across works, and as near this case's lengths "
        "as their texts allow."
    ),
    "training": (
        "The method was tried on the model's training texts, each trial held out from the calibration."
    ),
    "population": (
        "These figures come from trials on writers of the built-in population whom the method had not learnt "
        "from. A reference of people like the suspect would test it on texts like yours."
    ),
    "built-in": (
        "No error rate could be measured on your own texts: that takes a reference of six or more named "
        "authors. These figures come from an even sample of trials on public corpora, "
        "and your texts may be harder."
    ),
}
_CONDITIONS = {
    "subject": "the other writer was chosen for writing on the suspect's subject",
    "edition": "both sides had the same made-up printer",
    "foreign": "both sides were of another kind or group than the reference",
    "two editions": "the sides had different made-up printers",
    "two genres": "the sides were of different genres (strangers' texts stand for both kinds of trial)",
}
COLUMNS = ["same-author trials", "different-author trials", "strangers above 1", "author below 1", "Cllr"]
NOTE = (
    "The two shares count every ratio on the wrong side of 1, however slightly, and so are higher than "
    "those of wrong verdicts, which need 10. Cllr is 0 for a perfect method and 1 for a useless one."
)


def trials_row(trials: Trials) -> list[Cell]:
    """Return a verifier's figures as a row under `COLUMNS`."""
    figures = trials.summary()
    rates = [f"{figures[name]:.0%}" for name in ("false_acceptance_rate", "false_rejection_rate")]
    return [figures["same_author"], figures["different_author"], *rates, f"{figures['cllr']:.2f}"]


def _source(trials: Trials) -> str:
    if trials.condition == "plain":
        return _SOURCES[trials.source]
    return (
        "No trials at hand are like this case, so the figures come from an even sample of trials on "
        f"public corpora in which {_CONDITIONS[trials.condition]}."
    )


def trials_blocks(tried: Sequence[Trials]) -> list[Block]:
    """Return a table of a verifier's error rates, after a note on where its trials came from."""
    sources = dict.fromkeys(map(_source, tried))
    tried = sorted(tried, key=lambda trials: trials.lengths or (0, 0))
    columns, rows = COLUMNS, list(map(trials_row, tried))
    if len(tried) > 1:
        columns = ["trials", "questioned words", *columns]
        rows = [
            [t.source if t.condition == "plain" else t.condition, t.lengths[1] if t.lengths else "any", *row]
            for t, row in zip(tried, rows, strict=True)
        ]
    table = Table("How the method did on trials with a known answer", columns, rows, NOTE)
    return [*(Paragraph(source) for source in sources), table]


def wrong_verdicts(tried: Sequence[Trials]) -> list[Block]:
    """Say in plain words how often trials gave a wrong verdict. Of several sets, the worst counts."""
    if not tried:
        return []
    others = max((t.log10_lrs[~t.same] >= 1 for t in tried), key=lambda wrong: wrong.mean())
    own = max((t.log10_lrs[t.same] <= -1 for t in tried), key=lambda wrong: wrong.mean())
    same, different = (f"{wrong.sum():,} of {len(wrong):,}" for wrong in (others, own))
    return [
        Paragraph(
            f"On trials with a known answer, the method wrongly said “same” for {same} texts by another "
            f"writer, and wrongly said “different” for {different} by the author."
            + " Those are the worst of its sets of trials."
            * (len(tried) > 1)
        )
    ]


def held_out_data(held: HeldOut | None) -> dict[str, float] | None:
    """Return a classifier's accuracy on held-out works as JSON data."""
    return (
        {"trials": len(held.authors), "words": held.typical_words, "accuracy": held.accuracy}
        if held
        else None
    )


def held_out_table(tried: Sequence[HeldOut]) -> Table:
    """Return a table of a classifier's accuracy on held-out works, with a row for each excerpt length."""
    return Table(
        "How often the right candidate came first on the candidates' own texts",
        ["words", "excerpts", "right"],
        sorted((held.typical_words, len(held.authors), f"{held.accuracy:.0%}") for held in tried),
        "Each excerpt was judged without its own work, and so with less text to learn from than the real "
        "case has.",
    )

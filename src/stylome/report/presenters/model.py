"""Show a trained model."""

from typing import Any

from stylome.advice import counted
from stylome.report.page import Page, Paragraph, Table
from stylome.report.trials import COLUMNS, NOTE, trials_row
from stylome.verification.models.model import Model
from stylome.verification.scorers import scorer_named

FORMATS = {".stylome": lambda value, _: value.to_bytes()}


def data(value: Model) -> dict[str, Any]:
    parts = [
        {"name": name, "chosen": part.scorer.settings(), "trials": part.default_calibration.trials.summary()}
        for name, part in value.parts.items()
    ]
    return {"method": value.method, "parts": parts}


def table(value: Model) -> Table:
    rows = [[name, *trials_row(part.default_calibration.trials)] for name, part in value.parts.items()]
    return Table("How it did on held-out trials", ["set", *COLUMNS], rows, NOTE)


def page(value: Model) -> Page:
    texts, scorer = (
        sum(len(part.reference.author_ids) for part in value.parts.values()),
        scorer_named(value.method),
    )
    chosen = [
        Paragraph(
            f"Chosen for {name}: "
            + ", ".join(f"{key.replace('_', ' ')} {v}" for key, v in settings.items())
            + "."
        )
        for name, part in value.parts.items()
        if (settings := part.scorer.settings())
    ]
    return Page(
        title="A trained verifier",
        answer=f"The {value.method} verifier was trained on {counted(texts, 'work')}, or parts of works.",
        caveat=(
            f"It suits texts of their language and genre. It holds {scorer.keeps}, so keep it as "
            "confidential as the texts."
        ),
        evidence=chosen,
        trust=[table(value)],
        method=scorer.description,
        sources=scorer.sources,
    )

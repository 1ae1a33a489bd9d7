"""Show a comparison of verifiers."""

from functools import partial
from typing import TYPE_CHECKING, Any

from stylome.evaluation.verifiers import VerifierComparison
from stylome.report.page import Cell, Page, Picture, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TITLES = {
    "auc": "AUC",
    "c_at_1": "c@1",
    "product": "AUC × c@1",
    "f05u": "F0.5u",
    "brier": "Brier",
    "equal_error_rate": "equal error rate",
    "cllr": "Cllr",
    "min_cllr": "minimum Cllr",
}
_NOTE = (
    "In brackets: 95% intervals, from resampling the known sides. For the last four measures, lower is "
    "better."
)


def data(value: VerifierComparison) -> dict[str, Any]:
    methods = [
        {
            "method": method,
            **figures,
            "intervals": {k: list(v) for k, v in value.intervals[method].items()},
            "sets": dict(value.by_set[method]),
        }
        for method, figures in value.figures.items()
    ]
    return {"task": "verification", "design": value.design, "trials": len(value.same), "methods": methods}


def table(value: VerifierComparison) -> Table:
    columns = ["method", *(name + end for name in _TITLES for end in ("", "_low", "_high"))]
    rows: list[list[Cell]] = [
        [method, *(number for name in _TITLES for number in (figures[name], *value.intervals[method][name]))]
        for method, figures in value.figures.items()
    ]
    return Table("Verifiers", columns, rows)


def page(value: VerifierComparison) -> Page:
    methods = list(value.figures)
    best = min(methods, key=lambda method: value.figures[method]["cllr"])
    figures = value.figures[best]
    rows = [
        [
            title,
            *(
                "{:.2f} ({:.2f}–{:.2f})".format(value.figures[m][name], *value.intervals[m][name])
                for m in methods
            ),
        ]
        for name, title in _TITLES.items()
    ]
    by_set = [
        [name, *("{product:.3f}; {cllr:.2f}".format(**value.by_set[m][name]) for m in methods)]
        for name in value.by_set[best]
    ]
    return Page(
        title="Which verifier works on these texts?",
        answer=(
            f"On {len(value.same):,} trials, {best} {'does best, with' if len(methods) > 1 else 'has'} an "
            f"equal error rate of {figures['equal_error_rate']:.0%} and a Cllr of {figures['cllr']:.2f}, "
            "where 0 is perfect and 1 is useless."
        ),
        caveat=(
            f"{_close(value, best)}The trials come from {value.design}. The figures hold for texts of this "
            "kind and length alone."
        ),
        pictures=[Picture("ROC curves and Tippett plots", partial(_draw, value))],
        evidence=[
            Table("All trials", ["measure", *methods], rows, _NOTE),
            Table("AUC × c@1 and Cllr, by set", ["set", *methods], by_set),
        ],
        method="stylome's own methods went through the same calibration and guards as a real case.",
    )


def _close(value: VerifierComparison, best: str) -> str:
    highest = value.intervals[best]["cllr"][1]
    rivals = [name for name, own in value.figures.items() if name != best and own["cllr"] <= highest]
    return f"The lead over {' and '.join(rivals)} may be chance. " if rivals else ""


def _draw(value: VerifierComparison, caption: str) -> "Figure":
    from stylome.report.figures.evaluation import draw_verifiers

    return draw_verifiers(value, caption)

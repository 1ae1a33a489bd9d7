"""Show a comparison of classifiers."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from stylome.evaluation.classifiers import ClassifierComparison
from stylome.report.page import Cell, Page, Picture, Table

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_MISTAKES_SHOWN = 20


def data(value: ClassifierComparison) -> dict[str, Any]:
    methods = [
        {
            "method": method,
            "accuracy": own[value.words],
            "macro_f1": value.macro_f1[method],
            "by_length": [{"words": words, "accuracy": accuracy} for words, accuracy in own.items()],
            "confusion": value.confusions[method].tolist(),
        }
        for method, own in value.accuracies.items()
    ]
    return {"task": "attribution", "authors": list(value.authors), "words": value.words, "methods": methods}


def table(value: ClassifierComparison) -> Table:
    rows: list[list[Cell]] = [
        [method, words, accuracy]
        for method, own in value.accuracies.items()
        for words, accuracy in own.items()
    ]
    return Table("Accuracy by length", ["method", "words", "accuracy"], rows)


def page(value: ClassifierComparison) -> Page:
    best = value.best
    lengths = [f"{words:,} words" for words in value.accuracies[best]]
    rows = [
        [method, *(f"{accuracy:.0%}" for accuracy in own.values())]
        for method, own in value.accuracies.items()
    ]
    return Page(
        title="Which classifier works on these texts?",
        answer=(
            f"On excerpts of {value.words:,} words by {len(value.authors):,} authors, {best} "
            f"{'does best, and ' * (len(rows) > 1)}puts the right one first in "
            f"{value.accuracies[best][value.words]:.0%}."
        ),
        caveat=(
            "The true author was always among the candidates, and each excerpt was judged without its own "
            "work."
        ),
        pictures=[
            Picture("Accuracy against the length of the text", partial(_draw_lengths, value)),
            Picture(
                f"Whom {best} puts first (columns) for each true author (rows)",
                partial(_draw_confusion, value),
            ),
        ],
        evidence=[
            Table("The right author first", ["method", *lengths], rows),
            _mistakes(value),
        ],
        method="Each author's works were divided into up to three folds, and each fold was held out in turn.",
    )


def _mistakes(value: ClassifierComparison) -> Table:
    counts = value.confusions[value.best]
    pairs = sorted(((i, j) for i, j in np.argwhere(counts) if i != j), key=lambda pair: -counts[pair])
    rows: list[list[Cell]] = [
        [value.authors[i], value.authors[j], int(counts[i, j]), int(counts[i].sum())]
        for i, j in pairs[:_MISTAKES_SHOWN]
    ]
    columns = ["author", "taken for", "times", "out of"]
    return Table(f"The commonest mistakes of {value.best}", columns, rows, terminal_rows=5)


def _draw_lengths(value: ClassifierComparison, caption: str) -> "Figure":
    from stylome.report.figures.evaluation import draw_lengths

    return draw_lengths(value, caption)


def _draw_confusion(value: ClassifierComparison, caption: str) -> "Figure":
    from stylome.report.figures.matrix import draw_shares

    counts = value.confusions[value.best]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    caption = f"Rows: true authors. Columns: first by {value.best}. {caption}"
    return draw_shares(shares, value.authors, value.authors, "Share of the row", caption)

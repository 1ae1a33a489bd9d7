"""Draw methods side by side. Each has a dash pattern as well as a colour."""

from collections.abc import Iterable
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from stylome.evaluation.classifiers import ClassifierComparison
from stylome.evaluation.verifiers import VerifierComparison
from stylome.report.figures import style
from stylome.report.palette import GROUPS
from stylome.scoring.metrics import roc_points

_DASHES = ("-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 3)))


def _pens(methods: Iterable[str]) -> dict[str, dict[str, Any]]:
    return {
        method: {"color": colour, "linestyle": dashes, "linewidth": 1.3}
        for method, colour, dashes in zip(methods, cycle(GROUPS), cycle(_DASHES))
    }


def _with_legend(figure: Figure, caption: str) -> Figure:
    figure.legend(
        loc="outside upper center", ncols=6, frameon=False, fontsize=style.LABEL_SIZE, handlelength=3
    )
    return style.finish(figure, caption)


def draw_verifiers(value: VerifierComparison, caption: str) -> Figure:
    """Draw each verifier's ROC curve and Tippett plot."""
    figure = style.blank_figure(height=3.7)
    roc, tippett = map(style.styled, figure.subplots(1, 2))
    roc.plot([0, 1], [0, 1], color=style.FAINT, linewidth=0.8)
    tippett.axvline(0, color=style.FAINT, linewidth=0.8)
    for method, pen in _pens(value.log10_lrs).items():
        ratios = value.log10_lrs[method]
        roc.plot(*roc_points(ratios, value.same), label=method, **pen)
        for own, rising in ((ratios[value.same], True), (ratios[~value.same], False)):
            shares = np.arange(1, len(own) + 1) / len(own)
            tippett.plot(np.sort(own), shares if rising else shares[::-1], **pen)
    roc.set(
        xlabel="Different authors accepted", ylabel="Same authors accepted", xlim=(-0.01, 1), ylim=(0, 1.01)
    )
    tippett.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    tippett.xaxis.set_major_formatter(lambda power, _: f"{10**power:g}")
    tippett.set(xlabel="Likelihood ratio", ylabel="Share of trials", ylim=(0, 1.01))
    for axis in (roc.xaxis, roc.yaxis, tippett.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    key = (
        "Left: ROC curves. Right: Tippett plot, with different authors above each ratio (falling) and same "
        "authors below it (rising)."
    )
    return _with_legend(figure, f"{key} {caption}")


def draw_lengths(value: ClassifierComparison, caption: str) -> Figure:
    """Draw each classifier's accuracy against the length of the excerpt."""
    figure, axes = style.new_figure(height=3.6)
    lengths = list(value.accuracies[value.best])
    for method, pen in _pens(value.accuracies).items():
        axes.plot(
            np.log2(lengths),
            list(value.accuracies[method].values()),
            marker="o",
            markersize=3,
            label=method,
            **pen,
        )
    axes.set_xticks(np.log2(lengths), [f"{words:,}" for words in lengths])
    axes.set(xlabel="Words of questioned text", ylabel="Right author first", ylim=(0, 1.02))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return _with_legend(figure, caption)

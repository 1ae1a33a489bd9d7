"""Draw a verification case among the same-author and different-author trials."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from stylome.report.figures.style import INK, LABEL_SIZE, finish, new_figure
from stylome.report.palette import AGAINST, FOR, NEUTRAL
from stylome.report.wording import shortened
from stylome.verification.calibration import Trials

_BIN = 0.2
_LONGEST_NAME = 40


def draw_case(trials: Trials, cases: Mapping[str, float], caption: str) -> Figure:
    """Draw histograms of the trials. `cases` holds the log10 likelihood ratio of each questioned text."""
    figure, axes = new_figure(height=3.4)
    sizes = np.abs([*trials.log10_lrs, *cases.values()])
    reach = _BIN * (1 + np.ceil(sizes.max(initial=1.5, where=np.isfinite(sizes)) / _BIN))
    edges = np.arange(-reach, reach + _BIN / 2, _BIN)
    axes.axvspan(-1, 1, color="#F1F1F1", linewidth=0)
    kinds = ((~trials.same, AGAINST, "////", "Different authors"), (trials.same, FOR, None, "Same author"))
    for chosen, colour, hatch, name in kinds:
        shares = np.histogram(trials.log10_lrs[chosen], edges)[0] / chosen.sum()
        face = (colour, 0.1 if hatch else 0.4)
        axes.stairs(
            shares,
            edges,
            fill=True,
            facecolor=face,
            edgecolor=colour,
            linewidth=1,
            hatch=hatch,
            label=f"{name} ({chosen.sum():,} trials)",
        )
    top = axes.get_ylim()[1] * 1.25
    label = (
        shortened(next(iter(cases)), _LONGEST_NAME) if len(cases) == 1 else f"{len(cases):,} questioned texts"
    )
    ratios = list(cases.values())
    axes.vlines(ratios, 0, top * 0.86, color=INK, linewidth=1.4 if len(cases) == 1 else 0.4)
    axes.plot(ratios, [top * 0.86] * len(ratios), "v", color=INK, markersize=6, label=f" {label}")
    for place, verdict in ((-(reach + 1) / 2, "different"), (0, "inconclusive"), ((reach + 1) / 2, "same")):
        axes.text(place, top * 0.98, verdict, ha="center", va="top", size=LABEL_SIZE, color=NEUTRAL)
    powers = range(-int(reach), int(reach) + 1)
    axes.set_xticks(powers, [f"{10 ** abs(power):,}" for power in powers])
    scale = "←  for another writer        Times as likely        for the known author  →"
    axes.set(xlim=(-reach, reach), ylim=(0, top), xlabel=scale, ylabel="Share of trials")
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    title = "Trials on public corpora, not on these texts" if trials.source == "built-in" else None
    figure.legend(
        loc="outside upper center",
        ncols=3,
        frameon=False,
        fontsize=LABEL_SIZE,
        title=title,
        title_fontsize=LABEL_SIZE,
    )
    return finish(figure, caption)

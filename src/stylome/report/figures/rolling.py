"""Draw the authors or styles along a text. Each has its own row, so the figure needs no colour."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from stylome.attribution.rolling import Rolling
from stylome.report.figures import style
from stylome.report.palette import NEUTRAL, colours_of
from stylome.report.wording import shortened

_MOST_ROWS = 10
_CURVE, _BAR = 0.62, 0.12  # of a row's height
_SMOOTHED_POINTS = 60


def draw_rolling(value: Rolling, labels: Sequence[str], nobody: str, caption: str) -> Figure:
    """Draw the segments. `labels` names each one's author or style, and `nobody` names an outsider."""
    names = [*value.candidates, nobody]
    rows = list(dict.fromkeys(labels))
    if value.candidates:
        likeliest = [
            names[i] for i in np.argsort(-value.curves.max(axis=0), kind="stable") if value.curves[:, i].any()
        ]
        rows = list(dict.fromkeys([*rows, *likeliest]))[: max(_MOST_ROWS, len(rows))]
        figure, axes = style.new_figure(height=1.0 + 0.45 * len(rows))
        caption = f"Shaded: each author's probability, from 0 to 1. Bars: the segments. {caption}"
    else:
        figure = style.blank_figure(height=2.6 + 0.25 * len(rows))
        above, axes = map(
            style.styled, figure.subplots(2, sharex=True, height_ratios=[1.7, 0.25 * len(rows)])
        )
        _draw_scores(above, value)
        verdict = "" if len(value.segments) > 1 else ", which is too weak to be a change"
        caption = f"Above: the sharpest contrast in the text{verdict}. Below: the segments. {caption}"
    colours = colours_of(rows)
    for row, name in enumerate(rows):
        spans = [
            (s.start, s.end - s.start)
            for s, label in zip(value.segments, labels, strict=True)
            if label == name
        ]
        axes.broken_barh(
            spans,
            (-row - 2 * _BAR, _BAR) if value.candidates else (-row, _CURVE),
            color=style.INK,
            linewidth=0,
        )
        if value.candidates:
            heights = _CURVE * value.curves[:, names.index(name)] - row
            axes.stairs(heights, value.edges, baseline=-row, fill=True, color=colours[name], alpha=0.6)
            axes.axhline(-row, color=NEUTRAL, linewidth=0.4)
    axes.set_yticks(_CURVE / 2 - np.arange(len(rows)), [shortened(name) for name in rows])
    axes.tick_params(axis="y", length=0)
    axes.set(xlim=(0, value.words), ylim=(0.6 - len(rows), 0.8), xlabel="Words from the start")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return style.finish(figure, caption)


def _draw_scores(axes: Axes, value: Rolling) -> None:
    middles, scores = (value.edges[1:] + value.edges[:-1]) / 2, value.curves[:, 0]
    window = np.ones(max(3, len(scores) // _SMOOTHED_POINTS))
    axes.plot(middles, scores, ".", color=NEUTRAL, markersize=2, alpha=0.5, rasterized=len(middles) > 2_000)
    axes.plot(
        middles,
        np.convolve(scores, window, "same") / np.convolve(0 * scores + 1, window, "same"),
        color=style.INK,
        linewidth=1,
    )
    for segment in value.segments[1:]:
        axes.axvline(segment.start, color=style.INK, linewidth=0.6, linestyle="--")
    axes.set_ylabel("Style score of each piece")

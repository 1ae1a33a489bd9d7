"""Draw the authors or styles along a text. Each has its own row, so the figure needs no colour."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from stylome.arrays import Floats
from stylome.attribution.hands import Rolling
from stylome.report.figures import style
from stylome.report.palette import NEUTRAL, colours_of
from stylome.report.wording import distinct

_MOST_ROWS = 10
_CURVE, _BAR = 0.62, 0.12  # of a row's height
_SMOOTHED_POINTS = 60
_MOST_NAMED = 45
_DASHES = ("-", "--", "-.", ":")


def draw_rolling(value: Rolling, labels: Sequence[str], nobody: str, caption: str) -> Figure:
    """Draw the segments. `labels` names each one's author or style, and `nobody` names an outsider."""
    names = [*value.candidates, nobody]
    rows = list(dict.fromkeys(labels))
    if value.candidates:
        likeliest = [
            names[i] for i in np.argsort(-value.curves.max(axis=0), kind="stable") if value.curves[:, i].any()
        ]
        rows = list(dict.fromkeys([*rows, *likeliest]))[: max(_MOST_ROWS, len(rows))]
    colours = {name: colour for name, colour in colours_of(rows).items() if name is not None}
    height = (0.45 if value.candidates else 0.25) * len(rows)
    below = "Shaded: each author's probability, from 0 to 1. Bars: the segments."
    if value.candidates and value.scores is None:
        figure, axes = style.new_figure(height=1.2 + height)
        above, caption = axes, f"{below} {caption}"
    else:
        figure = style.blank_figure(height=2.8 + height)
        above, axes = map(style.styled, figure.subplots(2, sharex=True, height_ratios=[1.7, height]))
        if value.scores is None:
            _draw_leaning(above, value)
            verdict = "" if len(value.segments) > 1 else ", which is too weak to be a change"
            caption = f"Above: the sharpest contrast in the text{verdict}. Below: the segments. {caption}"
        else:
            _draw_windows(above, value, value.scores, colours)
            caption = f"Above: how near each window is to each candidate. {below} {caption}"
    _draw_rows(axes, value, labels, names, colours)
    _mark_landmarks(above, axes, value)
    return style.finish(figure, caption)


def _draw_rows(
    axes: Axes, value: Rolling, labels: Sequence[str], names: Sequence[str], colours: Mapping[str, str]
) -> None:
    rows = list(colours)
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
    axes.set_yticks(_CURVE / 2 - np.arange(len(rows)), distinct(rows))
    axes.tick_params(axis="y", length=0)
    axes.set(xlim=(0, value.words), ylim=(0.6 - len(rows), 0.8), xlabel="Words from the start")
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))


def _mark_landmarks(top: Axes, bottom: Axes, value: Rolling) -> None:
    """Draw a line where each scene or chapter begins, and name as many as there is room for."""
    named: list[tuple[str, int]] = []
    for name, start in value.landmarks:
        if not named or start - named[-1][1] >= value.words / _MOST_NAMED:
            named.append((name, start))
    lines = value.landmarks if len(value.landmarks) <= 3 * _MOST_NAMED else named
    for axes in {top, bottom}:
        for _, start in lines:
            axes.axvline(start, color=NEUTRAL, linewidth=0.4, linestyle=":")
    if named:
        ticks = top.secondary_xaxis("top")
        ticks.set_xticks([start for _, start in named], distinct([name for name, _ in named]), rotation=90)
        ticks.tick_params(labelsize="small", length=2)
        ticks.spines["top"].set_visible(False)


def _draw_windows(axes: Axes, value: Rolling, scores: Floats, colours: Mapping[str, str]) -> None:
    middles = (value.edges[1:] + value.edges[:-1]) / 2
    names = [name for name in colours if name in value.candidates]
    for number, (name, label) in enumerate(zip(names, distinct(names), strict=True)):
        own = scores[:, value.candidates.index(name)]
        axes.plot(middles, own, _DASHES[number % len(_DASHES)], color=colours[name], label=label)
    axes.set_ylabel("Likeness")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize="small")


def _draw_leaning(axes: Axes, value: Rolling) -> None:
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

"""Draw tables of numbers as heat maps."""

from collections.abc import Mapping, Sequence
from itertools import groupby

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy.cluster.hierarchy import leaves_list
from scipy.spatial.distance import squareform

from stylome.arrays import Floats
from stylome.explore.linkage import link
from stylome.explore.neighbours import Distances
from stylome.report.figures import style
from stylome.report.palette import colours_of
from stylome.report.wording import chance, distinct, labelled

_MOST_LABELLED = 130
_MOST_BY_NAME = 60  # texts. With more, groups are named, since the names would be too small on a page.
_MOST_RUNS, _MOST_PIXELS = 45, 1_000
_CELL_INCHES, _LEAST_INCHES, _BAR_INCHES = 0.115, 3.2, 1.0
_NAME_SIZE = 7
_SCORE_INCHES = 0.4
_SHARE_INCHES, _MOST_WRITTEN = 0.22, 30


def draw_distances(value: Distances, caption: str) -> Figure:
    """Draw a distance matrix in the order of a tree, so that groups of similar texts are dark squares."""
    order = leaves_list(link(squareform(value.distances, checks=False), "average"))
    step = -(-len(order) // _MOST_PIXELS)
    order = order[::step]
    shades = np.ma.masked_array(value.distances[np.ix_(order, order)], np.eye(len(order), dtype=bool))
    groups = [value.grouping.labels[text] for text in order]
    places: Sequence[float] = range(len(order))
    if len(order) <= (_MOST_BY_NAME if any(groups) else _MOST_LABELLED):
        names = labelled([value.documents[text].name for text in order], groups)
        side = max(_LEAST_INCHES, len(order) * _CELL_INCHES) + max(style.text_widths(names, _NAME_SIZE))
    else:
        side, runs = style.WIDTH - _BAR_INCHES, _long_runs(groups)
        places, groups = list(runs), list(runs.values())
        names = distinct(list(runs.values()))
        shown = f"One text in {step}" if step > 1 else "All texts"
        caption = (
            f"{shown}, in the order of a tree{', with long runs of one group named' * bool(runs)}. {caption}"
        )
    figure, axes = style.new_figure(side + _BAR_INCHES, side + style.caption_height(caption, side) + 0.1)
    shading = colormaps["Blues_r"].with_extremes(bad=style.FAINT)
    image = axes.imshow(shades, cmap=shading, interpolation="none", aspect="auto")
    colours = colours_of(value.grouping.labels)
    for axis, turn in ((axes.xaxis, 90), (axes.yaxis, 0)):
        axis.set_ticks(places, names, rotation=turn, size=_NAME_SIZE)
        for label, group in zip(axis.get_ticklabels(), groups, strict=False):
            label.set_color(colours[group])
    axes.tick_params(length=0)
    style.styled(figure.colorbar(image, label="distance", shrink=0.6, aspect=30).ax)
    return style.finish(figure, caption)


def _long_runs(groups: Sequence[str | None]) -> dict[float, str]:
    """Return the runs of one group that have room for its name, keyed by their middles."""
    runs, start = {}, 0
    for group, members in groupby(groups):
        length = len(list(members))
        if group and length >= len(groups) / _MOST_RUNS:
            runs[start + (length - 1) / 2] = group
        start += length
    return runs


def draw_scores(
    panels: Mapping[str, Floats], rows: Sequence[str], counts: Sequence[int], caption: str
) -> Figure:
    """Draw tables of scores up to 1 side by side, with a column for each number of features."""
    width = max(style.WIDTH, 1.3 + len(panels) * len(counts) * _SCORE_INCHES)
    figure = style.blank_figure(width, 0.2 * len(rows) + 1.2)
    for axes, (title, scores) in zip(
        figure.subplots(1, len(panels), sharey=True), panels.items(), strict=True
    ):
        lowest = float(scores.min(initial=0.9, where=np.isfinite(scores)))
        style.styled(axes).imshow(
            scores, cmap="Blues", vmin=lowest, vmax=1, aspect="auto", interpolation="none"
        )
        for (row, column), score in np.ndenumerate(scores):
            _write(axes, row, column, f"{score:.2f}", float(score - lowest) / (1 - lowest))
        axes.set_xticks(range(len(counts)), [f"{count:,}" for count in counts], size=_NAME_SIZE)
        axes.set_yticks(range(len(rows)), rows)
        axes.set_xlabel("features")
        axes.set_title(title, size=style.TEXT_SIZE, color=style.INK)
        axes.tick_params(length=0)
    return style.finish(figure, caption)


def draw_shares(
    shares: Floats, rows: Sequence[str], columns: Sequence[str], title: str, caption: str
) -> Figure:
    """Draw a table of shares from 0 to 1, with its rows and columns named if there is room."""
    down, across = (distinct(names) if len(names) <= _MOST_LABELLED else [] for names in (rows, columns))
    left, top = (max(style.text_widths(names, _NAME_SIZE), default=0) for names in (down, across))
    cell = _SHARE_INCHES if max(shares.shape) <= _MOST_WRITTEN else _CELL_INCHES
    width, height = (min(count, _MOST_LABELLED) * cell for count in shares.shape[::-1])
    width = max(left + width + _BAR_INCHES, 4.5)
    figure, axes = style.new_figure(
        width, max(top + height, 1.8) + style.caption_height(caption, width) + 0.2
    )
    image = axes.imshow(shares, cmap="Blues", vmin=0, vmax=1, aspect="auto", interpolation="none")
    if cell == _SHARE_INCHES:
        for row, column in np.argwhere(shares >= 0.01):
            share = float(shares[row, column])
            _write(axes, row, column, chance(share).removesuffix("%"), share)
    axes.set_yticks(range(len(down)), down, size=_NAME_SIZE)
    axes.set_xticks(range(len(across)), across, size=_NAME_SIZE, rotation=90)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    bar = figure.colorbar(
        image, label=title, format=PercentFormatter(1), aspect=25, shrink=min(1, 3 / max(height, 1))
    )
    style.styled(bar.ax)
    return style.finish(figure, caption)


def _write(axes: Axes, row: int, column: int, text: str, darkness: float) -> None:
    ink = "white" if darkness > 0.6 else style.INK
    axes.text(column, row, text, size=_NAME_SIZE, color=ink, ha="center", va="center_baseline")

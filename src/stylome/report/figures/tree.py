"""Draw a tree with its root on the left and a row for each text. A fixed layout makes this fast."""

from itertools import groupby

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from stylome.report.figures import style
from stylome.report.outline import Outline, per_cent
from stylome.report.palette import colours_of

_ROW_INCHES, _ROOMY_ROW_INCHES, _ROOMY_UP_TO = 0.145, 0.22, 20
_LEAST_TREE_INCHES = 3.0
_AXIS_INCHES, _GAP_INCHES, _CLUSTER_INCHES = 0.45, 0.05, 0.35
_SUPPORT_SIZE, _SUPPORT_INCHES, _SUPPORT_ROWS = 6, 0.17, 0.7
_BAND = "#F0F0F0"
_SLACK = 0.02  # of the tree's height, so that the root's line is not cut by the edge


def draw_tree(layout: Outline, scale: str | None, caption: str) -> Figure:
    """Draw a tree. `scale` is the title of the axis of heights, or None for a consensus tree."""
    rows = len(layout.rows)
    labels = max(style.text_widths([row.label for row in layout.rows], style.LABEL_SIZE)) + _GAP_INCHES
    beside = labels + (_CLUSTER_INCHES if any(row.cluster for row in layout.rows) else 0)
    width = max(style.WIDTH, _LEAST_TREE_INCHES + beside + 2 * style.MARGIN)
    across = width - beside - 3 * style.MARGIN
    down = rows * (_ROOMY_ROW_INCHES if rows <= _ROOMY_UP_TO else _ROW_INCHES)
    foot = style.caption_height(caption, width) + (_AXIS_INCHES if scale else 0)
    height = down + foot + style.MARGIN
    figure = style.blank_figure(width, height, laid_out=False)
    axes = style.styled(
        figure.add_axes((2 * style.MARGIN / width, foot / height, across / width, down / height))
    )
    tallest = (layout.heights[layout.forks[0].node] or 1) * (1 + _SLACK)
    axes.set(xlim=(tallest, 0), ylim=(rows - 0.5, -0.5), yticks=[])
    axes.spines["left"].set_visible(False)
    if scale:
        axes.set_xlabel(scale)
        axes.locator_params(axis="x", nbins=5)
    else:
        axes.set_axis_off()
    _draw_branches(axes, layout, tallest / across)
    _draw_clusters(axes, layout, -beside * tallest / across)
    return style.finish(figure, caption)


def _draw_branches(axes: Axes, layout: Outline, per_inch: float) -> None:
    """Draw the branches and labels. A branch has its group's colour as long as it holds no other group."""
    colours = colours_of(row.group for row in layout.rows)
    levels: dict[int, float] = {row.node: line for line, row in enumerate(layout.rows)}
    groups = {row.node: row.group for row in layout.rows}
    ends = dict.fromkeys(levels, 0.0)
    lines, line_colours, supports = [], [], []
    for fork in reversed(layout.forks):
        x = ends[fork.node] = layout.heights[fork.node]
        top, bottom = levels[fork.children[0]], levels[fork.children[-1]]
        levels[fork.node] = (top + bottom) / 2
        below = {groups[child] for child in fork.children}
        groups[fork.node] = below.pop() if len(below) == 1 else None
        lines += [[(x, top), (x, bottom)], *([(x, levels[c]), (ends[c], levels[c])] for c in fork.children)]
        line_colours += [colours[groups[node]] for node in [fork.node, *fork.children]]
        if fork.support is not None:
            supports.append((fork.support, x, levels[fork.node]))
    _draw_supports(axes, supports, per_inch)
    branches = LineCollection(
        lines, colors=line_colours, linewidths=0.9, capstyle="projecting", clip_on=False
    )
    axes.add_collection(branches, autolim=False)
    for line, row in enumerate(layout.rows):
        x, colour = -_GAP_INCHES * per_inch, colours[row.group]
        axes.text(x, line, row.label, size=style.LABEL_SIZE, color=colour, va="center_baseline")


def _draw_supports(axes: Axes, places: list[tuple[float, float, float]], per_inch: float) -> None:
    """Write supports on the forks, since a stem may be too short. Where two overlap, keep the higher."""
    plate = {"boxstyle": "round,pad=0.08", "facecolor": "white", "linewidth": 0}
    drawn: list[tuple[float, float]] = []
    for support, x, y in sorted(places, reverse=True):
        if any(abs(x - a) < _SUPPORT_INCHES * per_inch and abs(y - b) < _SUPPORT_ROWS for a, b in drawn):
            continue
        drawn.append((x, y))
        text = str(per_cent(support))
        axes.text(
            x, y, text, size=_SUPPORT_SIZE, color=style.INK, ha="center", va="center_baseline", bbox=plate
        )


def _draw_clusters(axes: Axes, layout: Outline, right: float) -> None:
    first = 0
    for turn, (cluster, rows) in enumerate(groupby(row.cluster for row in layout.rows)):
        size = len(list(rows))
        if cluster:
            if turn % 2 == 0:
                left = axes.get_xlim()[0]
                edges = first - 0.5, first + size - 0.5
                axes.fill_between([left, right], *edges, color=_BAND, linewidth=0, clip_on=False, zorder=0)
            middle = first + (size - 1) / 2
            axes.text(right, middle, f"{cluster} ", size=style.LABEL_SIZE, ha="right", va="center_baseline")
        first += size

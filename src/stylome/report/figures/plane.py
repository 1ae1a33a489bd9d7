"""Draw maps, loadings and networks as points on a plane, with labels that do not overlap."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from scipy.sparse import coo_array, csgraph

from stylome.arrays import Floats, Ints
from stylome.explore.maps import Map, classical_scaling
from stylome.explore.neighbours import Compared
from stylome.report.figures import style
from stylome.report.palette import NEUTRAL, colours_of
from stylome.report.wording import distinct, labelled, shortened

_MOST_NAMED_TEXTS, _MOST_NAMED_GROUPS, _MOST_IN_LEGEND = 130, 60, 12
_WIDEST_BY_NAME = 8.0  # inches. Shrunk from more to a page, the names could not be read.
_MOST_AS_SHAPES = 2_000
_LOADINGS_DRAWN = 40
_MARKERS = "os^DvPX"  # their number shares no factor with that of the colours, so pairs repeat late
_NAME_SIZE = 7
_NAME_INCHES = 1.15 * _NAME_SIZE / style.POINTS_PER_INCH
_LEFT_INCHES, _AXIS_INCHES, _LEGEND_ROW_INCHES = 0.75, 0.5, 0.19
_LEGEND_COLUMNS, _LONGEST_IN_LEGEND = 4, 15
_PADDING = 0.1
_SHORTEST_LEADER = 0.08
_POINT_RADIUS = 0.035
_REACHES = (0.055, 0.12, 0.2, 0.3, 0.42, 0.56, 0.72, 0.9)
_ANGLES = np.radians([0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240])
_GAP = 0.012
_LAYOUT_STEPS = 200


@dataclass(frozen=True)
class _Names:
    texts: list[str]
    places: Floats
    groups: Sequence[str | None]


def draw_map(value: Map, caption: str) -> Figure:
    names, legend = _names_of(value, value.coordinates)
    return _draw(value.coordinates, value.grouping.labels, names, legend, _axis_titles(value), caption)[0]


def draw_loadings(value: Map, caption: str) -> Figure:
    assert value.loadings is not None
    strongest = np.argsort(-np.linalg.norm(value.loadings, axis=1), kind="stable")[:_LOADINGS_DRAWN]
    shown = [shortened(value.features[i].replace(" ", "␣")) for i in strongest]
    names = _Names(shown, value.loadings[strongest], [None] * len(shown))
    titles = [f"loading on {value.axis} {axis}" for axis in (1, 2)]
    return _draw(value.loadings, [None] * len(value.loadings), names, False, titles, caption)[0]


def draw_network(value: Compared, links: Ints, caption: str) -> Figure:
    """Draw a network. Each row of `links` holds the indices of two texts and a weight."""
    strengths = links[:, 2] / links[:, 2].max()
    places = _network_layout(links[:, :2], strengths, len(value.documents))
    names, legend = _names_of(value, places)
    figure, axes = _draw(places, value.grouping.labels, names, legend, None, caption)
    lines = LineCollection(
        list(places[links[:, :2]]), linewidths=0.2 + 1.8 * strengths, colors="#C4C4C4", zorder=0
    )
    axes.add_collection(lines, autolim=False)
    return figure


def _axis_titles(value: Map) -> list[str]:
    shares = (
        ["", ""]
        if value.explained is None
        else [f" ({share:.1%} of the variance)" for share in value.explained]
    )
    return [f"{value.axis} {axis}{share}" for axis, share in enumerate(shares, 1)]


def _names_of(value: Compared, places: Floats) -> tuple[_Names, bool]:
    """Label each text or, if there are too many, each group. Also return whether a legend is needed."""
    groups, members = value.grouping.labels, value.grouping.members
    legend = 1 < len(members) <= _MOST_IN_LEGEND and max(map(len, members)) <= _LONGEST_IN_LEGEND
    if len(places) <= _MOST_NAMED_TEXTS:
        plain = distinct(names := [document.name for document in value.documents])
        with_groups = labelled(names, groups)
        legend &= with_groups != plain
        texts = plain if legend else with_groups
        if None in groups or len(members) < 2 or _width_for(texts) <= _WIDEST_BY_NAME:
            return _Names(texts, places, groups), legend
    named = [] if legend else sorted(members, key=lambda group: -len(members[group]))[:_MOST_NAMED_GROUPS]
    middles = np.array([_most_central(places[members[group]]) for group in named]).reshape(-1, 2)
    return _Names(distinct(named), middles, named), legend


def _width_for(names: list[str]) -> float:
    """Return the width in inches of a figure with room for these names."""
    return max(style.WIDTH, 3.2 * float(sum(style.text_widths(names, _NAME_SIZE)) * _NAME_INCHES) ** 0.5)


def _most_central(places: Floats) -> Floats:
    central: Floats = places[np.linalg.norm(places - np.median(places, axis=0), axis=1).argmin()]
    return central


def _draw(
    places: Floats,
    groups: Sequence[str | None],
    names: _Names,
    legend: bool,
    titles: list[str] | None,
    caption: str,
) -> tuple[Figure, Axes]:
    """Draw labelled points. The layout is fixed here, since labels are placed by their true size."""
    widths = style.text_widths(names.texts, _NAME_SIZE)
    sizes = np.column_stack([widths, np.full(len(widths), _NAME_INCHES)])
    width = _width_for(names.texts)
    left, axis = (_LEFT_INCHES, _AXIS_INCHES) if titles else (style.MARGIN, 0)
    area = np.array([width - left - 3 * style.MARGIN, 0.75 * width])
    span = _span(places, area)
    area[1] = area[0] * span[1] / span[0]
    corner, per_inch = (places.min(0) + places.max(0) - span) / 2, span[0] / area[0]
    anchors, points = (names.places - corner) / per_inch, (places[:_MOST_AS_SHAPES] - corner) / per_inch
    centres = _place_labels(anchors, sizes, points, area)
    if np.isnan(centres).any() and len(places) > len(anchors):  # in a dense cloud, names go over the points
        centres = _place_labels(anchors, sizes, points[:0], area)
    if unnamed := int(np.isnan(centres[:, 0]).sum()):
        caption = f"Names left out for want of room: {unnamed}. {caption}"
    foot = style.caption_height(caption, width) + axis
    head = 2 * style.MARGIN + legend * _LEGEND_ROW_INCHES * (-(-len(set(groups)) // _LEGEND_COLUMNS) + 0.5)
    height = foot + area[1] + head
    figure = style.blank_figure(width, height, laid_out=False)
    axes = style.styled(figure.add_axes((left / width, foot / height, area[0] / width, area[1] / height)))
    axes.set(xlim=(corner[0], corner[0] + span[0]), ylim=(corner[1], corner[1] + span[1]))
    if titles:
        axes.set(xlabel=titles[0], ylabel=titles[1])
    else:
        axes.set_axis_off()
    _draw_points(axes, places, groups, legend)
    _draw_names(axes, names, corner + centres * per_inch, sizes * per_inch, colours_of(groups), per_inch)
    return style.finish(figure, caption), axes


def _span(places: Floats, area: Floats) -> Floats:
    """Return the range of each axis, at one scale for both. A flat cloud gets a lower frame."""
    needed = np.ptp(places, axis=0) * (1 + 2 * _PADDING)
    per_inch = float((needed / area).max()) or 1
    return np.array([per_inch * area[0], max(needed[1], 0.6 * per_inch * area[1])])


def _draw_points(axes: Axes, places: Floats, groups: Sequence[str | None], legend: bool) -> None:
    colours = colours_of(groups)
    shapes = {group: _MARKERS[(i - 1) % len(_MARKERS)] for i, group in enumerate(colours)}
    size = float(np.clip(3_000 / len(places), 4, 22))
    look: dict[str, Any] = {
        "s": size,
        "linewidths": 0,
        "alpha": 0.85,
        "rasterized": len(places) > _MOST_AS_SHAPES,
    }
    drawn = list(dict.fromkeys(groups)) if legend else []
    sets = [[group] for group in drawn] or [[g for g in shapes if shapes[g] == shape] for shape in _MARKERS]
    handles = []
    for together in filter(None, map(set, sets)):
        chosen = [i for i, group in enumerate(groups) if group in together]
        tints, shape = [colours[groups[i]] for i in chosen], shapes[next(iter(together))]
        handles.append(axes.scatter(places[chosen, 0], places[chosen, 1], c=tints, marker=shape, **look))
    if legend:
        labels = [group or "unknown" for group in drawn]
        axes.legend(
            handles,
            labels,
            frameon=False,
            fontsize=style.LABEL_SIZE,
            markerscale=5 / size**0.5,
            handletextpad=0.2,
            columnspacing=0.8,
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=_LEGEND_COLUMNS,
            borderaxespad=0,
        )


def _draw_names(
    axes: Axes, names: _Names, centres: Floats, sizes: Floats, colours: dict[str | None, str], per_inch: float
) -> None:
    leaders, tints = [], []
    plate = {"pad": 0, "facecolor": "white", "linewidth": 0, "alpha": 0.75}
    for text, place, group, centre, size in zip(
        names.texts, names.places, names.groups, centres, sizes, strict=True
    ):
        if np.isnan(centre[0]):
            continue
        ink = style.INK if colours[group] == NEUTRAL else colours[group]
        axes.text(
            centre[0], centre[1], text, size=_NAME_SIZE, color=ink, ha="center", va="center", bbox=plate
        )
        nearest = np.clip(place, centre - size / 2, centre + size / 2)
        if np.linalg.norm(nearest - place) > _SHORTEST_LEADER * per_inch:
            leaders.append([place, nearest])
            tints.append(colours[group])
    axes.add_collection(LineCollection(leaders, colors=tints, linewidths=0.4, alpha=0.7), autolim=False)


def _place_labels(anchors: Floats, sizes: Floats, points: Floats, area: Floats) -> Floats:
    """Return each label's centre in inches, clear of other labels and points, or NaN if none is free."""
    ways = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
    steps = np.concatenate([reach * ways for reach in _REACHES])
    # The label's nearest side or corner, and not its middle, lies a step away.
    sides = np.tile(np.sign(ways.round(6)), (len(_REACHES), 1))
    taken, halves = points, np.full(points.shape, _POINT_RADIUS)
    centres = np.full(anchors.shape, np.nan)
    crowding = np.exp(-np.linalg.norm(anchors[:, None] - anchors, axis=2) / _REACHES[2]).sum(1)
    for label in np.argsort(-crowding, kind="stable"):
        half = sizes[label] / 2 + _GAP
        tried = anchors[label] + steps + sides * half
        inside = ((tried >= half) & (tried <= area - half)).all(1)
        clash = (abs(tried[:, None] - taken) < half + halves).all(2).any(1)
        if (free := np.flatnonzero(inside & ~clash)).size:
            centres[label] = tried[free[0]]
            taken, halves = np.vstack([taken, centres[label]]), np.vstack([halves, half - _GAP])
    return centres


def _network_layout(pairs: Ints, strengths: Floats, texts: int) -> Floats:
    """Return Kamada and Kawai's layout, whose distances follow the shortest paths between nodes."""
    graph = coo_array((1 / (0.5 + strengths), tuple(pairs.T)), shape=(texts, texts))
    paths = csgraph.shortest_path(graph.tocsr(), directed=False)
    paths[np.isinf(paths)] = 1.2 * paths[np.isfinite(paths)].max()
    places = classical_scaling(paths).coordinates + np.random.default_rng(0).normal(0, 0.05, (texts, 2))
    weights = 1 / (paths + np.diag(np.full(texts, np.inf))) ** 2
    solver = np.linalg.pinv(np.diag(weights.sum(1)) - weights, hermitian=True, rtol=1e-10)
    for _ in range(_LAYOUT_STEPS):  # stress majorisation
        pulls = weights * paths / np.maximum(np.linalg.norm(places[:, None] - places, axis=2), 1e-9)
        places = solver @ (pulls.sum(1)[:, None] * places - pulls @ places)
    return places

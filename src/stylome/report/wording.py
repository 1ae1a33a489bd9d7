"""Format numbers, settings and names in the same way for the terminal, figures and reports."""

import re
from collections.abc import Iterable
from math import isnan

from stylome.report.page import Cell

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_FIGURE = re.compile(r"[-+−<>]?[\d,.]+%?")
_LONGEST_LABEL, _LONGEST_GROUP = 48, 24


def printable(text: str) -> str:
    """Replace the control characters by which a text could steer a terminal or break an SVG."""
    return _CONTROLS.sub("\ufffd", text)


def cell_text(cell: Cell) -> str:
    """Format a table's cell for people to read."""
    if cell is None or (isinstance(cell, float) and isnan(cell)):
        return "–"
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:,.0f}" if abs(cell) >= 1000 else f"{cell:.3f}"
    return f"{cell:,}" if isinstance(cell, int) else printable(cell)


def is_numeric(cells: Iterable[Cell]) -> bool:
    """Return whether a column holds figures, and so is aligned to the right."""
    return all(_FIGURE.fullmatch(c) if isinstance(c, str) else not isinstance(c, bool) for c in cells)


def setting_text(value: object) -> str:
    """Format an option's value for people to read."""
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return cell_text(value) if isinstance(value, bool) else str(value)


def chance(probability: float) -> str:
    """Format a probability in per cent, without ever rounding it to a certainty."""
    if 0 < probability < 0.01 or 0.99 < probability < 1:
        return "<1%" if probability < 0.5 else ">99%"
    return f"{probability:.0%}"


def shortened(label: str, longest: int = _LONGEST_LABEL) -> str:
    """Put a name on one line. A long one loses its middle, since both ends tell names apart."""
    label = " ".join(label.split())
    return label if len(label) <= longest else f"{label[: longest // 2]}…{label[1 - longest // 2 :]}"


def labelled(name: str, group: str | None) -> str:
    """Add a text's group to its name unless the name holds it, so that no figure relies on colour alone."""
    if group is None or group.casefold() in name.casefold():
        return shortened(name)
    return f"{shortened(name)} ({shortened(group, _LONGEST_GROUP)})"

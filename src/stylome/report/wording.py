"""Small pieces of wording that the terminal, figures and reports share."""

import re

from stylome.report.page import Cell

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """Without the control characters by which a text could steer a terminal or break an SVG."""
    return _CONTROLS.sub("\ufffd", text)


def cell_text(cell: Cell) -> str:
    """A table's cell as people read it."""
    if cell is None:
        return "–"
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:,.0f}" if abs(cell) >= 1000 else f"{cell:.3f}"
    return f"{cell:,}" if isinstance(cell, int) else printable(cell)


def chance(probability: float) -> str:
    """A probability in per cent, never rounded to a certainty."""
    if 0 < probability < 0.01 or 0.99 < probability < 1:
        return "<1%" if probability < 0.5 else ">99%"
    return f"{probability:.0%}"

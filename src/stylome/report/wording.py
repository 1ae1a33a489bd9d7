"""Format numbers, settings and names in the same way for the terminal, figures and reports."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from math import floor, isnan

from stylome.report.page import Cell

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_FIGURE = re.compile(r"[-+−<>]?[\d,.]+%?")
_LONGEST_LABEL, _LONGEST_GROUP = 48, 24
_MOST_NAMED = 4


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
    """Format a probability in per cent. It is never rounded up to a verdict's 80%, or to a certainty."""
    if 0 < probability < 0.01 or probability > 0.99:
        return "<1%" if probability < 0.5 else ">99%"
    return "79%" if 0.79 < probability < 0.8 else f"{probability:.0%}"


def times(log10_lr: float) -> str:
    """Format how many times likelier the likelier side is, rounded down so that it claims no more."""
    step = 10.0 ** (floor(abs(log10_lr)) - 1)
    ratio = floor(10 ** abs(log10_lr) / step + 1e-9) * step
    return f"{ratio:.1f}" if ratio < 10 else f"{ratio:,.0f}"


def listed(items: Sequence[str]) -> str:
    """Join some phrases with commas and a last "and"."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def pointing_to(found: Mapping[str, int], texts: int) -> str:
    """Say whom the style of several texts points to. `found` counts each one's verdicts."""
    if not found:
        return f"Inconclusive: the style gives no verdict for any of the {texts:,} texts."
    ranked = sorted(found, key=lambda whom: -found[whom])
    if found[ranked[0]] == texts:
        return f"The style points to {ranked[0]} for {'both' if texts == 2 else f'all {texts:,}'} texts."
    told = [f"to {whom} for {found[whom]:,}" for whom in ranked[:_MOST_NAMED]]
    told[0] += f" of the {texts:,} texts"
    if others := sum(found[whom] for whom in ranked[_MOST_NAMED:]):
        told.append(f"to others for {others:,}")
    rest = texts - sum(found.values())
    return f"The style points {listed(told)}." + f" It is inconclusive for {rest:,}." * bool(rest)


def details_note(texts: int, detailed: int) -> str:
    """Say so if some texts have no evidence of their own in the report."""
    return (
        f"The report gives the details of the first {detailed} texts only. A .json file has those of all "
        f"{texts:,}, or ask about the others by themselves."
    ) * (texts > detailed)


def shortened(label: str, longest: int = _LONGEST_LABEL) -> str:
    """Put a name on one line. A long one loses its middle, since both ends tell names apart."""
    label = " ".join(label.split())
    return label if len(label) <= longest else f"{label[: longest // 2]}…{label[1 - longest // 2 :]}"


def distinct(names: Sequence[str], longest: int = _LONGEST_LABEL) -> list[str]:
    """Shorten names. Those that would then look alike keep the part where they begin to differ."""
    alike = defaultdict(set)
    for name in names:
        alike[shortened(name, longest)].add(name)
    labels = {}
    for short, group in alike.items():
        own = sorted(group)
        for i, name in enumerate(own):
            # In sorted order, a name shares most with its neighbours.
            shared = [_shared_start(name, other) for other in own[max(0, i - 1) : i + 2] if other != name]
            start, width = max(shared, default=0), longest // 3
            part = f"{name[:width]}…{name[max(0, start - width) : start + width - 2]}…"
            labels[name] = " ".join(part.split()) if shared else short
    counts = Counter(labels.values())
    numbers = {name: number for number, name in enumerate(labels, 1) if counts[labels[name]] > 1}
    return [f"{labels[name][:-6]}… {numbers[name]}" if name in numbers else labels[name] for name in names]


def _shared_start(one: str, other: str) -> int:
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def labelled(names: Sequence[str], groups: Sequence[str | None]) -> list[str]:
    """Add each text's group to its name unless the name holds it, so that no figure relies on colour."""
    short_groups = distinct([group or "" for group in groups], _LONGEST_GROUP)
    return [
        label if group is None or group.casefold() in name.casefold() else f"{label} ({short_group})"
        for name, label, group, short_group in zip(names, distinct(names), groups, short_groups, strict=True)
    ]

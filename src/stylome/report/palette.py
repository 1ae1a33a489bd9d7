"""Colours that people with colour blindness can tell apart (after Okabe and Ito, and Paul Tol)."""

from collections.abc import Iterable

FOR, AGAINST, NEUTRAL = "#0072B2", "#D55E00", "#666666"
GROUPS = (
    "#0072B2", "#D55E00", "#00845F", "#B5568C", "#A87300", "#332288",
    "#2C8FA8", "#882255", "#77771F", "#AA4499", "#117733", "#6B4A2B",
)  # fmt: skip


def colours_of(groups: Iterable[str | None]) -> dict[str | None, str]:
    """Give each group a colour in order of first appearance, so that neighbours differ. None is grey."""
    named = dict.fromkeys(group for group in groups if group is not None)
    return {None: NEUTRAL, **{group: GROUPS[i % len(GROUPS)] for i, group in enumerate(named)}}

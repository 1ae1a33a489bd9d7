"""What to do next, from the reasons why some answers were limited."""

from collections import defaultdict
from collections.abc import Sequence

from stylome.advice import Advice, counted, some, worded

CHECK = (
    "Read the evidence, and check that the right texts were compared. Style is one piece of evidence, and "
    "never enough by itself to accuse anyone."
)
_MOST_REASONS = 4


def next_steps(reasons: Sequence[tuple[str, Advice | None]], fallback: str) -> list[str]:
    """Return the commonest reasons, each with the texts that it concerns, or else the `fallback`."""
    names = defaultdict(list)
    for name, reason in reasons:
        if reason:
            names[worded(reason)].append(name)
    ranked = sorted(names, key=lambda reason: -len(names[reason]))
    steps = [f"For {some(names[own])}: {own}" if len(reasons) > 1 else own for own in ranked[:_MOST_REASONS]]
    if rest := sum(len(names[reason]) for reason in ranked[_MOST_REASONS:]):
        steps.append(f"For {counted(rest, 'more text')}, the reason stands with the evidence or in the data.")
    return steps or [fallback]

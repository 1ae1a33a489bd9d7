"""Wording that keeps a message about many documents short."""

from collections.abc import Sequence

_EXAMPLES = 5


def counted(count: int, noun: str) -> str:
    """As in "1 file" and "2,000 files"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    more = f" and {len(names) - _EXAMPLES:,} more" if len(names) > _EXAMPLES else ""
    return ", ".join(names[:_EXAMPLES]) + more

"""The errors that a user is meant to see."""

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")


class InputError(ValueError):
    """Input that is refused. The message names the thing, what was found and what to do."""


class UnreadableFiles(InputError):
    """Every bad file of one corpus, so that the user can mend them in one go."""

    def __init__(self, problems: Sequence[tuple[str, str]]) -> None:
        super().__init__(list(problems))
        self.problems = list(problems)
        """Each file, with what is wrong with it and what to do."""

    def __str__(self) -> str:
        count = "1 file" if len(self.problems) == 1 else f"{len(self.problems)} files"
        lines = [f"  {file}: {reason}" for file, reason in self.problems]
        advice = "Mend or remove them, or add --skip-unreadable to go on without them."
        return "\n".join([f"{count} cannot be read:", *lines, advice])


class Cancelled(Exception):
    """The user stopped the analysis."""


def check_choice(kind: str, name: str, choices: Collection[str]) -> str:
    """Return `name`, or refuse it with the nearest spelling and the valid ones."""
    if name in choices:
        return name
    near = get_close_matches(str(name), list(choices), n=1)
    hint = f" Did you mean '{near[0]}'?" if near else ""
    raise InputError(f"Unknown {kind} '{name}'.{hint} Choose from: {', '.join(choices)}.")


def choose(kind: str, name: str, table: Mapping[str, T]) -> T:
    """Look `name` up in a table of methods, or refuse it."""
    return table[check_choice(kind, name, table)]


def check_range(option: str, value: float | None, low: float, high: float = float("inf")) -> None:
    """Refuse an option's value outside `low` to `high`. None means that it was not given."""
    if value is not None and not low <= value <= high:
        allowed = f"at least {low:,}" if high == float("inf") else f"from {low:,} to {high:,}"
        raise InputError(f"{option} is {value}, but must be {allowed}.")

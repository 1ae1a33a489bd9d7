"""The errors and warnings that a user is meant to see, and the checks of options that raise them."""

import inspect
import warnings
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import TypeVar

from stylome.advice import PYTHON, Advice, Option, Phrase, Wording, counted, current_interface

T = TypeVar("T")

_LIBRARIES = ("stylome", "contextlib", "sklearn", "joblib")  # what may stand between a caller and a warning


class InputError(ValueError):
    """Input that is refused. The message names the thing, what was found and what to do.

    Attributes
    ----------
    advice : Advice
        The message as a value. It has a `cause`, a `remedy`, and the `options` that the remedy names.
    """

    def __init__(self, cause: Wording, remedy: Wording = "") -> None:
        self.advice = Advice(cause, remedy)
        super().__init__(self.advice)


class StylomeWarning(UserWarning):
    """Something that may make an answer less reliable. A result also lists these in its `warnings`.

    Attributes
    ----------
    advice : Advice
        The message as a value. It has a `cause`, a `remedy`, and the `options` that the remedy names.
    """

    def __init__(self, cause: Wording, remedy: Wording = "") -> None:
        self.advice = Advice(cause, remedy)
        super().__init__(self.advice)


class UnreadableFiles(InputError):
    """Lists every bad file of one corpus, so that the user can mend them in one go."""

    def __init__(self, problems: Sequence[tuple[str, str]]) -> None:
        self.problems = list(problems)
        """Each file, with what is wrong with it and what to do."""
        files = [part for problem in problems for part in problem]
        super().__init__(
            Phrase(
                "{} cannot be read:" + "\n  {}: {}" * len(problems) + "\n",
                counted(len(problems), "file"),
                *files,
            ),
            Phrase("Mend or remove them, or add {} to go on without them.", Option("skip_unreadable", True)),
        )

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.problems,)


class Cancelled(Exception):
    """The user stopped the analysis."""


def warn_caller(messages: Iterable[Wording]) -> None:
    """Issue each message as a `StylomeWarning` at the line that called stylome.

    It does nothing for the command line and the app, which show warnings in their own terms.
    """
    if current_interface() is not PYTHON:
        return
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in _LIBRARIES:
        frame, level = frame.f_back, level + 1
    for message in messages:
        warnings.warn(StylomeWarning(message), stacklevel=level)


def check_choice(kind: str | Option, name: str, choices: Collection[str]) -> str:
    """Return `name`, or refuse it with the nearest spelling and the valid ones."""
    if isinstance(name, str) and name in choices:
        return name
    near = get_close_matches(str(name), list(choices), n=1)
    hint = f"Did you mean '{near[0]}'? " if near else ""
    unknown = Option(kind.name, name) if isinstance(kind, Option) else f"{kind} '{name}'"
    raise InputError(Phrase("Unknown {}.", unknown), f"{hint}Choose from: {', '.join(choices)}.")


def choose(kind: str | Option, name: str, table: Mapping[str, T]) -> T:
    """Look `name` up in a table of methods, or refuse it."""
    return table[check_choice(kind, name, table)]


def check_range(option: str, value: float | None, low: float, high: float = float("inf")) -> None:
    """Refuse an option's value outside `low` to `high`. None means that it was not given."""
    if value is not None and not low <= value <= high:
        allowed = f"at least {low:,}" if high == float("inf") else f"from {low:,} to {high:,}"
        raise InputError(Phrase("{} is out of range.", Option(option, value)), f"It must be {allowed}.")

"""Advice is a value: a refusal or a warning holds its cause and its remedy, and the options that they name.

Each interface has its own name for an option: `--reference` on the command line, `reference=` in Python,
and a control's label in the app. So a message holds `Option` values, and is put into words where it is shown.

    Advice("There is no reference.", Phrase("Add other people's texts with {}.", Option("reference")))
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Self, TypeAlias

_EXAMPLES = 5


@dataclass(frozen=True)
class Option:
    """An option of an analysis by its name in Python, with the value that is meant, if any."""

    name: str
    value: object = None


@dataclass(frozen=True)
class Analysis:
    """Another analysis by its name in Python, such as `verify` or `pan_score`."""

    name: str


class Interface:
    """How one interface names options and analyses. This base class is Python's."""

    def option(self, option: Option) -> str:
        return f"{option.name}=" if option.value is None else f"{option.name}={option.value!r}"

    def analysis(self, analysis: Analysis) -> str:
        return f"stylome.{analysis.name}()"


class CommandLine(Interface):
    """The command line's names: flags for options, and commands for analyses."""

    def option(self, option: Option) -> str:
        flag = "--" + option.name.replace("_", "-")
        return flag if option.value is None or option.value is True else f"{flag} {option.value}"

    def analysis(self, analysis: Analysis) -> str:
        return f"`stylome {analysis.name.replace('_', ' ')}`"


PYTHON, COMMAND_LINE = Interface(), CommandLine()
_interface: ContextVar[Interface] = ContextVar("stylome_interface", default=PYTHON)


@contextmanager
def worded_for(interface: Interface) -> Iterator[None]:
    """Make `worded` use this interface's names in the enclosed code."""
    token = _interface.set(interface)
    try:
        yield
    finally:
        _interface.reset(token)


def current_interface() -> Interface:
    """Return the interface of the enclosing `worded_for`, or Python's outside any."""
    return _interface.get()


class Phrase:
    """A `str.format` template with its values, which may be options, analyses and other phrases.

    The template must be a literal. A name or a text from the user goes among the values, and so stays text.
    """

    def __init__(self, template: str, *values: object) -> None:
        self.template, self.values = template, values


Wording: TypeAlias = str | Phrase


class Advice(str):
    """A cause, which says what is wrong, and a remedy. As a string it is both, in Python's terms."""

    cause: Wording
    remedy: Wording

    def __new__(cls, cause: Wording, remedy: Wording = "") -> Self:
        if isinstance(cause, Advice) and not remedy:
            return cls(cause.cause, cause.remedy)
        advice = super().__new__(cls, _sentences(cause, remedy, PYTHON))
        advice.cause, advice.remedy = cause, remedy
        return advice

    def __reduce__(self) -> tuple[type[Self], tuple[Wording, Wording]]:
        return type(self), (self.cause, self.remedy)

    @property
    def options(self) -> list[Option]:
        """The options that the remedy names."""
        return list(_options_in(self.remedy))

    def about(self, subject: str) -> "Advice":
        """Return the same advice with the name of a file or a text before it."""
        return Advice(Phrase("{}: {}", subject, self.cause), self.remedy)


def worded(message: Wording | Option | Analysis, interface: Interface | None = None) -> str:
    """Put a message into an interface's terms: by default, those of the enclosing `worded_for`."""
    interface = interface or current_interface()
    match message:
        case Advice():
            return _sentences(message.cause, message.remedy, interface)
        case Option():
            return interface.option(message)
        case Analysis():
            return interface.analysis(message)
        case Phrase():
            values = [
                worded(value, interface) if isinstance(value, Wording | Option | Analysis) else value
                for value in message.values
            ]
            return message.template.format(*values)
    return message


def _sentences(cause: Wording, remedy: Wording, interface: Interface) -> str:
    first, second = worded(cause, interface), worded(remedy, interface)
    return f"{first} {second}" if second and not first.endswith("\n") else first + second


def _options_in(value: object) -> Iterator[Option]:
    if isinstance(value, Option):
        yield value
    elif isinstance(value, Advice):
        yield from value.options
    elif isinstance(value, Phrase):
        for part in value.values:
            yield from _options_in(part)


def counted(count: int, noun: str) -> str:
    """Return a number with its noun, as in "1 file" and "2,000 files"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def some(names: Sequence[str]) -> str:
    """Return the first few names and how many more there are, which keeps a message short."""
    more = f" and {len(names) - _EXAMPLES:,} more" if len(names) > _EXAMPLES else ""
    return ", ".join(names[:_EXAMPLES]) + more

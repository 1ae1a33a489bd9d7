"""Record how a result was made, in enough detail to check its inputs and make it again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from stylome.report.wording import setting_text
from stylome.version import __version__

_IN_CAPTION = (
    "method window features top start culling leave_out sample random_samples "
    "colour nearest closed_set pool measure linkage consensus bootstrap "
    "where split join spelling suspect keep_typography"
).split()


@dataclass(frozen=True)
class Record:
    """The command, options and inputs of one analysis, and the warnings that it gave."""

    command: str
    """The command line that repeats the analysis."""
    options: Mapping[str, Any]
    """The value of every option, including defaults and values that the analysis chose."""
    inputs: Mapping[str, str]
    """The SHA-256 of each input, by its name."""
    warnings: tuple[str, ...]
    """The warnings, in the order in which they were given. Show them through `worded`."""
    notes: tuple[str, ...]
    """Sentences that say what was read, and where its authors were taken from."""

    @property
    def settings(self) -> dict[str, Any]:
        """The options, version, command, notes and inputs as one JSON object."""
        made = {"version": __version__, "command": self.command, "read": list(self.notes)}
        return {**self.options, **made, "inputs": dict(self.inputs)}

    @property
    def caption(self) -> str:
        """The settings that shape a figure, in one line."""
        shown = {name: self.options[name] for name in _IN_CAPTION if self.options.get(name)}
        if self.options.get("tokens", "letters") != "letters":
            shown["tokens"] = self.options["tokens"]
        parts = [
            name.replace("_", " ") + ("" if value is True else f" {setting_text(value)}")
            for name, value in shown.items()
        ]
        return " · ".join([*parts, f"seed {self.options['seed']}", f"stylome {__version__}"])

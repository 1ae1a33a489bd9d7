"""How a result was made: enough to check its inputs and make it again."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from stylome.report.wording import setting_text
from stylome.version import __version__

_IN_CAPTION = (
    "method features top start culling leave_out sample random_samples "
    "colour nearest closed_set pool measure linkage consensus bootstrap where keep_typography"
).split()


@dataclass(frozen=True)
class Record:
    command: str
    options: Mapping[str, Any]
    inputs: Mapping[str, str]
    """The SHA-256 of each."""
    warnings: tuple[str, ...]
    notes: tuple[str, ...]
    """What was read, and where its authors were taken from."""

    @property
    def settings(self) -> dict[str, Any]:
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

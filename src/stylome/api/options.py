"""The options that several analyses share, with their defaults.

The command line reads these too, so this file imports nothing heavy.
"""

from collections.abc import Mapping
from typing import Any

Options = Mapping[str, Any]

COMMON: Options = {
    "where": None,
    "encoding": None,
    "skip_unreadable": False,
    "seed": 0,
    "jobs": None,
    "scheduler": None,
}
"""Every analysis has these."""
CHOOSING: Options = {"features": None, "start": None, "culling": None, "leave_out": None, "tokens": "letters"}
"""With `top`, these choose the features."""
COUNTING: Options = {
    "table": None,
    **CHOOSING,
    "sample": None,
    "random_samples": None,
    "keep_typography": False,
}
"""With `top`, these make a frequency table."""


def flag(name: str) -> str:
    """An option's name on the command line, by which messages call it."""
    return "--" + name.replace("_", "-")

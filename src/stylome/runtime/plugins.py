"""Tables of methods that load only the one that is asked for."""

from collections.abc import Mapping
from importlib import import_module
from typing import Any

from stylome.errors import choose


def load_named(package: str, table: Mapping[str, str], method: str) -> Any:
    """What the table's `module:Name` entry for a `--method` names in `package`."""
    module, _, name = choose("--method", method, table).partition(":")
    return getattr(import_module(f"{package}.{module}"), name)

"""Putting work off until it is needed: attributes computed on first use, and methods imported by name."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, Generic, TypeVar

from stylome.advice import Option
from stylome.errors import choose

T = TypeVar("T")


class lazy(Generic[T]):
    """An attribute computed on first use: `cached_property` without its shared lock before Python 3.12."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:
            return self  # type: ignore[return-value]
        value: T = vars(instance).setdefault(self._compute.__name__, self._compute(instance))
        return value


def load_named(package: str, table: Mapping[str, str], method: str) -> Any:
    """Import and return what `table[method]`, written as "module:Name", names in `package`."""
    module, _, name = choose(Option("method"), method, table).partition(":")
    return getattr(import_module(f"{package}.{module}"), name)

"""Checking a public function's arguments against its annotations, before any work is done.

What a Python user would expect to work is converted: a NumPy integer to an `int`, and a tuple or a Series to
a list. Anything else is refused with an `InputError`.
"""

import inspect
import reprlib
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from functools import cache
from numbers import Integral, Real
from os import PathLike
from types import NoneType, UnionType
from typing import Any, Protocol, TypeAlias, Union, get_args, get_origin, get_type_hints, runtime_checkable

import numpy as np

from stylome.advice import Option, Phrase
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document
from stylome.errors import InputError


@runtime_checkable
class DataFrame(Protocol):
    """A pandas DataFrame, known by its attributes. To a type checker, pandas's own class allows anything."""

    @property
    def columns(self) -> Any: ...

    @property
    def iloc(self) -> Any: ...


@runtime_checkable
class Estimator(Protocol):
    """An estimator in the manner of scikit-learn."""

    def fit(self, X: Any, y: Any, /) -> Any: ...

    def predict(self, X: Any, /) -> Any: ...


FilePath: TypeAlias = PathLike[str] | str
Texts: TypeAlias = (
    FilePath
    | Sequence[FilePath]
    | Corpus
    | Document
    | Sequence[Document | Corpus]
    | Mapping[str, str]
    | DataFrame
)
"""What `read_corpus` takes, in types that can be checked when the function is called."""
Where: TypeAlias = str | Sequence[str] | Mapping[str, object]

_REFUSED = object()
_NOT_LISTS = (str, bytes, Mapping, Corpus, DataFrame, Estimator)
_KINDS: dict[object, str] = {
    bool: "True or False",
    int: "a whole number",
    float: "a number",
    str: "a string",
    PathLike: "a path",
    Mapping: "a dict",
}
_ARGUMENTS: dict[object, str] = {str: "one text", list[str]: "a list of texts"}


def checked_arguments(function: Callable[..., object], arguments: Mapping[str, object]) -> dict[str, Any]:
    """Return the arguments converted to the types that `function` declares."""
    hints = _hints(function)
    return {name: checked(name, value, hints[name]) for name, value in arguments.items()}


def checked(name: str, value: object, hint: object) -> Any:
    """Return one argument converted to the type `hint`, or refuse it."""
    converted = _converted(value, hint)
    if converted is _REFUSED:
        found = reprlib.repr(value) if isinstance(value, str | Real | list | None) else _a(type(value))
        raise InputError(Phrase("{} cannot be {}.", Option(name), found), f"Give {_described(hint)}.")
    return converted


@cache
def _hints(function: Callable[..., object]) -> dict[str, Any]:
    return get_type_hints(function)


def _alternatives(hint: object) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


def _converted(value: object, hint: object) -> object:
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    elif isinstance(value, Set):
        value = sorted(value, key=str)  # a set's own order changes from run to run
    elif isinstance(value, Iterable) and not isinstance(value, _NOT_LISTS):
        value = list(value)
    attempts = (_as_kind(value, kind) for kind in _alternatives(hint))
    return next((attempt for attempt in attempts if attempt is not _REFUSED), _REFUSED)


def _as_kind(value: Any, kind: Any) -> object:
    origin = get_origin(kind) or kind
    if origin is bool:
        return bool(value) if isinstance(value, Integral) and int(value) in (0, 1) else _REFUSED
    if origin in (int, float):
        return _as_number(value, origin)
    if origin is Sequence:
        return _as_list(value, *get_args(kind))
    if origin is Callable:
        return value if _takes(value, len(get_args(kind)[0])) else _REFUSED
    if origin is str and isinstance(value, str) and "\0" in value:  # no file or name can hold one
        return _REFUSED
    return value if isinstance(value, origin) else _REFUSED


def _as_number(value: Any, kind: object) -> object:
    if isinstance(value, bool) or not isinstance(value, Real):
        return _REFUSED
    if isinstance(value, Integral):
        return int(value)
    number = float(value)
    if kind is float:
        return number
    return int(number) if number.is_integer() else _REFUSED


def _as_list(value: object, hint: object) -> object:
    if not isinstance(value, list):
        return _REFUSED
    items = [_converted(item, hint) for item in value]
    return _REFUSED if any(item is _REFUSED for item in items) else items


def _takes(function: Any, count: int) -> bool:
    """Tell whether something can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # some built-in functions have no signature to look at
        return True
    return True


def _described(hint: object) -> str:
    *others, last = dict.fromkeys(_name_of(kind) for kind in _alternatives(hint) if kind is not NoneType)
    return f"{', '.join(others)} or {last}" if others else last


def _name_of(kind: Any) -> str:
    origin = get_origin(kind) or kind
    if origin is Sequence:
        item = _name_of(_alternatives(get_args(kind)[0])[0])
        return f"a list of {item.removeprefix('a ')}s"
    if origin is Callable:
        return f"a function of {_ARGUMENTS.get(get_args(kind)[0][0], 'two vectors')}"
    return _KINDS.get(origin) or _a(origin)


def _a(kind: type) -> str:
    return f"{'an' if kind.__name__[0].lower() in 'aeiou' else 'a'} {kind.__name__}"

"""Compiling hot loops with Numba, and keeping the machine code for later runs.

Two savings in start-up time rest on private parts of Numba. Where those differ, a kernel falls back to the
public `cache=True`, and where that fails, to no cache.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])

LAST_TESTED_NUMBA = (0, 68)
"""The savings are used up to this version. Machine code that is loaded wrongly crashes instead of raising."""


def kernel(function: F) -> F:
    """Compile a function with Numba, free of the GIL, and keep the machine code for later runs.

    Numba caches beside the source or, in a read-only install, in the user's cache folder. It notices
    changes to the kernel's own file alone, so a kernel calls no kernel of another file.
    """
    return _compiled(function)


def summing_kernel(function: F) -> F:
    """Compile a `kernel` that may reorder floating-point sums, which lets the compiler vectorise them."""
    return _compiled(function, fastmath={"reassoc", "contract", "nsz"})


def is_tested_numba() -> bool:
    """Tell whether this Numba is one whose private parts are known to work as they are used here."""
    return tuple(map(int, numba.__version__.split(".")[:2])) <= LAST_TESTED_NUMBA


def _compiled(function: F, **options: Any) -> F:
    options |= {"nogil": True, "error_model": "numpy", **_private_options()}
    try:
        compiled = numba.njit(cache=True, **options)(function)
    except Exception:  # as when no folder can be written to: slow starts are better than none
        return cast(F, numba.njit(**options)(function))
    with suppress(Exception):
        compiled._cache = _ForgivingCache(compiled._cache)
    return cast(F, compiled)


def _private_options() -> dict[str, bool]:
    """Leave out the entry point for C, which no kernel needs. That shortens the first run's compiling."""
    with suppress(Exception):
        from numba.core.cpu import CPUTargetOptions

        if is_tested_numba() and hasattr(CPUTargetOptions, "no_cfunc_wrapper"):
            return {"no_cfunc_wrapper": True}
    return {}


class _Proxy:
    """Passes on to another object whatever a subclass does not define."""

    def __init__(self, wrapped: Any) -> None:
        self._wrapped = wrapped

    def __getattr__(self, name: str) -> Any:
        return getattr(self._wrapped, name)


class _ForgivingCache(_Proxy):
    """Numba's cache of one kernel, except that it loads sooner, and that its failures only cost time."""

    def load_overload(self, *args: Any, **kwargs: Any) -> Any:
        with suppress(Exception):
            if is_tested_numba():
                return self._load_without_compiler(*args, **kwargs)
        try:
            return self._wrapped.load_overload(*args, **kwargs)
        except Exception:  # as when a power failure cut a file short
            self._forget()
            return None

    def save_overload(self, *args: Any, **kwargs: Any) -> None:
        try:
            self._wrapped.save_overload(*args, **kwargs)
        except Exception:  # as on a full disk. The index is written first, and may now point to older code.
            self._forget()

    def _load_without_compiler(self, signature: Any, context: Any) -> Any:
        """Load machine code alone. The compiler and its SciPy are a third of a short run's time."""
        from numba.core.runtime import rtsys

        rtsys.initialize(context)
        return self._wrapped.load_overload(signature, _Unrefreshed(context))

    def _forget(self) -> None:
        with suppress(Exception):
            self._wrapped.flush()


class _Unrefreshed(_Proxy):
    """Numba's context without the `refresh` that imports the compiler. Compiling calls the real one."""

    def refresh(self) -> None:
        pass

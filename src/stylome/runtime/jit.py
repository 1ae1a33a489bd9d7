"""Compiling hot loops."""

from collections.abc import Callable
from contextlib import suppress
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function with Numba, free of the GIL, and keep the machine code for later runs.

    Numba caches beside the source or, in a read-only install, in the user's cache folder. It notices
    changes to the kernel's own file alone, so a kernel calls no kernel of another file.
    """
    return _compiled(function)


def summing_kernel(function: F) -> F:
    """A `kernel` that may reorder floating-point sums, which lets the compiler vectorise them."""
    return _compiled(function, fastmath={"reassoc", "contract", "nsz"})


def _compiled(function: F, **options: Any) -> F:
    # No kernel is called from C, and leaving that entry point out shortens the first run's compiling.
    compiled = numba.njit(nogil=True, error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    with suppress(RuntimeError):  # no folder at all can be written to: slow starts are better than none
        compiled._cache = _LeanCache(function)
    return cast(F, compiled)


class _LeanCache(FunctionCache):  # type: ignore[misc]
    """What `cache=True` gives, except that loading machine code does not load the whole compiler.

    That, with the SciPy that it imports, would be a third of a short run's time and memory.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        try:
            return super().load_overload(signature, _Unrefreshed(context))
        except (EOFError, UnpicklingError):  # cut short, as by a power failure, so it is compiled anew
            self.flush()
            return None


class _Unrefreshed:
    """Numba's context, less the `refresh` that imports the compiler. Compiling still calls the real one."""

    def __init__(self, context: Any) -> None:
        self._context = context

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)

    def refresh(self) -> None:
        pass

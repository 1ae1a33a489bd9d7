"""Compiling hot loops."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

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
    options.update(nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    try:
        return cast(F, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # no folder at all can be written to: slow starts are better than none
        return cast(F, numba.njit(**options)(function))

"""Holding the numerical libraries to one thread, since an analysis has threads of its own."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Lock

from threadpoolctl import ThreadpoolController

_VARIABLE = "OPENBLAS_NUM_THREADS"


class _SharedLimit:
    """The limit is the whole process's, so the first call to begin sets it, and the last to end lifts it."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._calls = 0
        self._undo = ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._calls:
                self._undo.enter_context(_blas_limited())
            self._calls += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._calls -= 1
            if not self._calls:
                self._undo.close()


_BLAS_LIMIT = _SharedLimit()


@contextmanager
def single_threaded_libraries() -> Iterator[None]:
    """Hold BLAS and OpenMP to one thread in the enclosed code."""
    with _BLAS_LIMIT, ThreadpoolController().limit(limits=1, user_api="openmp"):
        yield


@contextmanager
def _blas_limited() -> Iterator[None]:
    loaded = ThreadpoolController().select(user_api="blas")
    with _later_blas_limited(loaded), loaded.limit(limits=1):
        yield


@contextmanager
def _later_blas_limited(loaded: ThreadpoolController) -> Iterator[None]:
    """SciPy has its own OpenBLAS, which may load in the middle of a call, and then reads the environment."""
    setting = os.environ.get(_VARIABLE)
    if setting == "1":
        yield
        return
    threads = {library["filepath"]: library["num_threads"] for library in loaded.info()}
    os.environ[_VARIABLE] = "1"
    try:
        yield
    finally:
        if setting is None:
            del os.environ[_VARIABLE]
        else:
            os.environ[_VARIABLE] = setting
        # The caller's own later work gets as many threads from the new library as from NumPy's.
        for library in ThreadpoolController().select(internal_api="openblas").lib_controllers:
            if library.filepath not in threads:
                library.set_num_threads(max(threads.values(), default=os.cpu_count() or 1))

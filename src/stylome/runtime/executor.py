"""The one executor: local threads, or Dask's workers, behind the same call."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from stylome.errors import InputError
from stylome.runtime.context import Run, current, running, tracked

T = TypeVar("T")
R = TypeVar("R")

_TASKS_AHEAD = 2  # for each worker: enough to keep it busy, few enough to bound memory
_CONNECT_SECONDS = 10


def parallel_map(work: Callable[[T], R], items: Sequence[T], label: str) -> Iterator[R]:
    """Yield `work(item)` for each item, in order, with only a few results in memory at a time.

    `work` must be pure and picklable: it may run in another process, and twice if a worker dies. So it
    returns its warnings instead of calling `warn`. Calls nested inside it run serially.
    """
    run = current()
    if run.client is not None:
        results = _on_dask(work, items, run.client)
    elif run.jobs > 1 and len(items) > 1:
        results = _on_threads(work, items, run.jobs)
    else:
        results = (_alone(work, item) for item in items)
    return tracked(results, label, len(items))


def threaded_map(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """`parallel_map` for short steps over data in memory: never sent to a cluster, and with no progress."""
    with running(client=None, listener=None):
        return list(parallel_map(work, items, ""))


def batched(items: Iterable[T], size_of: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """The items in order, in lists that each end when they reach that size."""
    batch: list[T] = []
    filled = 0
    for item in items:
        batch.append(item)
        if (filled := filled + size_of(item)) >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def _alone(work: Callable[[T], R], item: T) -> R:
    with running(**vars(replace(Run(), jobs=1))):
        return work(item)


def _in_order(submit: Callable[[T], Any], items: Sequence[T], workers: int) -> Iterator[Any]:
    pending: deque[Any] = deque()
    try:
        for item in items:
            pending.append(submit(item))
            if len(pending) > workers * _TASKS_AHEAD:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()


def _on_threads(work: Callable[[T], R], items: Sequence[T], jobs: int) -> Iterator[R]:
    with ThreadPoolExecutor(jobs) as pool:
        yield from _in_order(lambda item: pool.submit(_alone, work, item), items, jobs)


def _on_dask(work: Callable[[T], R], items: Sequence[T], client: Any) -> Iterator[R]:
    # `work` can hold a large matrix, so it is sent once. As a task's result, unlike scattered data,
    # the scheduler can make it again when the worker that held it dies.
    shared = client.submit(partial(_identity, work), pure=False)
    workers = max(1, sum(client.nthreads().values()))
    yield from _in_order(
        lambda item: client.submit(partial(_alone, item=item), shared, pure=False), items, workers
    )


def _identity(value: T) -> T:
    return value


@contextmanager
def connected(scheduler: str | None) -> Iterator[Any]:
    """A Dask client for the scheduler's address, or the current one (usually None) without an address."""
    if scheduler is None:
        yield current().client
        return
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask. Install stylome with the extra 'dask'.") from None
    try:
        client = Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {scheduler} ({error}). Check the address.") from None
    with client:
        yield client

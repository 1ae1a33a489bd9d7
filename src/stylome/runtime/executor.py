"""Running work in parallel, on local threads or on Dask's workers, through one call."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from stylome.runtime.cluster import Cluster, connect
from stylome.runtime.context import Run, current, running, tracked

T = TypeVar("T")
R = TypeVar("R")

_TASKS_AHEAD = 2  # for each worker: enough to keep it busy, few enough to bound memory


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
        results = (_serially(work, item) for item in items)
    return tracked(results, label, len(items))


def threaded_map(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """Map short steps over data in memory: like `parallel_map`, but never on a cluster, and silently.

    All the results are kept anyway, so no thread waits for a slow step before it.
    """
    jobs = current().jobs
    if jobs == 1 or len(items) < 2:
        return [_serially(work, item) for item in items]
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(partial(_serially, work), items))


def batched(items: Iterable[T], size_of: Callable[[T], int], size: int) -> Iterator[list[T]]:
    """Yield the items in order, in lists that each end when their sizes add up to `size`."""
    batch: list[T] = []
    filled = 0
    for item in items:
        batch.append(item)
        if (filled := filled + size_of(item)) >= size:
            yield batch
            batch, filled = [], 0
    if batch:
        yield batch


def _serially(work: Callable[[T], R], item: T) -> R:
    """Do one task in a run of its own, so that calls nested in it start no further threads."""
    with running(**vars(replace(Run(), jobs=1))):
        return work(item)


def _in_order(
    submit: Callable[[T], Any],
    result: Callable[[Any], R],
    cancel: Callable[[Any], object],
    items: Sequence[T],
    workers: int,
) -> Iterator[R]:
    """Yield each item's result, while the next few items are already submitted."""
    pending: deque[Any] = deque()
    try:
        for item in items:
            pending.append(submit(item))
            if len(pending) > workers * _TASKS_AHEAD:
                yield result(pending.popleft())
        while pending:
            yield result(pending.popleft())
    finally:
        for future in pending:
            cancel(future)


def _on_threads(work: Callable[[T], R], items: Sequence[T], jobs: int) -> Iterator[R]:
    with ThreadPoolExecutor(jobs) as pool:
        yield from _in_order(
            lambda item: pool.submit(_serially, work, item), Future.result, Future.cancel, items, jobs
        )


def _on_dask(work: Callable[[T], R], items: Sequence[T], cluster: Cluster) -> Iterator[R]:
    workers = cluster.threads()
    # `work` can hold a large matrix, so it is sent once. As a task's result, unlike scattered data,
    # the scheduler can make it again when the worker that held it dies.
    shared = cluster.submit(partial(_identity, work))
    yield from _in_order(
        lambda item: cluster.submit(partial(_serially, item=item), shared),
        cluster.result,
        cluster.cancel,
        items,
        workers,
    )


def _identity(value: T) -> T:
    return value


@contextmanager
def connected(scheduler: str | None) -> Iterator[Cluster | None]:
    """Connect to a Dask scheduler. Without an address, yield the current run's cluster, if it has one."""
    if scheduler is None:
        yield current().client
        return
    with connect(scheduler) as cluster:
        yield cluster

"""Talking to a Dask cluster, so that a lost scheduler or lost workers end in a plain message."""

import logging
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from stylome.advice import Option, Phrase
from stylome.errors import InputError

_CONNECT_SECONDS = 10
_REPLY_SECONDS = 30  # a scheduler under load is slow to answer
_WORKERS_SECONDS = 15  # a worker that died is restarted in less
_POLL_SECONDS = 0.5
_CLOSING_SECONDS = 2
_SCHEDULER = Option("scheduler")
_LOGGERS = ("distributed", "asyncio")  # Dask's client leaves failed tasks behind in its event loop


class ClusterError(InputError):
    """A Dask cluster that cannot do the work."""

    @classmethod
    def of(cls, cause: str, remedy: str) -> "ClusterError":
        """Make the error, with the remedy that always remains: to work without the cluster."""
        return cls(cause, Phrase("{}, or drop {} to work on this machine.", remedy, _SCHEDULER))


class Cluster:
    """A connection to a Dask scheduler, whose every wait ends if the cluster fails."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address

    def threads(self) -> int:
        """Return the number of the workers' threads, after a short wait if there are none."""
        deadline = time.monotonic() + _WORKERS_SECONDS
        while not (
            threads := sum(self._ask(self._client.nthreads, callback_timeout=_REPLY_SECONDS).values())
        ):
            if time.monotonic() > deadline:
                raise ClusterError.of(
                    f"The Dask scheduler at {self._address} has no workers.", "Start some with `dask worker`"
                )
            time.sleep(_POLL_SECONDS)
        return int(threads)

    def submit(self, work: Callable[..., Any], *args: Any) -> Any:
        """Send a task to the workers, and return its future."""
        return self._ask(self._client.submit, work, *args, pure=False)

    def result(self, future: Any) -> Any:
        """Wait for a task's result for as long as the scheduler answers and has workers."""
        patience = _WORKERS_SECONDS
        while True:
            self._await(future)
            try:
                return future.result(timeout=patience)
            except (OSError, CancelledError):
                if future.status == "error":  # the task's own
                    raise
            self.threads()
            patience *= 2  # the workers are there, so the result may just be large

    def cancel(self, future: Any) -> None:
        """Give a task up. Unlike `future.cancel`, this waits for no reply from the scheduler."""
        future.release()

    def _await(self, future: Any) -> None:
        """Return once the task has ended, with a result or with an error of its own."""
        from distributed import KilledWorker

        error = None
        while error is None and future.status != "finished":
            try:
                error = future.exception(timeout=_POLL_SECONDS)
            except TimeoutError:
                self.threads()
            if future.status == "cancelled":
                raise self._lost()
        if isinstance(error, KilledWorker):
            raise ClusterError.of(
                f"The same task ended each Dask worker at {self._address} that tried it.",
                "Give them more memory",
            )

    def _lost(self) -> ClusterError:
        return ClusterError.of(f"The Dask scheduler at {self._address} stopped answering.", "Start it again")

    def _ask(self, request: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        """Make a request of the scheduler. Dask reports a lost one by many kinds of error."""
        try:
            if self._client.status == "running":
                return request(*args, **kwargs)
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, OSError | CancelledError):
                raise
        raise self._lost() from None


@contextmanager
def connect(address: str) -> Iterator[Cluster]:
    """Connect to the scheduler at an address such as tcp://10.0.0.1:8786, for the enclosed code."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError(
            Phrase("{} needs Dask.", _SCHEDULER), "Install stylome with the extra 'dask'."
        ) from None
    with _without_dask_logs():
        try:
            client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise ClusterError.of(
                f"No Dask scheduler answers at {address} ({error}).", "Check the address"
            ) from None
        try:
            yield Cluster(client, address)
        finally:
            with suppress(OSError):  # a scheduler that hangs cannot be taken leave of
                client.close(timeout=_CLOSING_SECONDS)


@contextmanager
def _without_dask_logs() -> Iterator[None]:
    """Silence Dask, which logs a traceback for each request to a lost scheduler."""
    # Some of its loggers have a level of their own, so raising their parent's would not do.
    names = [name for name in list(logging.root.manager.loggerDict) if name.partition(".")[0] in _LOGGERS]
    loggers = [logger for logger in map(logging.getLogger, names) if not logger.disabled]
    for logger in loggers:
        logger.disabled = True
    try:
        yield
    finally:
        for logger in loggers:
            logger.disabled = False

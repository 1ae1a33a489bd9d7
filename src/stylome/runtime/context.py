"""The context of one analysis: where its work runs, who follows its progress, and what it noticed.

Analyses never print. They report here, and the command line or the web app listens.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from stylome.advice import Advice, Wording
from stylome.runtime.cluster import Cluster

T = TypeVar("T")

Listener = Callable[[str, int, int], None]
"""A callback for a stage's label, the steps done and the steps in all. It may raise `Cancelled`."""


def all_cores() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Run:
    """The settings of one analysis, and the warnings and inputs that it collects."""

    jobs: int = field(default_factory=all_cores)
    client: Cluster | None = None
    """The connection to a Dask cluster, if work goes to one."""
    listener: Listener | None = None
    warnings: list[Advice] = field(default_factory=list)
    hashes: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each input, by the name that the user knows it by."""
    paths: set[Path] = field(default_factory=set)
    """The input files and folders. No output may replace one of the files, or a file in the folders."""


_current: ContextVar[Run | None] = ContextVar("stylome_run", default=None)


def current() -> Run:
    """Return the run in force. Outside any, this is a fresh one that nobody listens to."""
    return _current.get() or Run()


@contextmanager
def running(**changes: Any) -> Iterator[Run]:
    """Run the enclosed code with some fields of the current `Run` changed."""
    run = replace(current(), **changes)
    token = _current.set(run)
    try:
        yield run
    finally:
        _current.reset(token)


def warn(cause: Wording, remedy: Wording = "") -> None:
    """Add a warning to the result that is being computed, once."""
    message, warnings = Advice(cause, remedy), current().warnings
    if message not in warnings:
        warnings.append(message)


def record_input(name: str, sha256: str, path: Path | None = None) -> None:
    """Note an input, for the result's record and to protect it from being overwritten."""
    run = current()
    run.hashes[name] = sha256
    if path is not None:
        run.paths.add(path.absolute())


def protect(paths: Iterable[Path]) -> None:
    """Keep the outputs of this run from replacing these files, or any file below these folders."""
    current().paths.update(path.absolute() for path in paths)


def tracked(items: Iterable[T], label: str, total: int) -> Iterator[T]:
    """Yield `items`, telling the listener of each step."""
    listener = current().listener
    if listener is None:
        yield from items
        return
    listener(label, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        listener(label, done, total)


def staged(items: Sequence[T], label: str) -> Iterator[tuple[T, Listener | None]]:
    """Yield each of some long steps with a listener to run it under.

    That listener ignores the step's own progress, and reports how many of the steps are done.
    """
    listener = current().listener
    for done, item in enumerate(items):
        yield item, listener and partial(_report_stage, listener, label, done, len(items))


def _report_stage(listener: Listener, label: str, done: int, total: int, *_: object) -> None:
    listener(label, done, total)

"""What all public functions share: the common options, the run's context, and the record of the call."""

import inspect
import shlex
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, wraps
from inspect import Parameter, Signature
from os import PathLike, fspath
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from stylome.advice import counted
from stylome.api.options import COMMON, Options, flag
from stylome.api.result import Result
from stylome.corpus.collection import Corpus
from stylome.corpus.reader import CorpusLike, read_corpus
from stylome.errors import check_range
from stylome.report.record import Record
from stylome.runtime.context import all_cores, running, warn
from stylome.runtime.executor import connected

T = TypeVar("T")

_NOT_SETTINGS = ("jobs", "scheduler")  # they change how soon a result comes, never what it is
_MOST_JOBS = 1024


@dataclass
class Call:
    """One call of a public function, as that function sees it."""

    options: dict[str, Any]
    changed: list[str]
    """The options that the caller gave a value other than the default."""
    notes: list[str] = field(default_factory=list)

    @property
    def seed(self) -> int:
        return int(self.options["seed"])

    def given(self, names: Iterable[str]) -> list[str]:
        """Those of the options that the caller changed."""
        return [name for name in names if name in self.changed]

    def read(self, source: CorpusLike, role: str | None = "corpus", *, filtered: bool = True) -> Corpus:
        """Read a corpus under the common options, and note its `role` and where its authors came from."""
        corpus = read_corpus(
            source,
            encoding=self.options["encoding"],
            where=self.options["where"] if filtered else None,
            skip_unreadable=self.options["skip_unreadable"],
        )
        for warning in corpus.warnings:
            warn(warning)
        if role is None:
            return corpus
        authors = {document.author for document in corpus} - {None}
        labels = f"{counted(len(authors), 'author')}, from {corpus.authors_from}" if authors else "no authors"
        self.notes.append(f"{role.capitalize()}: {counted(len(corpus), 'text')}; {labels}.")
        return corpus

    def settle(self, **chosen: Any) -> None:
        """Record the values that were chosen for options that the user left open."""
        self.options.update(chosen)


def analysis(*shared: Options) -> Callable[[Callable[..., T]], Callable[..., Result[T]]]:
    """Make a public function of one that takes a `Call` first and returns a frozen value.

    It gains the `shared` and the common options, which it finds in its call. Its value becomes a `Result`.
    """
    added = [
        Parameter(name, Parameter.KEYWORD_ONLY, default=default)
        for options in (*shared, COMMON)
        for name, default in options.items()
    ]

    def make_public(function: Callable[..., T]) -> Callable[..., Result[T]]:
        _, *own = inspect.signature(function).parameters.values()
        signature = Signature([*own, *added])

        @wraps(function)
        def public(*args: Any, **kwargs: Any) -> Result[T]:
            bound = signature.bind(*args, **kwargs)
            bound.apply_defaults()
            given = bound.arguments
            call = Call(dict(given), _changed(signature, given))
            work = partial(function, call, **{parameter.name: given[parameter.name] for parameter in own})
            return _recorded(work, call, _command(function.__name__, signature, call))

        public.__signature__ = signature  # type: ignore[attr-defined]
        return public

    return make_public


def _recorded(work: Callable[[], T], call: Call, command: str) -> Result[T]:
    jobs = call.options["jobs"]
    check_range("jobs", jobs, 1, _MOST_JOBS)
    check_range("seed", call.options["seed"], 0, 2**32 - 1)
    with (
        connected(call.options["scheduler"]) as client,
        threadpool_limits(1),  # the work has threads of its own
        running(jobs=jobs or all_cores(), client=client, warnings=[], hashes={}, paths=set()) as run,
    ):
        value = work()
    options = {name: _plain(v) for name, v in call.options.items() if name not in _NOT_SETTINGS}
    record = Record(command, options, run.hashes, tuple(run.warnings), tuple(call.notes))
    return Result(value, record, frozenset(run.paths))


def _changed(signature: Signature, given: Mapping[str, Any]) -> list[str]:
    return [name for name, p in signature.parameters.items() if _plain(given[name]) not in (None, p.default)]


def _plain(value: Any) -> Any:
    """An option's value as JSON can hold it."""
    if value is None or isinstance(value, str | bool | int | float):
        return value
    if isinstance(value, PathLike):
        return fspath(value)
    if isinstance(value, Sequence) and not isinstance(value, Corpus):
        return [_plain(item) for item in value]
    return value.item() if getattr(value, "shape", None) == () else f"<{type(value).__name__}>"


def _command(name: str, signature: Signature, call: Call) -> str:
    """The command line that makes the same result."""
    words = ["stylome", *name.split("_")]
    for option in call.changed:
        if option in _NOT_SETTINGS:
            continue
        value = _plain(call.options[option])
        for item in value if isinstance(value, list) else [value]:
            if signature.parameters[option].kind is not Parameter.KEYWORD_ONLY:
                words.append(f"./{item}" if str(item).startswith("-") else str(item))
            else:
                words += [flag(option)] if item is True else [flag(option), str(item)]
    return shlex.join(words)

"""What every analysis shares: checking its arguments, setting up the run, and recording the call."""

import inspect
import shlex
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from inspect import Parameter, Signature
from os import PathLike, fspath
from pathlib import Path
from typing import Any, TypeVar, cast

from stylome.advice import COMMAND_LINE, Option, counted, worded
from stylome.api.options import CORPORA
from stylome.api.result import Result
from stylome.api.threads import single_threaded_libraries
from stylome.arguments import Texts, checked_arguments
from stylome.corpus.collection import Corpus
from stylome.corpus.labels.selection import conditions_of
from stylome.corpus.options import ReadOptions
from stylome.corpus.reader import read_one_of_several
from stylome.docstrings import documented
from stylome.errors import check_range, warn_caller
from stylome.report.record import Record
from stylome.runtime.context import all_cores, current, running, warn
from stylome.runtime.executor import connected

F = TypeVar("F", bound=Callable[..., Result[Any]])
R = TypeVar("R", bound=Result[Any])

_NOT_SETTINGS = ("jobs", "scheduler")  # they change how soon a result comes, never what it is
_MOST_JOBS = 1024


@dataclass
class Call:
    """One call of an analysis. The helpers that several analyses share read their options from it."""

    options: dict[str, Any]
    """Every argument by its name, with the values that `settle` filled in."""
    changed: list[str]
    """The options that the caller gave a value other than the default."""
    command: str
    """The command line that makes the same result."""
    notes: list[str] = field(default_factory=list)
    """What was read, in sentences for the report."""
    _corpora: list[Corpus] = field(default_factory=list)

    @property
    def seed(self) -> int:
        return int(self.options["seed"])

    def given(self, names: Iterable[str]) -> list[str]:
        """Return those of the named options that the caller changed."""
        return [name for name in names if name in self.changed]

    def read(self, source: Texts, role: str | None = "corpus", *, filtered: bool = True) -> Corpus:
        """Read a corpus under the common options, and note its `role` and where its authors came from."""
        options = ReadOptions(
            **{name: self.options[name] for name in self.options.keys() & ReadOptions._fields}
        )
        corpus = read_one_of_several(source, options, self.options["where"] if filtered else None)
        self._corpora.append(corpus)
        if len(self._corpora) == sum(self.options.get(name) is not None for name in CORPORA):
            options.check_columns(self._corpora)
        for warning in corpus.warnings:
            warn(warning)
        if role is None:
            return corpus
        authors = {document.author for document in corpus} - {None}
        labels = f"{counted(len(authors), 'author')}, from {corpus.authors_from}" if authors else "no authors"
        empty = f" Left out, for want of own text: {counted(corpus.empty_rows, 'row')}." * bool(
            corpus.empty_rows
        )
        self.notes.append(f"{role.capitalize()}: {counted(len(corpus), 'text')}; {labels}.{empty}")
        return corpus

    def settle(self, **chosen: Any) -> None:
        """Record the values that were chosen for options that the user left open."""
        self.options.update(chosen)

    def result(self, kind: type[R], value: object) -> R:
        """Wrap the analysis's value with the record of this call."""
        run = current()
        options = {name: _setting(name, v) for name, v in self.options.items() if name not in _NOT_SETTINGS}
        # A file of many documents has a hash of its own, which anyone can check.
        inputs = {name: own for name, own in run.hashes.items() if name.rpartition(", ")[0] not in run.hashes}
        record = Record(self.command, options, inputs, tuple(run.warnings), tuple(self.notes))
        return kind(value, record, frozenset(run.paths))


_call: ContextVar[Call] = ContextVar("stylome_call")


def current_call() -> Call:
    """Return the call of the analysis that is running."""
    return _call.get()


def analysis(function: F) -> F:
    """Make a function an analysis, with the signature that it declares.

    Its docstring gains the shared parameters. Its body gets checked arguments, runs under `jobs` and
    `scheduler`, and finds its `Call` by `current_call`. Its warnings go on to the caller.
    """
    signature = inspect.signature(function)

    @wraps(documented(function))
    def public(*args: object, **kwargs: object) -> Result[Any]:
        try:
            given = signature.bind(*args, **kwargs).arguments
        except TypeError as error:
            raise TypeError(f"{function.__name__}() {error}") from None
        options = _options(function, signature, given)
        changed = [n for n, p in signature.parameters.items() if _plain(options[n]) not in (None, p.default)]
        command = _command(function.__name__, signature, {name: options[name] for name in changed})
        with _started(Call(dict(options), changed, command), _earlier_inputs(given.values())):
            result = function(**options)
        warn_caller(result.record.warnings)
        return result

    return cast(F, public)


def _options(
    function: Callable[..., object], signature: Signature, given: Mapping[str, object]
) -> dict[str, Any]:
    """Check the arguments. None stands for the default, if there is one, and a `Result` for its value."""
    options = {}
    for name, parameter in signature.parameters.items():
        value = given.get(name)
        if value is None and parameter.default is not Parameter.empty:
            value = parameter.default
        options[name] = value.value if isinstance(value, Result) else value
    return checked_arguments(function, options)


def _earlier_inputs(arguments: Iterable[object]) -> set[Path]:
    """Return the files behind any result that is passed on, which stay safe from being overwritten."""
    return {path for value in arguments if isinstance(value, Result) for path in value.input_paths}


@contextmanager
def _started(call: Call, paths: set[Path]) -> Iterator[None]:
    jobs = call.options["jobs"]
    check_range("jobs", jobs, 1, _MOST_JOBS)
    check_range("seed", call.seed, 0, 2**32 - 1)
    token = _call.set(call)
    try:
        with (
            connected(call.options["scheduler"]) as client,
            single_threaded_libraries(),
            running(jobs=jobs or all_cores(), client=client, warnings=[], hashes={}, paths=paths),
        ):
            yield
    finally:
        _call.reset(token)


def _setting(name: str, value: Any) -> Any:
    """Return an option's value as JSON can hold it, and as the command line would take it."""
    if name == "where" and isinstance(value, Mapping):
        return list(map(str, conditions_of(value)))
    if name in ("features", "leave_out") and isinstance(value, PathLike):
        return f"@{fspath(value)}"
    return _plain(value)


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, bool | int | float):
        return value
    if isinstance(value, str | PathLike):
        return str(fspath(value))
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return f"<{getattr(value, '__name__', type(value).__name__).strip('<>')}>"


def _command(name: str, signature: Signature, changed: Mapping[str, Any]) -> str:
    words = ["stylome", *name.split("_")]
    for option, value in changed.items():
        for item in _typed(option, _setting(option, value)):
            if signature.parameters[option].kind is not Parameter.KEYWORD_ONLY:
                words.append(f"./{item}" if str(item).startswith("-") else str(item))
            else:
                words += [worded(Option(option), COMMAND_LINE), *([] if item is True else [str(item)])]
    return shlex.join(words)


def _typed(option: str, setting: Any) -> list[Any]:
    """Return what is typed for a setting on the command line, once for each time that its flag is given."""
    if option in _NOT_SETTINGS or setting == []:
        return []
    if not isinstance(setting, list):
        return [setting]
    if option == "features":  # the command line takes such a list only from a file
        return ["@<list>"]
    if option == "leave_out" and len(setting) == 1:  # the comma tells the word "pronouns" from the list
        return [f"{setting[0]},"]
    return [",".join(map(str, setting))] if option in ("leave_out", "top", "measure") else setting

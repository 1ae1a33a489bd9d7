"""The program, and the one way from a command's options to the API and back to the screen."""

import atexit
import gc
import inspect
import io
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

import stylome
from stylome.advice import COMMAND_LINE, worded
from stylome.api.options import COMMON, Options
from stylome.cli.options import SHARED
from stylome.errors import InputError

# Plain help, since loading Rich would double the time that it takes.
PLAIN: dict[str, Any] = {"rich_markup_mode": None, "no_args_is_help": True, "add_completion": False}
app = typer.Typer(
    pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}, **PLAIN
)

_OBJECTS_BETWEEN_COLLECTIONS = 1_000_000
_REFUSED, _OUR_FAULT = 2, 1
Command = Callable[..., None]


def _show_version(asked: bool) -> None:
    if asked:
        print(f"stylome {stylome.__version__}")
        raise typer.Exit


@app.callback()
def _program(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Tells who wrote a text from its style. New here? Try: stylome demo"""


def analysis_command(*shared: Options) -> Callable[[Command], Command]:
    """Give a command's declaration its body: call the API function of the same name, and show the result.

    Like that function, the command gains the `shared` and the common options.
    """
    names = [*(name for options in (*shared, COMMON) for name in options), "output", "json"]

    def with_body(declared: Command) -> Command:
        def command(output: list[Path] | Path | None, json: bool | None, **given: Any) -> None:
            from stylome.cli.running import run

            arguments = {name: value for name, value in given.items() if value not in (None, [])}
            outputs = [output] if isinstance(output, Path) else output or []
            run(declared.__name__, arguments, outputs, bool(json))

        own = inspect.signature(declared).parameters
        added = [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=SHARED[name])
            for name in names
            if name not in own
        ]
        parameters = [*own.values(), *added]
        command.__name__, command.__doc__ = declared.__name__, declared.__doc__
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return command

    return with_body


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a console in a legacy code page cannot show every name
    # Our own threads keep the cores busy, and BLAS's would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make a million objects that live to the end. Walking them again and again, and once more at
    # exit, would take a fifth of a short run.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
    try:
        app(prog_name="stylome")
    except InputError as error:
        _fail(f"Error: {worded(error.advice, COMMAND_LINE)}", _REFUSED)
    except MemoryError:
        _fail("Error: this machine has too little memory for the job. Use fewer texts or features.", _REFUSED)
    except Exception as error:
        if os.environ.get("STYLOME_DEBUG"):
            raise
        _fail(f"This is a fault in stylome: {error!r}. Set STYLOME_DEBUG=1 to see where.", _OUR_FAULT)


def _fail(message: str, status: int) -> None:
    from stylome.report.wording import printable

    print(printable(message), file=sys.stderr)
    sys.exit(status)

"""The Typer application, and the decorator that connects a command's options to the API."""

import inspect
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

import stylome
from stylome.api.options import COMMON
from stylome.cli.options import SHARED

# Plain help, since loading Rich would double the time that it takes.
PLAIN: dict[str, Any] = {"rich_markup_mode": None, "no_args_is_help": True, "add_completion": False}
app = typer.Typer(
    pretty_exceptions_enable=False, context_settings={"help_option_names": ["-h", "--help"]}, **PLAIN
)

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


def analysis_command(*shared: Sequence[str]) -> Callable[[Command], Command]:
    """Give a command's declaration its body: call the API function of the same name, and show the result.

    The command gains the `shared` and the common options.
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

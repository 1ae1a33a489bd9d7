"""The command line: parse, call the API, show. Nothing here imports a numerical library until it runs."""

from importlib import import_module
from typing import Any

from stylome.cli.interrupts import stopping_on_ctrl_c

_COMMANDS = ("starting", "exploring", "authorship")  # the modules that declare them, in the order of the help


def main() -> None:
    """Run the program. Ctrl-C is handled before anything slow is imported."""
    with stopping_on_ctrl_c():
        from stylome.cli.process import prepare_process, reporting_errors

        prepare_process()
        with reporting_errors():
            _app()(prog_name="stylome")


def _app() -> Any:
    for module in _COMMANDS:
        import_module(f"{__name__}.{module}")
    return import_module(f"{__name__}.program").app


def __getattr__(name: str) -> Any:
    """Load `app`, the Typer application with all its commands, on first use."""
    if name != "app":
        raise AttributeError(f"module '{__name__}' has no attribute '{name}'")
    return _app()

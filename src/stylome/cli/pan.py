"""The commands for PAN's shared tasks."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from stylome.cli.app import PLAIN, analysis_command, app
from stylome.cli.options import ClosedSet, KeepTypography, ModelFile, Reference

pan = Typer(help="Answer and score PAN's shared tasks.", **PLAIN)
app.add_typer(pan, name="pan")


@pan.command("predict")
@analysis_command()
def pan_predict(
    folder: Annotated[Path, Argument(metavar="DIR", help="A PAN folder, as it comes.")],
    output: Annotated[Path, Option("-o", "--output", metavar="DIR", help="The folder for the answers.")],
    model: ModelFile = None,
    reference: Reference = None,
    method: Annotated[str | None, Option(metavar="NAME", help="A method of verify or of attribute.")] = None,
    closed_set: ClosedSet = False,
    keep_typography: KeepTypography = False,
) -> None:
    """Answer a PAN task in its own format. The layout tells which task."""


@pan.command("score")
@analysis_command()
def pan_score(
    answers: Annotated[Path, Argument(help="The answer file, or its folder.")],
    truth: Annotated[Path, Argument(help="The truth file, or the task's folder.")],
) -> None:
    """Score answers as PAN does."""

"""The commands that weigh authorship."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stylome.cli.app import analysis_command, app
from stylome.cli.options import KeepTypography, ModelFile, Pool, Questioned, Reference, Verifier


@app.command()
@analysis_command
def verify(
    questioned: Questioned,
    known: Annotated[
        list[Path], Option(metavar="CORPUS", help="Texts that the person is known to have written.")
    ],
    reference: Reference = None,
    model: ModelFile = None,
    method: Verifier = None,
    pool: Pool = False,
    prior: Annotated[
        float | None, Option(metavar="P", help="Your probability of the same author before this evidence.")
    ] = None,
    keep_typography: KeepTypography = False,
) -> None:
    """Did this person write it?"""


@app.command()
@analysis_command
def train(
    source: Annotated[list[Path], Argument(help="A PAN folder with its truth, or a corpus with authors.")],
    output: Annotated[
        Path, Option("-o", "--output", metavar="FILE.stylome", help="The model file to write.")
    ],
    method: Verifier = None,
    keep_typography: KeepTypography = False,
) -> None:
    """Fit a verifier, for verify --model."""

"""The commands that weigh authorship, and those for PAN's shared tasks."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, Typer

from stylome.api.options import CHOOSING
from stylome.cli.options import (
    ClosedSet,
    KeepTypography,
    Linkage,
    Measure,
    ModelFile,
    Pool,
    Questioned,
    Reference,
    Sample,
    Top,
    TopRange,
    Verifier,
)
from stylome.cli.program import PLAIN, analysis_command, app

Classifier = Annotated[
    str | None, Option(metavar="NAME", help="auto (the default), delta, knn, svm, nsc or naive-bayes.")
]
Pieces = Annotated[int | None, Option(metavar="WORDS", help="Learn from pieces of this length.")]
Neighbours = Annotated[int | None, Option(metavar="K", help="How many vote in knn (default 3).")]


@app.command()
@analysis_command()
def verify(
    questioned: Questioned,
    known: Annotated[
        list[Path], Option(metavar="CORPUS", help="Texts that the person is known to have written.")
    ],
    suspect: Annotated[
        str | None, Option(metavar="NAME", help="Whose the known texts are. The others' join the reference.")
    ] = None,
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
@analysis_command()
def train(
    source: Annotated[list[Path], Argument(help="A corpus with authors, a table of pairs, or a PAN folder.")],
    output: Annotated[
        Path, Option("-o", "--output", metavar="FILE.stylome", help="The model file to write.")
    ],
    method: Verifier = None,
    keep_typography: KeepTypography = False,
) -> None:
    """Fit a verifier, for verify --model."""


@app.command()
@analysis_command(CHOOSING)
def attribute(
    questioned: Questioned,
    candidates: Annotated[list[Path], Option(metavar="CORPUS", help="Texts by each candidate.")],
    method: Classifier = None,
    closed_set: ClosedSet = False,
    pool: Pool = False,
    keep_typography: KeepTypography = False,
    top: Top = None,
    measure: Measure = None,
    sample: Pieces = None,
    neighbours: Neighbours = None,
) -> None:
    """Which of these people wrote it, if any?"""


@app.command()
@analysis_command(CHOOSING)
def rolling(
    text: Annotated[list[Path], Argument(metavar="TEXT...", help="A text, or its parts in order.")],
    candidates: Annotated[
        list[Path] | None, Option(metavar="CORPUS", help="Texts by each candidate.")
    ] = None,
    method: Classifier = None,
    closed_set: ClosedSet = False,
    window: Annotated[
        int | None, Option(metavar="WORDS", help="The window's length, for the methods other than auto.")
    ] = None,
    keep_typography: KeepTypography = False,
    top: Top = None,
    measure: Measure = None,
    sample: Pieces = None,
    neighbours: Neighbours = None,
) -> None:
    """Where does the hand change?"""


@app.command()
@analysis_command(CHOOSING)
def evaluate(
    source: Annotated[list[Path], Argument(help="A corpus with authors, a table of pairs, or a PAN folder.")],
    task: Annotated[
        str | None, Option(metavar="NAME", help="verification (the default), attribution or measures.")
    ] = None,
    method: Annotated[
        list[str] | None, Option(metavar="NAME", help="The methods to compare (default: all).")
    ] = None,
    folds: Annotated[
        int | None, Option(metavar="N", help="Verification: how many folds (default 5).")
    ] = None,
    plain_folds: Annotated[
        bool, Option("--plain-folds", help="PAN: keep shared texts in training, which overstates accuracy.")
    ] = False,
    known_words: Annotated[
        int | None, Option(metavar="N", help="Words of known text in a trial (default 3000).")
    ] = None,
    questioned_words: Annotated[
        int | None, Option(metavar="N", help="Words of questioned text in a trial (default 1000).")
    ] = None,
    keep_typography: KeepTypography = False,
    top: TopRange = None,
    measure: Measure = None,
    linkage: Linkage = None,
    sample: Sample = None,
) -> None:
    """Which method works on texts like mine, and how often is it wrong?"""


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

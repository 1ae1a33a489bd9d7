"""The commands that describe a corpus."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stylome.api.options import CHOOSING, COUNTING
from stylome.cli.options import Corpora, Linkage, Measure, Tokens, Top, TopRange
from stylome.cli.program import analysis_command, app

Texts = Annotated[
    list[Path] | None, Argument(metavar="CORPUS", help="Files or folders of texts, unless --table is given.")
]
Colour = Annotated[
    str | None,
    Option(
        "--colour", "--color", metavar="COLUMN", help="Colour and group by this column (default: author)."
    ),
]


@app.command()
@analysis_command()
def inspect(corpus: Corpora, tokens: Tokens = None) -> None:
    """What did you read, and what is wrong with my corpus?"""


@app.command()
@analysis_command(COUNTING)
def features(
    corpus: Texts = None,
    *,
    top: Top = None,
    wordlist: Annotated[bool, Option("--wordlist", help="Give the words alone, to save as .txt.")] = False,
) -> None:
    """Give me the frequency table."""


@app.command()
@analysis_command()
def embed(corpus: Corpora) -> None:
    """Give me each text's style vector."""


@app.command()
@analysis_command(COUNTING)
def distances(
    corpus: Texts = None,
    *,
    top: TopRange = None,
    measure: Measure = None,
    nearest: Annotated[
        int | None, Option(metavar="K", help="Each text's K nearest neighbours alone.")
    ] = None,
    network: Annotated[
        bool, Option("--network", help="Weighted edges for Gephi, as stylo writes them.")
    ] = False,
    colour: Colour = None,
) -> None:
    """How far apart are these texts?"""


@app.command()
@analysis_command(COUNTING)
def cluster(
    corpus: Texts = None,
    *,
    top: TopRange = None,
    measure: Measure = None,
    linkage: Linkage = None,
    clusters: Annotated[
        str | None, Option(metavar="K|auto", help="Cut the tree into K clusters, or find their number.")
    ] = None,
    bootstrap: Annotated[
        int | None, Option(metavar="N", help="Test the same tree on N resamples of the texts.")
    ] = None,
    consensus: Annotated[
        float | None,
        Option(metavar="SHARE", help="Keep the branches that this share of trees has (0.5 to 1)."),
    ] = None,
    colour: Colour = None,
) -> None:
    """Which texts belong together?"""


@app.command()
@analysis_command(COUNTING)
def map(
    corpus: Texts = None,
    *,
    top: Top = None,
    method: Annotated[
        str | None, Option(metavar="NAME", help="mds (the default), pca, pca-cov, tsne or lsa.")
    ] = None,
    measure: Measure = None,
    colour: Colour = None,
) -> None:
    """Show the texts on a plane."""


@app.command()
@analysis_command(CHOOSING)
def contrast(
    corpus: Annotated[Path, Argument(metavar="CORPUS", help="One side; with --by, both.")],
    other: Annotated[Path | None, Argument(metavar="OTHER", help="The other side.")] = None,
    by: Annotated[
        str | None,
        Option(metavar="COLUMN=A,B", help="Take the sides from a column. Without B: all the others."),
    ] = None,
    method: Annotated[
        str | None, Option(metavar="NAME", help="zeta (Craig's, the default), eder, log-ratio or keyness.")
    ] = None,
    segment: Annotated[
        int | None,
        Option(metavar="WORDS", help="Length of the segments (default 2,000, or less for short texts)."),
    ] = None,
    show: Annotated[int | None, Option(metavar="N", help="Words to show for each side (default 20).")] = None,
    with_unknown: Annotated[
        bool, Option("--with-unknown", help="Count texts of unknown authorship among the others.")
    ] = False,
    top: Top = None,
    tokens: Annotated[
        str | None,
        Option(metavar="RULE", help="whole (the default), letters, contractions, stylo or segmented."),
    ] = None,
) -> None:
    """Which words set these apart from those?"""

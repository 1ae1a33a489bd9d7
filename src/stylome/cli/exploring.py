"""The commands that describe a corpus."""

from stylome.cli.app import analysis_command, app
from stylome.cli.options import Corpora, Features, KeepTypography, Tokens, Top


@app.command()
@analysis_command
def features(
    corpus: Corpora,
    features: Features = None,
    top: Top = None,
    tokens: Tokens = None,
    keep_typography: KeepTypography = False,
) -> None:
    """Give me the frequency table."""

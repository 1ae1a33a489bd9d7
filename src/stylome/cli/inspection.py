"""The command that shows what was read."""

from stylome.cli.app import analysis_command, app
from stylome.cli.options import Corpora, Tokens


@app.command()
@analysis_command
def inspect(corpus: Corpora, tokens: Tokens = None) -> None:
    """What did you read, and what is wrong with my corpus?"""

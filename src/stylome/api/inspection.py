"""`inspect`."""

from stylome.api.call import Call, analysis
from stylome.corpus.inspection import Inspection, inspect_corpus
from stylome.corpus.reader import CorpusLike
from stylome.runtime.context import warn
from stylome.text.tokeniser import Tokeniser


@analysis()
def inspect(call: Call, corpus: CorpusLike, *, tokens: str = "letters") -> Inspection:
    """What was read from each document, and what in the corpus would spoil an analysis."""
    inspection = inspect_corpus(call.read(corpus), Tokeniser(tokens))
    for flaw in inspection.flaws:
        warn(flaw.message)
    return inspection

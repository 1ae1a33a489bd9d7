"""`features`."""

from stylome.api.call import Call, analysis
from stylome.corpus.reader import CorpusLike
from stylome.errors import check_range
from stylome.text.tokeniser import Tokeniser
from stylome.vectors.frequencies import FrequencyTable, frequency_table


@analysis
def features(
    call: Call,
    corpus: CorpusLike,
    *,
    features: str = "words",
    top: int | None = None,
    tokens: str = "letters",
    keep_typography: bool = False,
) -> FrequencyTable:
    """The table of relative frequencies, in per cent: a row a document, a column a feature."""
    check_range("--top", top, 1)
    table = frequency_table(call.read(corpus), features, top, Tokeniser(tokens, keep_typography))
    call.settle(top=len(table.features))
    return table

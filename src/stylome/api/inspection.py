"""`inspect`: what was read from a corpus, and what is wrong with it."""

from __future__ import annotations

from stylome.api.call import analysis, current_call
from stylome.api.result_types import (
    InspectResult,
)
from stylome.arguments import Texts, Where
from stylome.corpus.inspection import inspect_corpus
from stylome.runtime.context import warn
from stylome.text.tokeniser import Tokeniser


@analysis
def inspect(
    corpus: Texts,
    *,
    tokens: str = "letters",
    where: Where | None = None,
    split: str | None = None,
    join: str | None = None,
    spelling: str | None = None,
    text_column: str | None = None,
    author_column: str | None = None,
    encoding: str | None = None,
    skip_unreadable: bool = False,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> InspectResult:
    """Show what was read from each document, and what in the corpus would spoil an analysis.

    Returns
    -------
    Result
        With `documents`; `profiles`, which describe each one's text; `authors_from`; `shared_passages`; and
        `flaws`, such as duplicates and very short texts.

    Examples
    --------
    >>> stylome.inspect("known/Polk").documents[0].author
    'Polk'
    """
    call = current_call()
    inspection = inspect_corpus(call.read(corpus), Tokeniser(tokens))
    for flaw in inspection.flaws:
        warn(flaw.message)
    return call.result(InspectResult, inspection)

"""`embed`: each text's style vector."""

from __future__ import annotations

from stylome.api.call import analysis, current_call
from stylome.api.result_types import EmbedResult
from stylome.arguments import Texts, Where
from stylome.style.embedding import embed_corpus


@analysis
def embed(
    corpus: Texts,
    *,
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
) -> EmbedResult:
    """Give each English text a vector, in which texts by one writer tend to lie close together.

    Returns
    -------
    Result
        With `documents`, and `vectors` of shape (n_texts, 256). Each has length 1, so the product of two is
        their cosine.

    Examples
    --------
    >>> result = stylome.embed("known/Madison")
    >>> result.vectors.shape[1]
    256
    >>> result.save("vectors.npy")
    """
    call = current_call()
    return call.result(EmbedResult, embed_corpus(call.read(corpus)))

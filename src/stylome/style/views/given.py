"""A user's own embedding, as a further view."""

from collections.abc import Callable
from threading import Lock
from typing import Any

import numpy as np

from stylome.advice import Option, Phrase
from stylome.arrays import Floats
from stylome.errors import InputError
from stylome.style.views.dense import DenseView
from stylome.style.views.tokens import TokenBatch

Embedder = Callable[[list[str]], Any]
"""A function from some texts to an array with a row for each, such as a SentenceTransformer's `encode`."""


def view_of(embedder: Embedder) -> type[DenseView]:
    lock, widths = Lock(), set()

    class Given(DenseView):
        @staticmethod
        def embed(batch: TokenBatch) -> Floats:
            with lock:  # many tokenisers are not safe for threads
                given = embedder(batch.pieces.strings())
            ragged = isinstance(given, list) and len({np.shape(row) for row in given}) > 1
            rows = np.asarray([] if ragged else given)
            widths.add(rows.shape[1:])
            fitting = rows.ndim == 2 and len(rows) == len(batch.words) and len(widths) == 1
            if not fitting or rows.dtype.kind not in "fiub" or not np.isfinite(rows).all():
                raise InputError(
                    Phrase("The function given as {} returned shape {}.", Option("embedding"), rows.shape),
                    "It must return a row of finite numbers for each text, always of one length.",
                )
            return rows.astype(np.float32)

    return Given

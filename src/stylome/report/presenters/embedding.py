"""Show style vectors."""

from io import BytesIO
from typing import Any

import numpy as np

from stylome.advice import counted
from stylome.arrays import Floats
from stylome.report.page import NamedRows, Page, Table
from stylome.report.record import Record
from stylome.style.embedding import Embedding

_DIMENSIONS_SHOWN, _DIGITS = 6, 5


def _npy(value: Embedding, record: Record) -> bytes:
    np.save(file := BytesIO(), value.vectors)
    return file.getvalue()


FORMATS = {".npy": _npy}


def _rounded(vectors: Floats) -> Floats:
    return vectors.astype(float).round(_DIGITS)


def data(value: Embedding) -> dict[str, Any]:
    return {
        "documents": [document.name for document in value.documents],
        "authors": [document.author for document in value.documents],
        "vectors": _rounded(value.vectors).tolist(),
    }


def table(value: Embedding, dimensions: int | None = None) -> Table:
    vectors = _rounded(value.vectors[:, :dimensions])
    columns = ["document", *(f"d{number}" for number in range(1, vectors.shape[1] + 1))]
    return Table(
        "Style vectors", columns, NamedRows([document.name for document in value.documents], vectors)
    )


def page(value: Embedding) -> Page:
    return Page(
        title="Style vectors",
        answer=f"The table has a style vector for {counted(len(value.documents), 'text')}.",
        caveat=(
            "The first numbers are shown here. Save it as .csv, .json or .npy for all of them. Near vectors "
            "do not show one author: texts of one narrow kind or subject lie near each other too."
        ),
        evidence=[table(value, _DIMENSIONS_SHOWN)],
        method=(
            "A small neural network, trained to tell thousands of English writers apart, turns the counts of "
            "characters, words, phrases and punctuation into a vector of length 1."
        ),
    )

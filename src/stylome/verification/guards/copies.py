"""Clearing a reference of the case's own texts, and of texts that it holds twice."""

from collections.abc import Callable, Sequence

import numpy as np

from stylome.advice import some
from stylome.corpus.document import Document
from stylome.corpus.texts import Text
from stylome.reuse.copies import CopyIndex
from stylome.reuse.shingles import RUN
from stylome.runtime.context import warn

_SURELY_INDEXED = 200  # words
_COPIED_SHARE = 0.8


def copy_finder(reference: Sequence[Text]) -> Callable[[Sequence[Text]], list[Document]]:
    """Finds the reference's copies of given texts. A message too short for the index must be identical."""
    index = CopyIndex.of([text.sample for text in reference])
    short = [_short_wording(text) for text in reference]

    def copies_of(texts: Sequence[Text]) -> list[Document]:
        flags = index.copies_of(*(text.sample for text in texts))
        wordings = set(map(_short_wording, texts)) - {b""}
        found = zip(reference, flags, short, strict=True)
        return [text.document for text, flagged, wording in found if flagged or wording in wordings]

    return copies_of


def _short_wording(text: Text) -> bytes:
    """Empty for a long text, and for a line that anyone might have written."""
    return text.normalised.wording() if RUN <= len(text) < _SURELY_INDEXED else b""


def without_suspect(known: Sequence[Text], reference: Sequence[Text]) -> list[Text]:
    """The suspect's are the texts under their name, copies of known texts, and those copies' authors'."""
    copies = copy_finder(reference)(known)
    names = {
        document.author.casefold()
        for document in [*copies, *(text.document for text in known)]
        if document.author
    }
    works = {document.work for document in copies}
    own = [
        (text.document.author or "").casefold() in names or text.document.work in works for text in reference
    ]
    if any(own):
        left = some([text.document.name for text, flagged in zip(reference, own, strict=True) if flagged])
        warn(f"The reference holds the suspect's own texts, which were left out of it: {left}.")
    return [text for text, flagged in zip(reference, own, strict=True) if not flagged]


def without_copies(texts: Sequence[Text]) -> list[Text]:
    """Less those that a longer or equal one nearly contains: trials between copies would flatter."""
    order = sorted(range(len(texts)), key=lambda i: (-len(texts[i]), texts[i].document.name))
    index = CopyIndex.of([texts[i].sample for i in order])
    again = index.owners[1:][index.prints[1:] == index.prints[:-1]]
    copied = np.bincount(again, minlength=len(texts)) > _COPIED_SHARE * index.sizes
    dropped = {order[place] for place in np.flatnonzero(copied)}
    if dropped:
        names = some([texts[i].document.name for i in sorted(dropped)])
        warn(f"Copies of other texts were left out: {names}.")
    return [text for i, text in enumerate(texts) if i not in dropped]

"""Clearing a reference of the case's own texts, and of texts that it holds twice."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from stylome.advice import some
from stylome.corpus.texts import Text
from stylome.reuse.copies import CopyFinder, nearly_contained
from stylome.runtime.context import warn
from stylome.style.trials import MIN_WORDS
from stylome.style.works import groups_of

_MOST_FITS = 40
_SHORTEST_COPY = 100
"""In words. Two people may send one shorter message, and its packaging must play no part."""


def copies_in(reference: Sequence[Text], finder: CopyFinder, texts: Sequence[Text]) -> list[Text]:
    """Return the reference's copies of these texts. `finder` was made from the reference."""
    return [text for text, copy in zip(reference, finder.copies_of(texts), strict=True) if copy]


def by_works_to_drop(
    questioned: Sequence[Text], reference: Sequence[Text]
) -> dict[frozenset[str], list[int]]:
    """Group the questioned texts' indices by the reference's works that must leave it for their sake.

    A large reference loses a fixed group of works for each copy, which bounds the number of fits.
    """
    finder, groups = (
        CopyFinder(reference),
        groups_of(sorted({text.document.work for text in reference}), _MOST_FITS),
    )
    numbers, inside = defaultdict(list), []
    for number, text in enumerate(questioned):
        copies = copies_in(reference, finder, [text]) if len(text) >= MIN_WORDS else []
        works = frozenset(copy.document.work for copy in copies)
        numbers[groups[min(works)] if len(works) == 1 else works].append(number)
        inside += [(text.document.name, copy.document.name) for copy in copies]
    if inside:
        names, own = (some(list(dict.fromkeys(column))) for column in zip(*inside, strict=True))
        warn(f"The reference holds a copy of {names}, which was left out of it: {own}.")
    return numbers


def without_suspect(known: Sequence[Text], reference: Sequence[Text]) -> list[Text]:
    """Drop the texts under the suspect's name, copies of known texts, and all by those copies' authors."""
    copies = copies_in(reference, CopyFinder(reference), known)
    words = Counter[str | None]()
    for text in copies:
        words[text.document.author] += len(text)
    documents = [
        *(text.document for text in copies if words[text.document.author] >= _SHORTEST_COPY),
        *(text.document for text in known),
    ]
    names = {document.author.casefold() for document in documents if document.author}
    works = {text.document.work for text in copies}
    own = [
        (text.document.author or "").casefold() in names or text.document.work in works for text in reference
    ]
    if any(own):
        left = some([text.document.name for text, flagged in zip(reference, own, strict=True) if flagged])
        warn(f"The reference holds the suspect's own texts, which were left out of it: {left}.")
    return [text for text, flagged in zip(reference, own, strict=True) if not flagged]


def without_copies(texts: Sequence[Text]) -> list[Text]:
    """Drop each text that a longer or equal one nearly contains. Trials on copies overstate accuracy."""
    order = sorted(range(len(texts)), key=lambda i: (-len(texts[i]), texts[i].document.name))
    contained = nearly_contained([texts[i].fingerprints for i in order])
    dropped = {
        i for i, copy in zip(order, contained, strict=True) if copy and len(texts[i]) >= _SHORTEST_COPY
    }
    if dropped:
        names = some([texts[i].document.name for i in sorted(dropped)])
        warn(f"Copies of other texts were left out: {names}.")
    return [text for i, text in enumerate(texts) if i not in dropped]

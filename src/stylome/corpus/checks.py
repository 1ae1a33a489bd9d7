"""Checks for what would spoil an analysis. Each gives one message, however many texts it concerns."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, product
from typing import TYPE_CHECKING, SupportsInt

from stylome.advice import Advice, Option, Phrase, Wording, counted, some
from stylome.corpus.document import Document
from stylome.corpus.garbling import is_garbled
from stylome.runtime.context import current, warn

if TYPE_CHECKING:
    from stylome.reuse.copies import SharedPassage

SHORT_WORDS = 1_000
UNEQUAL_RATIO = 20
MIXED_SHARE = 0.05
_CHARACTERS_A_WORD = 5
SHORTEST_ROW = 300  # characters
_MANY_ROWS = 100
_WORDED = 10  # more examples than a message shows
_SEARCHED = 100_000
_MARKUP = re.compile(r"</\w{1,10}>|<br ?/?>|&(?:amp|quot|nbsp|lt|gt|#\d{2,5});")
_ARTEFACTS: dict[str, tuple[str, Wording]] = {
    "garbled": (
        "garbled characters, as in 'cafÃ©'",
        Phrase("Name the right {}, or get a clean copy.", Option("encoding")),
    ),
    "markup": (
        "HTML tags or entities, which would count as words",
        "Remove them, or save each text as .html.",
    ),
}
_KINDS_FOUND = {held: frozenset(compress(_ARTEFACTS, held)) for held in product((False, True), repeat=2)}
"""Shared, since each of a million messages would else have a set of its own."""


@dataclass(frozen=True)
class Flaw:
    """A problem with a corpus, and the names of the documents that it concerns."""

    kind: str
    """The flag that `inspect` shows, such as "duplicate"."""
    message: Advice
    documents: tuple[str, ...]


def is_message(document: Document) -> bool:
    """Tell whether it is a row so short that it may recur, or be in any script, by chance."""
    return document.is_row and document.source.size < SHORTEST_ROW


def warn_of_flaws(documents: Sequence[Document], lengths: Iterable[SupportsInt], unit: str = "words") -> None:
    """Warn of the flaws that cost nothing to see once the documents have been scanned.

    `lengths` count words if `unit` starts with "word", and else characters or their n-grams.
    """
    sizes, hashes = [int(length) for length in lengths], current().hashes
    longer = [document for document in documents if not is_message(document)]
    digests = [hashes.get(document.source.label, i) for i, document in enumerate(longer)]
    for flaw in (*length_flaws(documents, sizes, unit), *duplicates(longer, digests)):
        warn(flaw.message)


def length_flaws(
    documents: Sequence[Document], lengths: Sequence[int], unit: str = "words"
) -> Iterator[Flaw]:
    """Flag texts that are too short, and lengths that are very unequal."""
    least = SHORT_WORDS * (1 if unit.startswith("word") else _CHARACTERS_A_WORD)
    ranked = sorted(zip(lengths, [document.name for document in documents], strict=True))
    if short := ranked[: bisect_left(ranked, (least, ""))]:
        examples = some(
            [f"{name} ({length:,})" for length, name in short[:_WORDED]] + [""] * (len(short) - _WORDED)
        )
        yield Flaw(
            "short",
            Advice(
                f"Under {least:,} {unit}, frequencies are largely chance, and that holds for "
                f"{counted(len(short), 'text')}: {examples}.",
                Phrase("Use longer texts, or join those by one author with {}.", Option("join", "author")),
            ),
            tuple(name for _, name in short),
        )
    if ranked and ranked[-1][0] > UNEQUAL_RATIO * ranked[0][0]:
        (fewest, shortest), (most, longest) = ranked[0], ranked[-1]
        yield Flaw(
            "unequal lengths",
            Advice(
                f"Lengths are very unequal, from {fewest:,} ({shortest}) to {most:,} {unit} ({longest}). "
                "A short text may look unlike the others for its length alone."
            ),
            (shortest, longest),
        )


def are_many_rows(documents: Sequence[Document]) -> bool:
    """Tell whether there are too many messages with authors to be shown one by one."""
    return sum(document.is_row and document.author is not None for document in documents) > _MANY_ROWS


def scant_authors(documents: Sequence[Document], words: Mapping[str | None, int]) -> Iterator[Flaw]:
    """Flag the authors who have few `words` in all their texts together."""
    if scant := {author: total for author, total in words.items() if author and total < SHORT_WORDS}:
        examples = some([f"{author} ({total:,})" for author, total in scant.items()])
        yield Flaw(
            "short",
            Advice(
                f"Under {SHORT_WORDS:,} words in all, little can be told of a style, and that holds for "
                f"{counted(len(scant), 'author')}: {examples}.",
                "Add more of their texts.",
            ),
            tuple(document.name for document in documents if document.author in scant),
        )


def duplicates(documents: Sequence[Document], fingerprints: Sequence[Hashable]) -> Iterator[Flaw]:
    """Flag documents that have the same fingerprint."""
    groups = [names for names in _grouped(documents, fingerprints).values() if len(names) > 1]
    if groups:
        examples = some([" = ".join(names[:3] + ["..."] * (len(names) > 3)) for names in groups])
        yield Flaw(
            "duplicate",
            Advice(
                f"Some texts are duplicates: {examples}.",
                "A copy passes for a match of style, so keep one of each.",
            ),
            tuple(name for names in groups for name in names),
        )


def shared_passages(passages: Sequence["SharedPassage"]) -> Iterator[Flaw]:
    """Flag the pairs of documents that share passages."""
    if passages:
        examples = some([f"{p.first} and {p.second} (about {p.words:,} words)" for p in passages])
        yield Flaw(
            "shared passage",
            Advice(
                f"Some texts share passages: {examples}.",
                "Quotation and boilerplate pass for a match of style, so cut them.",
            ),
            tuple(dict.fromkeys(name for p in passages for name in (p.first, p.second))),
        )


def script_flaws(documents: Sequence[Document], scripts: Sequence[Mapping[str, float]]) -> Iterator[Flaw]:
    """Flag mixed and unusual scripts. `scripts` has each document's shares, the largest first."""
    mixed = {
        document.name: " and ".join(used)
        for document, shares in zip(documents, scripts, strict=True)
        if len(used := [script for script, share in shares.items() if share >= MIXED_SHARE]) > 1
    }
    if mixed:
        examples = some([f"{name} ({used})" for name, used in mixed.items()])
        remedy = Phrase("Look for quotations in another language, or a wrong {}.", Option("encoding"))
        yield Flaw("mixed scripts", Advice(f"Some texts mix scripts: {examples}.", remedy), tuple(mixed))
    by_script = _grouped(documents, [next(iter(shares), "") for shares in scripts])
    _, *minorities = sorted(by_script.items(), key=lambda item: (not item[0], -len(item[1])))
    if others := {name: script for script, names in minorities if script for name in names}:
        examples = some([f"{name} ({script})" for name, script in others.items()])
        yield Flaw(
            "other script",
            Advice(
                f"Some texts are in another script than the rest: {examples}.",
                "Texts in different languages cannot be compared for style.",
            ),
            tuple(others),
        )


def artefacts_in(text: str) -> frozenset[str]:
    """Return the kinds of `_ARTEFACTS` that the start of a text holds more often than by chance."""
    has_markup = ("<" in text or "&" in text) and len(_MARKUP.findall(text, 0, _SEARCHED)) > 2
    return _KINDS_FOUND[is_garbled(text), has_markup]


def artefact_flaws(documents: Sequence[Document], found: Sequence[frozenset[str]]) -> Iterator[Flaw]:
    """Flag documents with garbled characters or leftover markup, as `artefacts_in` found them."""
    for kind, (what, remedy) in _ARTEFACTS.items():
        if names := _grouped(documents, [kind in kinds for kinds in found]).get(True):
            yield Flaw(kind, Advice(f"Some texts hold {what}: {some(names)}.", remedy), tuple(names))


def single_works(documents: Sequence[Document]) -> Iterator[Flaw]:
    """Flag authors who have only one work."""
    works: dict[str, set[str]] = defaultdict(set)
    for document in documents:
        if document.author is not None:
            works[document.author].add(document.work)
    if authors := [author for author, own in works.items() if len(own) == 1]:
        yield Flaw(
            "one work",
            Advice(
                f"There is only one work for {counted(len(authors), 'author')}: {some(authors)}.",
                "An author's style cannot be told from one work's subject, so add another.",
            ),
            tuple(d.name for d in documents if len(works.get(d.author or "", ())) == 1),
        )


def _grouped(documents: Sequence[Document], keys: Sequence[Hashable]) -> dict[Hashable, list[str]]:
    names: dict[Hashable, list[str]] = defaultdict(list)
    for document, key in zip(documents, keys, strict=True):
        names[key].append(document.name)
    return names

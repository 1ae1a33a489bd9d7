"""What would spoil an analysis. Each check speaks once, however many documents it concerns."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import SupportsInt

from stylome.advice import counted, some
from stylome.corpus.document import Document
from stylome.reuse.copies import SharedPassage
from stylome.runtime.context import current, warn

SHORT_WORDS = 1_000
UNEQUAL_RATIO = 20
MIXED_SHARE = 0.05
_CHARACTERS_A_WORD = 5
_SEARCHED = 100_000
_DEBRIS = {
    # UTF-8 that was read as a legacy code page, and the sign for a lost byte.
    "garbled": (
        re.compile("Ã[\xa1-\xbf]|â€|ÔÇ|[ÐÑ][\x80-\xbf]|вЂ|\ufffd"),
        "garbled characters, as in 'cafÃ©'",
        "Name the right --encoding, or get a clean copy.",
    ),
    "markup": (
        re.compile(r"</\w{1,10}>|<br ?/?>|&(?:amp|quot|nbsp|lt|gt|#\d{2,5});"),
        "HTML tags or entities, which would count as words",
        "Remove them, or save each text as .html.",
    ),
}


@dataclass(frozen=True)
class Flaw:
    kind: str
    message: str
    documents: tuple[str, ...]


def warn_of_flaws(documents: Sequence[Document], lengths: Iterable[SupportsInt], unit: str = "words") -> None:
    """Warn of the flaws that cost nothing to see once the documents have been scanned.

    `lengths` count words if `unit` starts with "word", and else characters or their n-grams.
    """
    sizes, hashes = [int(length) for length in lengths], current().hashes
    prints = [hashes.get(document.source.label, i) for i, document in enumerate(documents)]
    for flaw in (*of_length(documents, sizes, unit), *duplicates(documents, prints)):
        warn(flaw.message)


def of_length(documents: Sequence[Document], lengths: Sequence[int], unit: str = "words") -> Iterator[Flaw]:
    least = SHORT_WORDS * (1 if unit.startswith("word") else _CHARACTERS_A_WORD)
    ranked = sorted(zip(lengths, (document.name for document in documents), strict=True))
    if short := [(length, name) for length, name in ranked if length < least]:
        examples = some([f"{name} ({length:,})" for length, name in short])
        yield Flaw(
            "short",
            f"Under {least:,} {unit}, frequencies are largely chance, and that holds for "
            f"{counted(len(short), 'text')}: {examples}. Use longer texts, or join those by one hand.",
            tuple(name for _, name in short),
        )
    if ranked and ranked[-1][0] > UNEQUAL_RATIO * ranked[0][0]:
        (fewest, shortest), (most, longest) = ranked[0], ranked[-1]
        yield Flaw(
            "unequal lengths",
            f"Lengths are very unequal, from {fewest:,} {unit} ({shortest}) to {most:,} ({longest}). "
            "A short text may look unlike the others for its length alone.",
            (shortest, longest),
        )


def duplicates(documents: Sequence[Document], fingerprints: Sequence[Hashable]) -> Iterator[Flaw]:
    groups = [names for names in _grouped(documents, fingerprints).values() if len(names) > 1]
    if groups:
        examples = some([" = ".join(names[:3] + ["..."] * (len(names) > 3)) for names in groups])
        yield Flaw(
            "duplicate",
            f"Some texts are duplicates: {examples}. A copy passes for a match of style, "
            "so keep one of each.",
            tuple(name for names in groups for name in names),
        )


def shared_passages(passages: Sequence[SharedPassage]) -> Iterator[Flaw]:
    if passages:
        examples = some([f"{p.first} and {p.second} (about {p.words:,} words)" for p in passages])
        yield Flaw(
            "shared passage",
            f"Some texts share passages: {examples}. "
            "Quotation and boilerplate pass for a match of style, so cut them.",
            tuple(dict.fromkeys(name for p in passages for name in (p.first, p.second))),
        )


def of_scripts(documents: Sequence[Document], scripts: Sequence[Mapping[str, float]]) -> Iterator[Flaw]:
    """`scripts` gives each document's shares, the largest first."""
    mixed = {
        document.name: " and ".join(used)
        for document, shares in zip(documents, scripts, strict=True)
        if len(used := [script for script, share in shares.items() if share >= MIXED_SHARE]) > 1
    }
    if mixed:
        examples = some([f"{name} ({used})" for name, used in mixed.items()])
        advice = "Look for quotations in another language, or a wrong --encoding."
        yield Flaw("mixed scripts", f"Some texts mix scripts: {examples}. {advice}", tuple(mixed))
    by_script = _grouped(documents, [next(iter(shares), "") for shares in scripts])
    _, *minorities = sorted(by_script.items(), key=lambda item: -len(item[1]))
    if others := {name: script for script, names in minorities for name in names}:
        examples = some([f"{name} ({script})" for name, script in others.items()])
        advice = "Texts in different languages cannot be compared for style."
        yield Flaw(
            "other script",
            f"Some texts are in another script than the rest: {examples}. {advice}",
            tuple(others),
        )


def debris_in(text: str) -> frozenset[str]:
    """The kinds of `_DEBRIS` that the start of a text holds more than by chance."""
    return frozenset(
        kind for kind, (sign, _, _) in _DEBRIS.items() if len(sign.findall(text, 0, _SEARCHED)) > 2
    )


def of_debris(documents: Sequence[Document], found: Sequence[frozenset[str]]) -> Iterator[Flaw]:
    for kind, (_, what, advice) in _DEBRIS.items():
        if names := _grouped(documents, [kind in kinds for kinds in found]).get(True):
            yield Flaw(kind, f"Some texts hold {what}: {some(names)}. {advice}", tuple(names))


def single_works(documents: Sequence[Document]) -> Iterator[Flaw]:
    works: dict[str, set[str]] = defaultdict(set)
    for document in documents:
        if document.author is not None:
            works[document.author].add(document.work)
    if authors := [author for author, own in works.items() if len(own) == 1]:
        yield Flaw(
            "one work",
            f"There is only one work for {counted(len(authors), 'author')}: {some(authors)}. "
            "An author's style cannot be told from one work's subject, so add another.",
            tuple(d.name for d in documents if len(works.get(d.author or "", ())) == 1),
        )


def _grouped(documents: Sequence[Document], keys: Sequence[Hashable]) -> dict[Hashable, list[str]]:
    names: dict[Hashable, list[str]] = defaultdict(list)
    for document, key in zip(documents, keys, strict=True):
        names[key].append(document.name)
    return names

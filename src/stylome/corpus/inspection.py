"""What was read from a corpus, and what is wrong with it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from itertools import compress

import numpy as np

from stylome.corpus import checks
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document, Reading
from stylome.corpus.scan import scan
from stylome.reuse.copies import FEWEST_SHARED, SharedPassage, find_shared, sampling_step
from stylome.reuse.shingles import Shingles, sampled, shingles
from stylome.text.languages import script_shares
from stylome.text.ngrams import NGrams
from stylome.text.tokeniser import Tokeniser, spaced

_OPENING = 60
_NONE = np.zeros(0, np.uint64)


@dataclass(frozen=True, slots=True)
class Profile:
    """What one document turned out to hold."""

    format: str
    encoding: str | None
    scripts: Mapping[str, float]
    words: int
    first_words: str
    cuts: tuple[str, ...]
    artefacts: frozenset[str]
    fingerprint: str
    """A hash of its words, which is the same in any format."""


@dataclass(frozen=True)
class Inspection:
    """The documents that were read, a profile of each, and the flaws that were found."""

    documents: tuple[Document, ...]
    profiles: tuple[Profile, ...]
    authors_from: str
    shared_passages: tuple[SharedPassage, ...]
    flaws: tuple[checks.Flaw, ...]

    @property
    def by_sender(self) -> bool:
        """Whether it is best summed up by author."""
        return checks.are_many_rows(self.documents)


def inspect_corpus(corpus: Corpus, tokeniser: Tokeniser) -> Inspection:
    """Read every document, describe it, and run all the checks."""
    step = sampling_step(sum(document.source.size for document in corpus))
    documents, profiles, samples = [], [], []
    for batch, results in scan(corpus, partial(_examine, tokeniser, step), "Reading"):
        documents += batch
        profiles += [profile for profile, _ in results]
        samples += [sample for _, sample in results]
    lengths = [profile.words for profile in profiles]
    names = [document.name for document in documents]
    passages = find_shared(names, _without_duplicates(samples, profiles), lengths, step)
    found = Inspection(tuple(documents), tuple(profiles), corpus.authors_from, tuple(passages), ())
    return replace(found, flaws=tuple(_flaws(found)))


def _flaws(found: Inspection) -> Iterator[checks.Flaw]:
    documents, profiles = found.documents, found.profiles
    telling = [not checks.is_message(document) for document in documents]
    texts, own = list(compress(documents, telling)), list(compress(profiles, telling))
    yield from checks.duplicates(texts, [profile.fingerprint for profile in own])
    yield from checks.shared_passages(found.shared_passages)
    yield from checks.artefact_flaws(documents, [profile.artefacts for profile in profiles])
    if texts:
        yield from checks.script_flaws(texts, [profile.scripts for profile in own])
    yield from _length_flaws(found)
    yield from checks.single_works(documents)


def _length_flaws(found: Inspection) -> Iterator[checks.Flaw]:
    """Judge many rows by their authors' totals, since analyses of authorship join them."""
    words = [profile.words for profile in found.profiles]
    if not found.by_sender:
        yield from checks.length_flaws(found.documents, words)
        return
    totals = Counter[str | None]()
    for document, length in zip(found.documents, words, strict=True):
        totals[document.author] += length
    yield from checks.scant_authors(found.documents, totals)


def _examine(tokeniser: Tokeniser, step: int, readings: list[Reading]) -> list[tuple[Profile, Shingles]]:
    """Return each text's profile, and a sample of its shingles for finding shared passages."""
    _, bounds = NGrams(tokeniser=tokeniser).of_each([own.text for own in readings if _is_brief(own)] or [""])
    brief, results = iter(np.diff(bounds).tolist()), []
    for reading in readings:
        if _is_brief(reading) and (size := next(brief)) < FEWEST_SHARED:
            fingerprint, sample = reading.sha256, _NONE  # too short for a duplicate or a shared passage
        else:
            words = tokeniser.words(reading.text)
            size, sample = words.size, sampled(shingles(words), step)
            fingerprint = sha256(spaced(words).codes.tobytes()).hexdigest() if size else reading.sha256
        results.append((_profile(reading, size, fingerprint), sample))
    return results


def _profile(reading: Reading, words: int, fingerprint: str) -> Profile:
    return Profile(
        format=reading.format,
        encoding=reading.encoding,
        scripts=script_shares(reading.text),
        words=words,
        first_words=_first_words(reading.text),
        cuts=reading.cuts,
        artefacts=checks.artefacts_in(reading.text),
        fingerprint=fingerprint,
    )


def _is_brief(reading: Reading) -> bool:
    return reading.is_row and len(reading.text) < checks.SHORTEST_ROW


def _first_words(text: str) -> str:
    opening = " ".join(text.split(maxsplit=_OPENING)[:_OPENING])
    return opening if len(opening) <= _OPENING else opening[:_OPENING].rsplit(" ", 1)[0] + "…"


def _without_duplicates(samples: list[Shingles], profiles: list[Profile]) -> list[Shingles]:
    """Empty the samples of duplicates, so that they are not reported again as shared passages."""
    first: dict[str, int] = {}
    return [
        sample if first.setdefault(profile.fingerprint, i) == i else sample[:0]
        for i, (sample, profile) in enumerate(zip(samples, profiles, strict=True))
    ]

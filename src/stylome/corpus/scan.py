"""The one pass over a corpus's texts: in batches, in parallel, with every bad file listed at the end."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeVar

import regex

from stylome.advice import Advice, Phrase, counted, some
from stylome.corpus.checks import artefact_flaws
from stylome.corpus.collection import Corpus
from stylome.corpus.document import Document, Reading, Source
from stylome.corpus.garbling import is_garbled
from stylome.errors import InputError, UnreadableFiles
from stylome.runtime.context import current, protect, record_input, running, warn
from stylome.runtime.executor import batched, parallel_map

R = TypeVar("R")

# Small batches save memory. A library gets larger ones, since each batch learns its vocabulary anew.
_BATCH_BYTES, _LARGEST_BATCH_BYTES, _MANY_BATCHES = 2_000_000, 12_000_000, 100
_COST_OF_A_FILE, _COST_OF_A_ROW = 2_000, 200  # in bytes of text
_WORTH_THREADS = 5  # times that cost
_SKIPS_EXPLAINED = 20
_LETTER = regex.compile(r"\p{L}")


@dataclass(frozen=True)
class _Outcome(Generic[R]):
    """A batch's result, with each readable text's hash and each other one's problem, by index."""

    result: R
    hashes: dict[int, str]
    problems: dict[int, Advice]
    garbled: list[int]


def scan(
    corpus: Corpus, work: Callable[[list[Reading]], R], label: str
) -> Iterator[tuple[list[Document], R]]:
    """Yield each batch's readable documents with what `work` made of their readings."""
    _announce(corpus)
    overheads = [_COST_OF_A_ROW if own.is_row else _COST_OF_A_FILE for own in corpus]
    costs = [own.source.size + overhead for own, overhead in zip(corpus, overheads, strict=True)]
    total = sum(costs)
    size = min(max(_BATCH_BYTES, total // _MANY_BATCHES), _LARGEST_BATCH_BYTES)
    batches = [
        corpus.documents[own[0] : own[-1] + 1] for own in batched(range(len(costs)), costs.__getitem__, size)
    ]
    sources = [[document.source for document in batch] for batch in batches]
    problems: list[tuple[str, Advice]] = []
    garbled: list[Document] = []
    # Short texts keep Python itself busy, and threads would only take turns, at a cost.
    with running(jobs=1 if total < _WORTH_THREADS * sum(overheads) else current().jobs):
        outcomes = parallel_map(partial(_read_batch, work), sources, label)
    for outcome, batch, own in zip(outcomes, batches, sources, strict=True):
        problems += [(batch[i].source.label, reason) for i, reason in outcome.problems.items()]
        garbled += [batch[i] for i in outcome.garbled]
        protect(filter(None, {source.path for source in own}))
        current().hashes.update((own[i].label, sha256) for i, sha256 in outcome.hashes.items())
        yield [batch[i] for i in outcome.hashes], outcome.result
    if problems and (not corpus.skip_unreadable or len(problems) == len(corpus)):
        raise UnreadableFiles(problems)
    for file, reason in problems[:_SKIPS_EXPLAINED]:
        warn(skipping(file, reason))
    if rest := [file for file, _ in problems[_SKIPS_EXPLAINED:]]:
        warn(f"Skipped {counted(len(rest), 'more unreadable text')}: {some(rest)}.")
    for flaw in artefact_flaws(garbled, [frozenset({"garbled"})] * len(garbled)):
        warn(flaw.message)


def skipping(file: str, reason: Advice) -> Advice:
    """Word the warning that a file was left out."""
    return Advice(Phrase("Skipped {}: {}", file, reason.cause), reason.remedy)


def _announce(corpus: Corpus) -> None:
    """Tell the current run what was read and noticed when the corpus was listed."""
    protect(corpus.paths)
    for table in (*corpus.tables, *corpus.collections):
        record_input(table.label, table.sha256, table.path)
    for warning in corpus.warnings:
        warn(warning)


def load(corpus: Corpus) -> list[tuple[Document, str]]:
    """Return every readable document with its text, for analyses that need all of them in memory."""
    batches = scan(corpus, _texts, "Reading")
    return [pair for documents, texts in batches for pair in zip(documents, texts, strict=True)]


def _texts(readings: list[Reading]) -> list[str]:
    return [reading.text for reading in readings]


def _read_batch(work: Callable[[list[Reading]], R], sources: list[Source]) -> _Outcome[R]:
    readings, problems = {}, {}
    for i, source in enumerate(sources):
        try:
            readings[i] = _with_words(source.read())
        except InputError as error:
            problems[i] = error.advice
    hashes = {i: reading.sha256 for i, reading in readings.items()}
    garbled = [i for i, reading in readings.items() if is_garbled(reading.text)]
    return _Outcome(work(list(readings.values())), hashes, problems, garbled)


def _with_words(reading: Reading) -> Reading:
    if not (reading.text.strip() if reading.is_row else _LETTER.search(reading.text)):
        found = "has no words, only digits or signs" if reading.text.strip() else "is empty"
        raise InputError(f"It {found}.", "Check that this is the right file.")
    return reading

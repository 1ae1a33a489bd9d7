"""Read the uploaded files into a corpus, and list those that cannot be read."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

import stylome
from stylome.advice import Advice, counted
from stylome.corpus.checks import Flaw
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.document import Document
from stylome.corpus.inspection import Profile
from stylome.corpus.reader import read_stored
from stylome.errors import UnreadableFiles
from stylome.web.uploads import MOST_TEXTS, USE_THE_COMMAND


def key_of(label: str) -> str:
    """Return the key that stands for a text or an author in a form, where a name might arrive changed."""
    return sha256(label.encode(errors="replace")).hexdigest()[:16]


def unreadable_key(label: str) -> str:
    """Return an unreadable file's key. It differs from a text's, since the two may share a name."""
    return key_of(f"unreadable/{label}")


@dataclass(frozen=True)
class TextRow:
    """One text in the app's list, with its key in forms and its profile from `inspect`."""

    key: str
    document: Document
    profile: Profile
    corrected: bool = False
    """Whether the user changed its author."""

    @property
    def folder(self) -> str:
        return self.document.source.label.rpartition("/")[0]


@dataclass(frozen=True)
class UnreadableFile:
    """A file that was refused or could not be read. Its `path` is None if it was never stored."""

    label: str
    reason: str
    path: Path | None

    @property
    def key(self) -> str:
        return unreadable_key(self.label)


@dataclass(frozen=True)
class LoadedCorpus:
    """All that was read from the uploads, before the user's corrections."""

    corpus: Corpus
    """The corpus with the labels that the files gave it, and with its tables and warnings."""
    rows: list[TextRow]
    unreadable: list[UnreadableFile]
    flaws: tuple[Flaw, ...]


def load_corpus(files: Mapping[str, Path], removed: Collection[str]) -> LoadedCorpus:
    """Read the files, given by their labels, leaving out the texts whose keys are in `removed`."""
    corpus, reasons, _ = read_stored(files)
    if len(corpus) > MOST_TEXTS:
        return _without_largest(corpus, files, removed)
    paths = {**files, **{document.source.label: document.source.path for document in corpus}}
    rows: list[TextRow] = []
    flaws: tuple[Flaw, ...] = ()
    while documents := tuple(
        d for d in corpus if d.source.label not in reasons and key_of(d.source.label) not in removed
    ):
        try:
            found = stylome.inspect(amended(corpus, documents=documents))
        except UnreadableFiles as error:
            reasons.update(error.problems)
            continue
        pairs = zip(found.documents, found.profiles, strict=True)
        rows, flaws = [TextRow(key_of(d.source.label), d, profile) for d, profile in pairs], found.flaws
        break
    unreadable = [UnreadableFile(label, reason, paths.get(label)) for label, reason in reasons.items()]
    return LoadedCorpus(corpus, rows, [file for file in unreadable if file.key not in removed], flaws)


def _without_largest(corpus: Corpus, files: Mapping[str, Path], removed: Collection[str]) -> LoadedCorpus:
    """Refuse the file with the most texts, and read the rest."""
    path, texts = Counter(document.source.path for document in corpus).most_common(1)[0]
    rest = {name: own for name, own in files.items() if own != path}
    (name,) = files.keys() - rest.keys()
    reason = Advice(
        f"It holds {counted(texts, 'text')}, and the app takes {MOST_TEXTS:,} in all.", USE_THE_COMMAND
    )
    loaded = load_corpus(rest, removed)
    return replace(loaded, unreadable=[UnreadableFile(name, reason, path), *loaded.unreadable])

"""Hold all of one browser's work on the server, so that a reload loses nothing."""

import threading
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from werkzeug.datastructures import MultiDict

from stylome.api.sample import write_sample
from stylome.corpus.labels.generic_words import fold, is_placeholder
from stylome.errors import InputError
from stylome.web.answers import Inquiry
from stylome.web.interface import NO_FORM
from stylome.web.jobs import Job
from stylome.web.loading import LoadedCorpus, TextRow, UnreadableFile, load_corpus, unreadable_key
from stylome.web.uploads import MOST_TEXTS, Uploads, label_of

LONGEST_AUTHOR = 200


class Workspace:
    """One browser's uploads, corrected authors, half-filled forms and answers."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._uploads = Uploads(folder)
        self._reading: Job[LoadedCorpus] | None = None
        self._reading_lock = threading.Lock()
        self._loaded: LoadedCorpus | None = None
        """The corpus that was read last, which may be out of date."""
        self._refused: dict[str, UnreadableFile] = {}
        self._removed: dict[str, str] = {}
        """The label of each text, by its key, that was removed from a file which holds others too."""
        self._authors: dict[str, str] = {}
        self.drafts: dict[str, MultiDict[str, str]] = {}
        self.inquiries: dict[str, Inquiry] = {}

    def add(self, name: str, stream: IO[bytes], size: int) -> None:
        """Store an uploaded file. If it is refused, keep the reason to show beside its name."""
        name = label_of(name)
        mends = self._loaded is not None and any(file.label == name for file in self._loaded.unreadable)
        try:
            name = self._uploads.add(name, stream, size, replace=mends)
        except InputError as error:
            if len(self._refused) < MOST_TEXTS:
                self._refused[unreadable_key(name)] = UnreadableFile(name, error.advice, None)
            raise
        self._refused.pop(unreadable_key(name), None)
        self._removed = {key: label for key, label in self._removed.items() if not label.startswith(name)}
        self._changed()

    def add_sample(self) -> None:
        with TemporaryDirectory(dir=self._folder) as folder:
            sample = write_sample(folder)
            for role in (sample.questioned, sample.right, sample.wrong, sample.reference):
                for file in sorted(role.iterdir()):
                    place = "questioned" if role == sample.questioned else "presidents"
                    with file.open("rb") as stream:
                        self.add(f"{place}/{file.name}", stream, file.stat().st_size)

    def remove(self, keys: Collection[str]) -> None:
        """Take texts or unreadable files off the list, and delete each file with nothing left on it."""
        for key in keys:
            self._refused.pop(key, None)
            self._authors.pop(key, None)
        if self._loaded is None:
            return
        listed = {row.key: (row.document.source.label, row.document.source.path) for row in self._loaded.rows}
        listed |= {file.key: (file.label, file.path) for file in self._loaded.unreadable}
        self._removed |= {key: listed[key][0] for key in keys if key in listed}
        needed = {path for key, (_, path) in listed.items() if key not in self._removed}
        self._uploads.remove({path for _, path in listed.values() if path and path not in needed})
        self._changed()

    def clear(self) -> None:
        """Forget all texts and answers, and delete the files."""
        self.cancel_jobs()
        self._uploads.remove(set(self._uploads.paths().values()))
        self._loaded = None
        for held in (self._refused, self._removed, self._authors, self.drafts, self.inquiries):
            held.clear()

    def cancel_jobs(self) -> None:
        self._changed()
        for inquiry in list(self.inquiries.values()):
            inquiry.job.cancel()

    def _changed(self) -> None:
        with self._reading_lock:
            if self._reading:
                self._reading.cancel()
            self._reading = None

    def reading(self) -> Job[LoadedCorpus] | None:
        """Return the job that reads the current files, starting it if need be, or None without files."""
        with self._reading_lock:
            if self._reading is None and (files := self._uploads.paths()):
                self._reading = Job(partial(load_corpus, files, set(self._removed)), NO_FORM)
            return self._reading

    def loaded_corpus(self) -> LoadedCorpus | None:
        """Return what was read from the files, or None until the reading has finished."""
        reading = self.reading()
        if reading is None or reading.value is None:
            return None
        self._loaded = reading.value
        return reading.value

    def unreadable(self) -> list[UnreadableFile]:
        loaded = self.loaded_corpus()
        return [*self._refused.values(), *(loaded.unreadable if loaded else ())]

    def set_author(self, keys: Iterable[str], author: str) -> None:
        self._authors |= dict.fromkeys(keys, " ".join(author.split())[:LONGEST_AUTHOR])

    def rows(self) -> list[TextRow]:
        """Return the texts with their corrected authors. As in file names, Austen and austen are one."""
        loaded = self.loaded_corpus()
        rows = loaded.rows if loaded else []
        typed = {row.key: self._authors[row.key] for row in rows if row.key in self._authors}
        names = [*typed.values(), *(row.document.author for row in rows if row.key not in typed)]
        spellings = {fold(name): name for name in names if name and not is_placeholder(name)}
        return [_by(row, spellings.get(fold(typed[row.key]))) if row.key in typed else row for row in rows]


def _by(row: TextRow, author: str | None) -> TextRow:
    if author == row.document.author:
        return row
    # A work belongs to one author, so a text that changes its author leaves the rest of its work.
    document = replace(row.document, author=author, work=f"{author}/{row.document.work}")
    return replace(row, document=document, corrected=True)

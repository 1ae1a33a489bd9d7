"""The texts of an open case: what was read from its files, and the user's changes with their undoing."""

import io
import secrets
from collections import deque
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import IO

from stylome.advice import counted
from stylome.corpus.sources.listing import is_hidden
from stylome.errors import InputError
from stylome.web.cases.folder import CaseFolder
from stylome.web.cases.record import MOST_TEXTS, FileOptions, Texts, as_name
from stylome.web.interface import NO_FORM
from stylome.web.jobs import Job, explained
from stylome.web.loading import ListedFile, LoadedCorpus, load_corpus, upload_of
from stylome.web.rows import TextRow, file_key, key_of, with_authors
from stylome.web.uploads import check_room, label_of, name_for, with_file, without

_STEPS_KEPT = 20
_GONE = "This is no longer in the list.", "Reload the page."


@dataclass
class Step:
    """A change that can be undone."""

    description: str
    before: Texts
    key: str = field(default_factory=lambda: secrets.token_hex(4))


class TextList:
    """The list of texts. A removed file stays on disk until the app stops, for undoing and waiting jobs."""

    def __init__(self, folder: CaseFolder) -> None:
        self._folder = folder
        self._reading: Job | None = None
        self._loaded: LoadedCorpus | None = None
        """The corpus that was read last, which may be out of date."""
        self.steps: deque[Step] = deque(maxlen=_STEPS_KEPT)

    @property
    def texts(self) -> Texts:
        return self._folder.case.texts

    def reading(self) -> Job | None:
        """Return the job that brings the list up to date, starting it if need be, or None if it is."""
        with self._folder.lock:
            if self._loaded.is_of(self.texts) if self._loaded else not self.texts.files:
                return None
            self._reading = self._reading or Job(partial(self._read, self.texts), NO_FORM)
            return self._reading

    def _read(self, texts: Texts) -> None:
        loaded = load_corpus(self._folder.path, texts)
        with self._folder.lock:
            if loaded.is_of(self.texts):
                self._loaded = loaded

    def stop_reading(self) -> None:
        with self._folder.lock:
            if self._reading:
                self._reading.cancel()
            self._reading = None

    def loaded(self) -> LoadedCorpus | None:
        """Return what was read, or None while a part of it is missing. A removal leaves nothing missing."""
        return self._loaded if self._loaded and self._loaded.covers(self.texts) else None

    def rows(self) -> list[TextRow]:
        """Return the texts that have been read, with their authors. No later file will change those."""
        with self._folder.lock:
            rows = [row for row in (self._loaded.rows if self._loaded else ()) if self._is_listed(row)]
            guessed = {row.whole or row.key: row.author or "" for row in rows if not row.is_stated}
            if guessed.keys() - self.texts.guessed.keys():
                self._edit(lambda texts: replace(texts, guessed=guessed | texts.guessed))
            return with_authors(rows, self.texts)

    def _is_listed(self, item: TextRow | ListedFile) -> bool:
        """Tell whether it was neither removed, nor read from a file that has been replaced since."""
        now, then = self.texts.files, self._loaded.basis.files if self._loaded else {}
        names = self._uploads_of([item])
        return item.key not in self.texts.removed and all(n and now[n] == then.get(n) for n in names)

    def unreadable(self) -> list[ListedFile]:
        refused = [ListedFile(*pair) for pair in self.texts.refused.items()]
        return refused + list(filter(self._is_listed, self._loaded.unreadable if self._loaded else ()))

    def tables(self) -> list[ListedFile]:
        return list(filter(self._is_listed, self._loaded.tables() if self._loaded else ()))

    def containers(self) -> list[ListedFile]:
        """Return the uploads that hold many texts. If the reading failed, any file may be to blame."""
        if self._reading and self._reading.state == "failed":
            return list(map(ListedFile, self.texts.files))
        rows = [row for row in self._listed() if isinstance(row, TextRow)]
        inner = [row for row in rows if row.documents[0].source.label not in self.texts.files]
        return list(map(ListedFile, sorted(filter(None, self._uploads_of(inner)))))

    def add(self, name: str, stream: IO[bytes], size: int) -> None:
        """Store an uploaded file. If it is refused, keep the reason to show beside its name."""
        name = label_of(name)
        if "/" in name and any(map(is_hidden, name.split("/"))):
            return
        try:
            self._store(name, stream, size)
        except InputError as error:
            if len(self.texts.refused) >= MOST_TEXTS:
                raise
            refusal = {name: explained(error, NO_FORM)}
            self._edit(lambda texts: replace(texts, refused=texts.refused | refusal))

    def _store(self, name: str, stream: IO[bytes], size: int) -> None:
        if is_hidden(name):
            raise InputError("Its name marks it as a hidden file.", "Rename it, and add it again.")
        check_room(self.texts, size)
        upload = self._folder.store(stream, size)
        with self._folder.lock:
            name = name_for(name, upload, self.texts, self._mendable())
            older, description = self.texts.files.get(name), ""
            if older and older.sha256 != upload.sha256:
                description = (
                    f"The new {name} replaced the earlier one. To keep both, undo this and rename one."
                )
            if older:  # the encoding of a mended file is often another
                options = replace(older.options, encoding="") if description else older.options
                upload = replace(upload, options=options)
            self._edit(partial(with_file, name=name, upload=upload), description)

    def _mendable(self) -> set[str]:
        """Return the files that could not be read, and the chats and mailboxes."""
        if not (loaded := self._loaded):
            return set()
        return {file.label for file in loaded.unreadable} | {file.label for file in loaded.corpus.collections}

    def paste(self, name: str, author: str, text: str) -> None:
        """Keep a text as a file of its own."""
        if not text.strip():
            raise InputError("The text is empty.", "Paste it into the box.")
        content, name = text.encode(), label_of(as_name(name).replace("/", "-") or "Pasted text") + ".txt"
        if is_hidden(name):
            raise InputError("This name would mark a hidden file.", "Begin it with a letter or a digit.")
        check_room(self.texts, len(content))
        upload = replace(self._folder.store(io.BytesIO(content), len(content)), options=FileOptions("utf-8"))
        with self._folder.lock:
            name = name_for(name, upload, self.texts, ())
            typed = {key_of(name): as_name(author)}
            self._edit(lambda texts: replace(with_file(texts, name, upload), typed=texts.typed | typed))

    def set_options(self, name: str, options: FileOptions) -> None:
        with self._folder.lock:
            upload = replace(self.texts.files[name], options=options)
            if upload != self.texts.files[name]:
                self._edit(
                    lambda texts: replace(texts, files=texts.files | {name: upload}),
                    f"Changed how {name} is read.",
                )

    def set_author(self, keys: Collection[str], author: str, *, in_bulk: bool) -> None:
        """Give texts an author. An empty name means that it is unknown."""
        with self._folder.lock:
            listed = {
                row.key for row in (self._loaded.rows if self._loaded else ())
            } - self.texts.removed.keys()
            if not listed.issuperset(keys):
                raise InputError(*_GONE)
            typed = dict.fromkeys(keys, author := as_name(author))
            description = f"Set the author of {counted(len(typed), 'text')} to {author or 'not known'}."
            self._edit(lambda texts: replace(texts, typed=texts.typed | typed), description * in_bulk)

    def remove(self, keys: Collection[str]) -> None:
        """Take texts or files off the list, and with them each upload that has nothing left on it."""
        with self._folder.lock:
            listed = self._listed()
            gone = [item for item in listed if item.key in keys]
            refused = [label for label in self.texts.refused if file_key(label) in keys]
            if not gone and not refused:
                raise InputError(*_GONE)
            emptied = self._uploads_of(gone) - self._uploads_of(i for i in listed if i.key not in keys)
            removed = {item.key: _labels(item)[0] for item in gone}
            noun = "text" if any(isinstance(item, TextRow) for item in gone) else "file"
            edit = partial(without, removed=removed, files=emptied, refused=refused)
            self._edit(edit, f"Removed {counted(len(gone) + len(refused), noun)}.")

    def remove_file(self, name: str) -> None:
        """Remove an upload with all its texts, whether or not it has been read."""
        with self._folder.lock:
            removed = {item.key: name for item in self._listed() if self._uploads_of([item]) == {name}}
            self._edit(
                partial(without, removed=removed | {file_key(name): name}, files={name}), f"Removed {name}."
            )

    def _listed(self) -> list[TextRow | ListedFile]:
        if not (loaded := self._loaded):
            return []
        items: list[TextRow | ListedFile] = [*loaded.rows, *loaded.unreadable, *loaded.tables()]
        return list(filter(self._is_listed, items))

    def _uploads_of(self, items: Iterable[TextRow | ListedFile]) -> set[str | None]:
        return {upload_of(label, self.texts.files) for item in items for label in _labels(item)}

    def undo(self, key: str) -> None:
        """Undo the last step, if it has this key. So a double click undoes one step and not two."""
        with self._folder.lock:
            if self.steps and self.steps[-1].key == key:
                self._save(self.steps[-1].before)
                self.steps.pop()

    def _edit(self, edit: Callable[[Texts], Texts], description: str = "") -> None:
        """Save a change. One with a description can be undone, and any other outlasts the undoing."""
        with self._folder.lock:
            before = self.texts
            self._save(edit(before))
            if description:
                self.steps.append(Step(description, before))
                return
            added = self.texts.files.keys() - before.files.keys()
            if any(name in step.before.files for step in self.steps for name in added):
                self.steps.clear()  # a removed file cannot come back under a name that is taken
            for step in self.steps:
                step.before = edit(step.before)

    def _save(self, texts: Texts) -> None:
        before = self.texts
        self._folder.change(lambda case: replace(case, texts=texts))
        if (before.files, before.removed) != (texts.files, texts.removed):
            self.stop_reading()


def _labels(item: TextRow | ListedFile) -> Sequence[str]:
    return item.files if isinstance(item, TextRow) else [item.label]

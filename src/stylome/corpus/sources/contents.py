"""What the files that were found hold: texts, labels for other files, or neither."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import compress
from os import sep
from typing import NamedTuple

from stylome.advice import Advice
from stylome.corpus import formats
from stylome.corpus.document import Entry, InputFile, Place, Source, Unreadable
from stylome.corpus.formats import Parts
from stylome.corpus.formats.columns import NoTexts, Wanted
from stylome.corpus.labels import metadata
from stylome.corpus.sources.exports import Attachments, name_slack_users
from stylome.corpus.sources.files import File
from stylome.corpus.sources.rows import Rows, rows_of
from stylome.errors import InputError

_UNKNOWN_KIND = Advice("It was not taken for a text.", "Give files such as .txt, .docx or .pdf.")


class _Table(NamedTuple):
    """A metadata table that is applied once all texts have been listed."""

    file: File
    place: Place | None
    """None for one that labels the files of all places."""
    complete: bool
    """Whether all the files that it labels were asked for."""
    author_column: str | None


@dataclass
class Contents:
    """Add each file, and then call `finish` once."""

    wanted: Wanted
    entries: list[Entry] = field(default_factory=list)
    tables: list[InputFile] = field(default_factory=list)
    collections: list[InputFile] = field(default_factory=list)
    columns: set[str] = field(default_factory=set)
    empty_rows: int = 0
    warnings: list[Advice] = field(default_factory=list)
    skipped: dict[str, Advice | None] = field(default_factory=dict)
    """The files that were not taken for texts, each with the reason, unless that is its extension."""
    bad_tables: dict[str, Advice] = field(default_factory=dict)
    """The metadata tables that could not be applied, each with the reason."""
    _found: dict[str, list[Entry]] = field(default_factory=lambda: defaultdict(list))
    _chats: set[str] = field(default_factory=set)
    _attachments: Attachments = field(default_factory=Attachments)
    _slack_users: list[tuple[File, Place]] = field(default_factory=list)
    _pending_tables: list[_Table] = field(default_factory=list)

    def add(self, file: File, place: Place, name: str, *, given: bool = False) -> None:
        """List a file's texts. One that holds none is skipped, unless it was `given` by itself."""
        if name == "users.json":
            self._slack_users.append((file, place))
        try:
            if rows := rows_of(file, self.wanted):
                self._add_rows(rows, _entry(file, place, name), file)
            elif formats.is_known(file.suffix) or (given and not file.suffix):
                self._found[file.label].append(replace(_entry(file, place, name), header=file.header()))
            else:
                known = " ".join([*formats.DOCUMENTS, *formats.TABLES, *formats.COLLECTIONS, ".zip"])
                raise NoTexts(f"Files ending in {file.suffix} cannot be read.", f"Save it as one of: {known}")
        except InputError as error:
            if given or (formats.is_known(file.suffix) and not isinstance(error, NoTexts)):
                self.add_unreadable(error.advice, file, place, name)
            else:
                self.skipped[file.label] = error.advice if formats.is_known(file.suffix) else None

    def add_unreadable(self, reason: Advice, file: File, place: Place, name: str) -> None:
        self._found[file.label].append(_entry(Unreadable(reason, file.label, file.path), place, name))

    def add_table(self, file: File, place: Place | None, *, complete: bool = True) -> None:
        self._pending_tables.append(_Table(file, place, complete, self.wanted.author))

    def _add_rows(self, rows: Rows, whole: Entry, file: File) -> None:
        entries, attachments, app, passed = [], list[str](), "", 0
        for parts, sources in rows.parts:
            attachments += parts.attachments
            app = parts.format
            if entry := _with_text(whole, parts, sources, passed):
                entries.append(entry)
            passed += len(sources)
        if not entries and not app:
            raise InputError("It holds no texts.", "Check that this is the right file.")
        self._found[file.label] += entries
        self.empty_rows += passed - sum(map(len, entries))
        self.columns |= rows.columns
        if any(entry.rows for entry in entries[:1]):
            self.collections.append(InputFile(file.label, rows.sha256, file.path))
        if app:
            self._chats.add(file.label)
            self._attachments.add(file.label, app, attachments)

    def finish(self) -> None:
        """Pass over the chats' attachments, and label the entries."""
        if self._attachments:
            self._drop_attachments()
        self.entries = [entry for entries in self._found.values() for entry in entries]
        if slack := [e for e in self.entries if "account" in e.fields and "slack" in e.fields.get("app", ())]:
            name_slack_users(slack, self._slack_users)
        if self._pending_tables:
            self._apply_tables()

    def _drop_attachments(self) -> None:
        self.skipped = {label: why for label, why in self.skipped.items() if label not in self._attachments}
        attached = [label for label in self._found if label not in self._chats and label in self._attachments]
        for label in attached:
            del self._found[label]
        self.collections = [file for file in self.collections if file.label in self._found]
        self.skipped |= dict.fromkeys(
            attached, Advice("It is attached to a chat.", "Move it, if it is a text.")
        )

    def _apply_tables(self) -> None:
        """Let each table label the files in its folder and below. The nearest one takes precedence."""
        self.entries = [own for entry in self.entries for own in entry.singly()]
        by_root = defaultdict(list)
        for entry in self.entries:
            by_root[entry.place.root].append(entry)
        for file, place, complete, author in sorted(self._pending_tables, key=_precedence):
            below = (
                self.entries
                if place is None
                else [e for e in by_root[place.root] if e.place.is_within(place)]
            )
            if below:
                self._apply_table(file, below, len(place.folders) if place else 0, complete, author)

    def _apply_table(
        self, file: File, entries: list[Entry], depth: int, complete: bool, author_column: str | None
    ) -> None:
        try:
            data = file.load()
            table = metadata.table_in(file.suffix, data)
            self.tables.append(InputFile(file.label, sha256(data).hexdigest(), file.path))
            self.columns.update(table.columns)
            self.warnings += metadata.apply_table(table, file.label, entries, depth, author_column, complete)
        except NoTexts:  # many programs write a metadata.json of their own
            if complete and not self._attachments:
                self.skipped[file.label] = None
        except InputError as error:
            self.bad_tables[file.label] = error.advice

    def reasons(self) -> dict[str, Advice]:
        """Return why each file that is not in the corpus was left out."""
        return self.bad_tables | {label: why or _UNKNOWN_KIND for label, why in self.skipped.items()}


def _precedence(table: _Table) -> tuple[float, int]:
    """Sort the weakest first. A CSV file outranks the spreadsheet that it may have been saved from."""
    depth = float("inf") if table.place is None else len(table.place.folders)
    return depth, -list(formats.TABLES).index(table.file.suffix)


def split_name(name: str) -> tuple[str, str]:
    """Return a file's name without its extension, and that with its dot."""
    stem, dot, extension = name.rpartition(".")
    return (stem, dot + extension) if stem and sep not in extension else (name, "")


def _entry(source: Source, place: Place, name: str) -> Entry:
    return Entry([source], *split_name(name), place)


def _with_text(whole: Entry, parts: Parts, sources: Sequence[Source], passed: int) -> Entry:
    """Return the entry of those parts that are not empty. `passed` parts of the file come before them."""
    kept = [not isinstance(text, str) or bool(text.strip()) for text in parts.texts]
    names = [name or f"{whole.stem} {number}" for number, name in enumerate(parts.names, passed + 1)]
    return replace(
        whole,
        sources=list(compress(sources, kept)),
        rows=list(compress(names, kept)) if any(parts.places) else (),
        fields={column: list(compress(values, kept)) for column, values in parts.fields.items()},
        fields_from="the senders" if "sender" in parts.fields else whole.fields_from,
    )

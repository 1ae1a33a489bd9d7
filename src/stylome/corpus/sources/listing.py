"""Finding the texts in files, folders and archives. Only files of many documents are read here."""

import os
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from stylome.advice import Advice
from stylome.corpus import formats
from stylome.corpus.document import Entry, InputFile, Source, Unreadable
from stylome.corpus.formats.archives import list_members
from stylome.corpus.formats.decoding import cannot_open
from stylome.corpus.formats.table import NoTextColumn
from stylome.corpus.labels import metadata
from stylome.corpus.labels.metadata import TABLE_NAMES
from stylome.corpus.limits import FOLDER_DEPTH
from stylome.corpus.sources.files import File, rows_of
from stylome.errors import InputError

_HIDDEN = (".", "~$", "__MACOSX")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_ABOUT_THE_CORPUS = ("readme", "license", "licence")


class Place(NamedTuple):
    """Where a file lies: the folder that the user named, and the folders below it that lead to the file."""

    root: str
    folders: tuple[str, ...] = ()

    def inside(self, *folders: str) -> "Place":
        """Return the place of a folder further down."""
        return Place(self.root, self.folders + folders)


class _Table(NamedTuple):
    """A metadata table that is applied once all texts have been listed."""

    file: File
    place: Place
    complete: bool
    """Whether all the files that it labels were asked for."""


@dataclass
class Listing:
    """The texts and tables found in some files. Call `add_given` or `add_stored` once to fill it."""

    encoding: str | None = None
    entries: list[Entry] = field(default_factory=list)
    tables: list[InputFile] = field(default_factory=list)
    paths: set[Path] = field(default_factory=set)
    """The files and folders that the user named, and the metadata tables beside them."""
    warnings: list[Advice] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """The labels of the files that were not taken for texts."""
    bad_tables: dict[str, Advice] = field(default_factory=dict)
    """The metadata tables that could not be applied, each with the reason."""
    _seen: set[str] = field(default_factory=set)
    _pending_tables: list[_Table] = field(default_factory=list)
    _searched_for_tables: set[str] = field(default_factory=set)

    def _file(self, label: str, location: str, size: int, member: int | None = None) -> File:
        return File(label, location, size, _split_name(label)[1].lower(), self.encoding, member)

    def add_given(self, paths: Sequence[Path]) -> None:
        """List the files and folders that the user named."""
        self.paths.update(path.absolute() for path in paths)
        with_table = {path.parent.resolve() for path in paths if path.name.lower() in TABLE_NAMES}
        for path in paths:
            if path.is_dir():
                folder = path.resolve()
                self._add_folder(str(path), str(folder), _place_within(folder, with_table))
            elif path.is_file():
                self._add_given_file(path, with_table)
            else:
                raise InputError(f"There is no file or folder {path}.", "Check the name.")
        self._apply_tables()

    def add_stored(self, files: Mapping[str, Path]) -> None:
        """List files under the names that are their keys.

        Each outermost folder or ZIP counts as one that the user named. A table outside them labels all.
        """
        outer_tables = []
        for name in sorted(files, key=lambda name: ("/" not in name, name)):
            *folders, own_name = parts = name.split("/")
            if any(map(is_hidden, parts)):
                continue
            file = self._file(name, str(files[name]), files[name].stat().st_size)
            if folders:
                self._add_found(file, Place(f"/{folders[0]}").inside(*folders[1:]), own_name)
            elif name.lower() in TABLE_NAMES:
                outer_tables.append(file)
            elif file.suffix == ".zip":
                self._add_archive(file, Place(f"/{name[: -len('.zip')]}"), name)
            else:
                self._add_found(file, Place("/"), name)
        self._apply_tables()
        for table in outer_tables if self.entries else ():
            self._apply_table(table, self.entries, 0, complete=True)

    def _add_given_file(self, path: Path, with_table: Collection[Path]) -> None:
        place = Place(str(path.parent.resolve()))
        file = self._file(str(path), str(Path(place.root, path.name)), path.stat().st_size)
        if file.location in self._seen:
            return
        if file.suffix != ".zip":
            self._add_tables_in(path.parent, place)
        if path.name.lower() in TABLE_NAMES:
            return
        self._seen.add(file.location)
        if file.suffix == ".zip":
            self._add_archive(file, _place_within(Path(place.root, path.stem), with_table), path.name)
        elif formats.is_known(file.suffix) or not file.suffix:
            self._add_text(file, place, path.name, given=True)
        else:
            known = " ".join([*formats.DOCUMENTS, *formats.COLLECTIONS, ".zip"])
            reason = Advice(f"Files ending in {file.suffix} cannot be read.", f"Save it as one of: {known}")
            self._add_unreadable(reason, file, place, path.name)

    def _add_tables_in(self, folder: Path, place: Place) -> None:
        """Find the metadata tables beside a file that was named by itself."""
        if place.root in self._searched_for_tables:
            return
        self._searched_for_tables.add(place.root)
        for path in sorted(folder.glob("[mM][eE][tT][aA]*")):
            if path.name.lower() in TABLE_NAMES:
                self.paths.add(path.absolute())
                self._pending_tables.append(
                    _Table(self._file(str(path), str(path.absolute()), 0), place, False)
                )

    def _add_folder(self, label: str, location: str, place: Place) -> None:
        if location in self._seen:  # given twice, or reached again by a link
            return
        self._seen.add(location)
        if len(place.folders) > FOLDER_DEPTH:
            raise InputError(
                f"{label} lies over {FOLDER_DEPTH} folders deep, which is the limit.", "Move it up."
            )
        try:
            with os.scandir(location) as found:
                children = sorted(found, key=lambda child: child.name)
        except OSError as error:
            self.entries.append(
                Entry(Unreadable(cannot_open(error), label), Path(label).name, root=place.root)
            )
            return
        prefix = "" if label == "." else label.rstrip(os.sep) + os.sep
        for child in children:
            if not is_hidden(child.name):
                self._add_child(child, prefix + child.name, place)

    def _add_child(self, child: os.DirEntry[str], label: str, place: Place) -> None:
        try:
            if child.is_dir():
                self._add_folder(label, os.path.realpath(child), place.inside(child.name))
                return
            file = self._file(label, child.path, child.stat().st_size)
        except OSError as error:
            self._add_unreadable(cannot_open(error), self._file(label, child.path, 0), place, child.name)
            return
        if not child.is_file():
            self.skipped.append(label)
        elif child.path not in self._seen:
            self._seen.add(child.path)
            self._add_found(file, place, child.name)

    def _add_found(self, file: File, place: Place, name: str) -> None:
        """List a file that was not named by itself, and so is skipped if it is no text."""
        if name.lower() in TABLE_NAMES:
            self._pending_tables.append(_Table(file, place, True))
        elif file.suffix == ".zip" and file.member is not None:
            self._add_unreadable(
                Advice("It is a ZIP inside a ZIP.", "Unpack the outer one."), file, place, name
            )
        elif file.suffix == ".zip":
            self._add_archive(file, place.inside(_split_name(name)[0]), name)
        elif formats.is_known(file.suffix) and _split_name(name)[0].lower() not in _ABOUT_THE_CORPUS:
            self._add_text(file, place, name)
        else:
            self.skipped.append(file.label)

    def _add_archive(self, archive: File, place: Place, name: str) -> None:
        try:
            members = list_members(archive.location)
        except InputError as error:
            self._add_unreadable(error.advice, archive, place, name)
            return
        paths = sorted((path.split("/"), number, size) for number, path, size in members)
        paths = [member for member in paths if not any(map(is_hidden, member[0]))]
        # Zipping a folder puts that folder around everything.
        wrapped = len({parts[0] for parts, _, _ in paths}) == 1 and len(paths[0][0]) > 1
        for parts, number, size in paths:
            file = self._file("/".join([archive.label, *parts]), archive.location, size, number)
            self._add_found(file, place.inside(*filter(None, parts[wrapped:-1])), parts[-1])

    def _add_text(self, file: File, place: Place, name: str, *, given: bool = False) -> None:
        if file.suffix not in formats.COLLECTIONS:
            self.entries.append(_entry(file, place, name))
            return
        try:
            self.entries += _rows(file, place, name)
        except InputError as error:
            if isinstance(error, NoTextColumn) and not given:  # such as a table of results
                self.skipped.append(f"{file.label} (no column 'text')")
            else:
                self._add_unreadable(error.advice, file, place, name)

    def _add_unreadable(self, reason: Advice, file: File, place: Place, name: str) -> None:
        self.entries.append(_entry(Unreadable(reason, file.label, file.path), place, name))

    def _apply_tables(self) -> None:
        """Let each table label the files in its folder and below. The nearest one takes precedence."""
        by_root = defaultdict(list)
        for entry in self.entries:
            by_root[entry.root].append(entry)
        for table, place, complete in sorted(
            self._pending_tables, key=lambda table: len(table.place.folders)
        ):
            depth = len(place.folders)
            if below := [entry for entry in by_root[place.root] if entry.folders[:depth] == place.folders]:
                self._apply_table(table, below, depth, complete=complete)

    def _apply_table(self, table: File, entries: list[Entry], depth: int, *, complete: bool) -> None:
        try:
            data = table.load()
            self.tables.append(InputFile(table.label, sha256(data).hexdigest(), table.path))
            self.warnings += metadata.apply_table(data, table.label, entries, depth, complete=complete)
        except InputError as error:
            self.bad_tables[table.label] = error.advice


def is_hidden(name: str) -> bool:
    """Tell whether a file or a folder is passed over in silence, as hidden and system files are."""
    return (name.startswith(_HIDDEN) and name not in (".", "..")) or name.lower() in _SYSTEM_FILES


def _split_name(name: str) -> tuple[str, str]:
    stem, dot, extension = name.rpartition(".")
    return (stem, dot + extension) if stem and os.sep not in extension else (name, "")


def _place_within(folder: Path, with_table: Collection[Path]) -> Place:
    """Place a given folder. It is its own root, unless the table beside it was given too (`novels/*`)."""
    return Place(str(folder.parent), (folder.name,)) if folder.parent in with_table else Place(str(folder))


def _entry(source: Source, place: Place, name: str) -> Entry:
    return Entry(source, *_split_name(name), place.folders, place.root)


def _rows(file: File, place: Place, name: str) -> list[Entry]:
    whole, entries = _entry(file, place, name), []
    for number, (source, part) in enumerate(rows_of(file), 1):
        row = part.name or f"{whole.stem} {number}" if part.place else None
        origin = "the senders" if "sender" in part.fields else whole.fields_from
        entries.append(replace(whole, source=source, row=row, fields=part.fields, fields_from=origin))
    if not entries:
        raise InputError("It holds no texts.", "Check that this is the right file.")
    return entries

"""Finding the texts in files, folders and archives. Only files of many documents are read here."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from stylome.corpus import formats
from stylome.corpus.archives import list_members
from stylome.corpus.decoding import cannot_open, naming
from stylome.corpus.document import InputFile, Source, Unreadable
from stylome.corpus.entry import Entry
from stylome.corpus.files import File
from stylome.corpus.limits import FOLDER_DEPTH
from stylome.corpus.metadata import TABLE_NAMES, apply_table
from stylome.corpus.records import NoTextColumn
from stylome.corpus.rows import rows_of
from stylome.errors import InputError

_HIDDEN = (".", "~$", "__MACOSX")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_ABOUT_THE_CORPUS = ("readme", "license", "licence")


class _Place(NamedTuple):
    root: str
    folders: tuple[str, ...] = ()

    def inside(self, *folders: str) -> "_Place":
        return _Place(self.root, self.folders + folders)


@dataclass
class Listing:
    encoding: str | None = None
    entries: list[Entry] = field(default_factory=list)
    tables: list[InputFile] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """Files that are no texts."""
    _seen: set[str] = field(default_factory=set)
    _waiting: list[tuple[File, _Place]] = field(default_factory=list)

    def add(self, paths: Sequence[Path]) -> None:
        given_files: dict[Path, list[Entry]] = {}
        for path in paths:
            start = len(self.entries)
            if path.is_dir():
                self._add_folder(str(path), str(path.resolve()), _Place(str(path.resolve())))
                self._apply_tables(self.entries[start:])
            else:
                self._add_given_file(path)
                self._apply_tables(self.entries[start:])
                if path.suffix.lower() != ".zip":
                    given_files.setdefault(path.parent, []).extend(self.entries[start:])
        for folder, entries in given_files.items():
            for table in _tables_in(folder) if entries else ():
                self._apply_table(
                    self._file(str(table), str(table.absolute()), 0), entries, 0, complete=False
                )

    def _file(self, label: str, location: str, size: int, member: int | None = None) -> File:
        return File(label, location, size, _split_name(label)[1].lower(), self.encoding, member)

    def _add_given_file(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(f"There is no file or folder {path}. Check the name.")
        place = _Place(str(path.parent.resolve()))
        file = self._file(str(path), str(Path(place.root, path.name)), path.stat().st_size)
        if path.name.lower() in TABLE_NAMES or file.location in self._seen:
            return
        self._seen.add(file.location)
        if file.suffix == ".zip":
            self._add_archive(file, _Place(file.location.removesuffix(path.suffix)), path.name)
        elif formats.is_known(file.suffix) or not file.suffix:
            self._add_text(file, place, path.name, given=True)
        else:
            known = " ".join([*formats.DOCUMENTS, *formats.COLLECTIONS, ".zip"])
            reason = f"Files ending in {file.suffix} cannot be read. Save it as one of: {known}"
            self._add_fault(reason, file, place, path.name)

    def _add_folder(self, label: str, location: str, place: _Place) -> None:
        if location in self._seen:  # given twice, or reached again by a link
            return
        self._seen.add(location)
        if len(place.folders) > FOLDER_DEPTH:
            raise InputError(
                f"{label} lies over {FOLDER_DEPTH} folders deep, which is the limit. Move it up."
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
            if not _is_hidden(child.name):
                self._add_child(child, prefix + child.name, place)

    def _add_child(self, child: os.DirEntry[str], label: str, place: _Place) -> None:
        try:
            if child.is_dir():
                self._add_folder(label, os.path.realpath(child), place.inside(child.name))
                return
            file = self._file(label, child.path, child.stat().st_size)
        except OSError as error:
            self._add_fault(cannot_open(error), self._file(label, child.path, 0), place, child.name)
            return
        if not child.is_file():
            self.skipped.append(label)
        elif child.path not in self._seen:
            self._seen.add(child.path)
            self._add_found(file, place, child.name)

    def _add_found(self, file: File, place: _Place, name: str) -> None:
        if name.lower() in TABLE_NAMES:
            self._waiting.append((file, place))
        elif file.suffix == ".zip" and file.member is not None:
            self._add_fault("It is a ZIP inside a ZIP. Unpack the outer one.", file, place, name)
        elif file.suffix == ".zip":
            self._add_archive(file, place.inside(_split_name(name)[0]), name)
        elif formats.is_known(file.suffix) and _split_name(name)[0].lower() not in _ABOUT_THE_CORPUS:
            self._add_text(file, place, name)
        else:
            self.skipped.append(file.label)

    def _add_archive(self, archive: File, place: _Place, name: str) -> None:
        try:
            members = list_members(archive.location)
        except InputError as error:
            self._add_fault(str(error), archive, place, name)
            return
        paths = sorted((path.split("/"), number, size) for number, path, size in members)
        paths = [member for member in paths if not any(map(_is_hidden, member[0]))]
        # Zipping a folder puts that folder around everything.
        wrapped = len({parts[0] for parts, _, _ in paths}) == 1 and len(paths[0][0]) > 1
        for parts, number, size in paths:
            file = self._file("/".join([archive.label, *parts]), archive.location, size, number)
            self._add_found(file, place.inside(*filter(None, parts[wrapped:-1])), parts[-1])

    def _add_text(self, file: File, place: _Place, name: str, *, given: bool = False) -> None:
        if file.suffix not in formats.COLLECTIONS:
            self.entries.append(_entry(file, place, name))
            return
        try:
            self.entries += _rows(file, place, name)
        except InputError as error:
            if isinstance(error, NoTextColumn) and not given:  # such as a table of results
                self.skipped.append(f"{file.label} (no column 'text')")
            else:
                self._add_fault(str(error), file, place, name)

    def _add_fault(self, reason: str, file: File, place: _Place, name: str) -> None:
        self.entries.append(_entry(Unreadable(reason, file.label, file.path), place, name))

    def _apply_tables(self, entries: list[Entry]) -> None:
        """A table labels the files in its folder and below. The nearest table has the last word."""
        for table, place in sorted(self._waiting, key=lambda waiting: len(waiting[1].folders)):
            depth = len(place.folders)
            if below := [entry for entry in entries if entry.folders[:depth] == place.folders]:
                self._apply_table(table, below, depth, complete=True)
        self._waiting.clear()

    def _apply_table(self, table: File, entries: list[Entry], depth: int, *, complete: bool) -> None:
        with naming(table.label):
            data = table.load()
            self.warnings += apply_table(data, table.label, entries, depth, complete=complete)
        self.tables.append(InputFile(table.label, sha256(data).hexdigest(), table.path))


def _is_hidden(name: str) -> bool:
    return (name.startswith(_HIDDEN) and name not in (".", "..")) or name.lower() in _SYSTEM_FILES


def _split_name(name: str) -> tuple[str, str]:
    stem, dot, extension = name.rpartition(".")
    return (stem, dot + extension) if stem and os.sep not in extension else (name, "")


def _tables_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[mM][eE][tT][aA]*") if path.name.lower() in TABLE_NAMES)


def _entry(source: Source, place: _Place, name: str) -> Entry:
    return Entry(source, *_split_name(name), place.folders, place.root)


def _rows(file: File, place: _Place, name: str) -> list[Entry]:
    whole, entries = _entry(file, place, name), []
    for number, (source, part) in enumerate(rows_of(file), 1):
        row = part.name or f"{whole.stem} {number}" if part.place else None
        origin = "the senders" if "sender" in part.fields else whole.fields_from
        entries.append(replace(whole, source=source, row=row, fields=part.fields, fields_from=origin))
    if not entries:
        raise InputError("It holds no texts. Check that this is the right file.")
    return entries

"""Finding the files in folders and archives, and the place of each."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from stylome.advice import Advice
from stylome.corpus.document import Place
from stylome.corpus.formats.archives import list_members
from stylome.corpus.formats.decoding import cannot_open
from stylome.corpus.labels.metadata import TABLE_NAMES
from stylome.corpus.limits import FOLDER_DEPTH
from stylome.corpus.options import ReadOptions
from stylome.corpus.sources.contents import Contents, split_name
from stylome.corpus.sources.files import File
from stylome.errors import InputError

_HIDDEN = (".", "~$", "__MACOSX")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini")
_ABOUT_THE_CORPUS = ("readme", "license", "licence")


@dataclass
class Listing:
    """Call `add_given` or `add_stored` once, to fill its `contents`."""

    contents: Contents
    encoding: str | None = None
    ignored: Collection[str] = ()
    """The labels of files to pass over."""
    paths: set[Path] = field(default_factory=set)
    """The files and folders that the user named, and the metadata tables beside them."""
    _seen: set[str] = field(default_factory=set)
    _searched_for_tables: set[str] = field(default_factory=set)

    def _file(self, label: str, location: str, size: int, member: int | None = None) -> File:
        return File(label, location, size, split_name(label)[1].lower(), self.encoding, member)

    def add_given(self, paths: Sequence[Path]) -> None:
        """List the files and folders that the user named."""
        self.paths.update(path.absolute() for path in paths)
        with_table = {path.parent.resolve() for path in paths if path.name.lower() in TABLE_NAMES}
        several = len({path.resolve() for path in paths if _is_zip(path.name) or path.is_dir()}) > 1
        for path in paths:
            if path.is_dir():
                folder = path.resolve()
                self._add_folder(str(path), str(folder), _place_of(folder, with_table, several))
            elif not path.is_file():
                raise InputError(f"There is no file or folder {path}.", "Check the name.")
            elif _is_zip(path.name):
                self._add_given_file(path, _place_of(path.parent.resolve() / path.stem, with_table, several))
            else:
                self._add_given_file(path, _place_of(path.parent.resolve()))
        self.contents.finish()

    def add_stored(self, files: Mapping[str, Path], options: Mapping[str, ReadOptions]) -> None:
        """List files under the names that are their keys, each with its own encoding and columns.

        Each outermost folder or ZIP counts as one that the user named. A table outside them labels all.
        """
        several = len({name.split("/")[0] for name in files if "/" in name or _is_zip(name)}) > 1
        for name in sorted(files, key=lambda name: ("/" not in name, name)):
            *folders, own_name = parts = name.split("/")
            if any(map(is_hidden, parts)):
                continue
            own = options.get(name, ReadOptions())
            self.encoding, self.contents.wanted = own.encoding, own.wanted
            file = self._file(name, str(files[name]), files[name].stat().st_size)
            if folders:
                self._add_found(
                    file, Place(f"/{folders[0]}", tuple(folders[1:]), folders[0], several), own_name
                )
            elif name.lower() in TABLE_NAMES:
                self.contents.add_table(file, None)
            elif file.suffix == ".zip":
                stem = split_name(name)[0]
                self._add_archive(file, Place(f"/{stem}", (), stem, several), name)
            else:
                self._add_found(file, Place("/"), name)
        self.contents.finish()

    def _add_given_file(self, path: Path, place: Place) -> None:
        file = self._file(str(path), str(path.parent.resolve() / path.name), path.stat().st_size)
        if file.location in self._seen:
            return
        if file.suffix != ".zip":
            self._add_tables_in(path.parent, place)
        if path.name.lower() in TABLE_NAMES:
            return
        self._seen.add(file.location)
        if file.suffix == ".zip":
            self._add_archive(file, place, path.name)
        else:
            self.contents.add(file, place, path.name, given=True)

    def _add_tables_in(self, folder: Path, place: Place) -> None:
        """Find the metadata tables beside a file that was named by itself."""
        if place.root in self._searched_for_tables:
            return
        self._searched_for_tables.add(place.root)
        for path in sorted(folder.glob("[mM][eE][tT][aA]*")):
            if path.name.lower() in TABLE_NAMES:
                self.paths.add(path.absolute())
                self.contents.add_table(self._file(str(path), str(path.absolute()), 0), place, complete=False)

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
            self.contents.add_unreadable(
                cannot_open(error), self._file(label, location, 0), place, Path(label).name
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
            self.contents.add_unreadable(
                cannot_open(error), self._file(label, child.path, 0), place, child.name
            )
            return
        if not child.is_file():
            self.contents.skipped[label] = None
        elif child.path not in self._seen:
            self._seen.add(child.path)
            self._add_found(file, place, child.name)

    def _add_found(self, file: File, place: Place, name: str) -> None:
        """List a file that was not named by itself, and so is skipped if it is no text."""
        if file.label in self.ignored:
            return
        if name.lower() in TABLE_NAMES:
            self.contents.add_table(file, place)
        elif file.suffix == ".zip" and file.member is not None:
            reason = Advice("It is a ZIP inside a ZIP.", "Unpack the outer one.")
            self.contents.add_unreadable(reason, file, place, name)
        elif file.suffix == ".zip":
            self._add_archive(file, place.inside(split_name(name)[0]), name)
        elif split_name(name)[0].lower() in _ABOUT_THE_CORPUS:
            self.contents.skipped[file.label] = None
        else:
            self.contents.add(file, place, name)

    def _add_archive(self, archive: File, place: Place, name: str) -> None:
        try:
            members = list_members(archive.location)
        except InputError as error:
            self.contents.add_unreadable(error.advice, archive, place, name)
            return
        paths = sorted((path.split("/"), number, size) for number, path, size in members)
        paths = [member for member in paths if not any(map(is_hidden, member[0]))]
        # Zipping a folder puts that folder around everything.
        wrapped = len({parts[0] for parts, _, _ in paths}) == 1 and len(paths[0][0]) > 1
        if wrapped and not place.folders:
            place = place._replace(name=paths[0][0][0])
        for parts, number, size in paths:
            file = self._file("/".join([archive.label, *parts]), archive.location, size, number)
            self._add_found(file, place.inside(*filter(None, parts[wrapped:-1])), parts[-1])


def is_hidden(name: str) -> bool:
    """Tell whether a file or a folder is passed over in silence, as hidden and system files are."""
    return (name.startswith(_HIDDEN) and name not in (".", "..")) or name.lower() in _SYSTEM_FILES


def _is_zip(name: str) -> bool:
    return split_name(name)[1].lower() == ".zip"


def _place_of(folder: Path, with_table: Collection[Path] = (), among_others: bool = False) -> Place:
    """Place a given folder. It is its own root, unless the table beside it was given too (`novels/*`)."""
    if folder.parent in with_table:
        return _place_of(folder.parent).inside(folder.name)
    everything = str(folder) in (os.getcwd(), os.path.expanduser("~"))  # noqa: PTH109, PTH111 (home() may raise)
    return Place(str(folder), (), "" if everything else folder.name, among_others)

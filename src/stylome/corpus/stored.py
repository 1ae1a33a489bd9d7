"""Files that are kept under other names than their own, as uploads are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from stylome.corpus.collection import Corpus
from stylome.corpus.entry import Entry
from stylome.corpus.files import File
from stylome.corpus.labels import label_entries
from stylome.corpus.listing import Listing, _is_hidden, _Place
from stylome.errors import InputError

_NO_TEXT = "It was not taken for a text. Give files such as .txt, .docx or .pdf."


@dataclass
class _StoredListing(Listing):
    problems: dict[str, str] = field(default_factory=dict)

    def add_stored(self, files: Mapping[str, Path]) -> None:
        """Each outermost folder counts as one that the user gave. A table outside them labels all."""
        folders: dict[str, list[str]] = {}
        for name in sorted(files, key=lambda name: ("/" not in name, name)):
            folders.setdefault(name.partition("/")[0] if "/" in name else "", []).append(name)
        for folder, names in folders.items():
            start = len(self.entries) if folder else 0
            for name in names:
                self._add_one(name, files[name], _Place(f"/{folder}"))
            self._apply_tables(self.entries[start:])

    def _add_one(self, name: str, path: Path, place: _Place) -> None:
        parts = name.split("/")
        file = self._file(name, str(path), path.stat().st_size)
        if any(map(_is_hidden, parts)):
            return
        if len(parts) == 1 and file.suffix == ".zip":
            self._add_archive(file, _Place(f"/{name[: -len('.zip')]}"), name)
        else:
            self._add_found(file, place.inside(*parts[1:-1]), parts[-1])

    def _apply_table(self, table: File, entries: list[Entry], depth: int, *, complete: bool) -> None:
        try:
            super()._apply_table(table, entries, depth, complete=complete)
        except InputError as error:
            self.problems[table.label] = str(error).removeprefix(f"{table.label}: ")


def read_stored(files: Mapping[str, Path]) -> tuple[Corpus, dict[str, str]]:
    """The corpus that these files would make under their names, and why any of them is not in it.

    A name is parted by "/". It gives the format and the labels, and is never opened.
    """
    listing = _StoredListing()
    listing.add_stored(files)
    documents, authors_from = label_entries(listing.entries)
    corpus = Corpus(documents, authors_from, tuple(listing.warnings), tables=tuple(listing.tables))
    return corpus, {**listing.problems, **dict.fromkeys(listing.skipped, _NO_TEXT)}

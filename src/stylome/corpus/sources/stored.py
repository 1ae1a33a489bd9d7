"""Files that are kept under other names than their own, as uploads are."""

from collections.abc import Mapping
from pathlib import Path

from stylome.corpus.collection import Corpus
from stylome.corpus.labels.documents import label_entries
from stylome.corpus.labels.metadata import TABLE_NAMES
from stylome.corpus.sources.listing import Listing, Place, is_hidden

_NO_TEXT = "It was not taken for a text. Give files such as .txt, .docx or .pdf."


def read_stored(files: Mapping[str, Path]) -> tuple[Corpus, dict[str, str]]:
    """The corpus that these files would make under their names, and why any of them is not in it.

    A name is parted by "/". It gives the format and the labels, and is never opened.
    """
    listing = _listed(files)
    documents, authors_from = label_entries(listing.entries)
    corpus = Corpus(documents, authors_from, tuple(listing.warnings), tables=tuple(listing.tables))
    return corpus, {**listing.bad_tables, **dict.fromkeys(listing.skipped, _NO_TEXT)}


def _listed(files: Mapping[str, Path]) -> Listing:
    """Each outermost folder or ZIP counts as one that the user gave. A table outside them labels all."""
    listing, outer_tables = Listing(), []
    for name in sorted(files, key=lambda name: ("/" not in name, name)):
        *folders, own_name = parts = name.split("/")
        if any(map(is_hidden, parts)):
            continue
        file = listing.file(name, str(files[name]), files[name].stat().st_size)
        if folders:
            listing.add_found(file, Place(f"/{folders[0]}").inside(*folders[1:]), own_name)
        elif name.lower() in TABLE_NAMES:
            outer_tables.append(file)
        elif file.suffix == ".zip":
            listing.add_archive(file, Place(f"/{name[: -len('.zip')]}"), name)
        else:
            listing.add_found(file, Place("/"), name)
    listing.apply_tables()
    for table in outer_tables if listing.entries else ():
        listing.apply_table(table, listing.entries, 0, complete=True)
    return listing

"""Read and check the text files and JSON files that all of PAN's tasks are made of."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from stylome.advice import Advice
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.document import Document
from stylome.corpus.formats.decoding import cannot_open, check_encoding, read_text
from stylome.corpus.formats.json_rows import numbered_lines
from stylome.corpus.scan import load
from stylome.corpus.sources.files import File
from stylome.corpus.sources.listing import is_hidden
from stylome.errors import InputError

T = TypeVar("T")

_KIND_NAMES = {str: "text", list: "a list", bool: "true or false", float: "a number"}
_QUOTED = 60


def _visible(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if not is_hidden(path.name))
    except OSError as error:
        raise InputError(Advice(cannot_open(error)).about(str(folder))) from None


def subfolders(folder: Path) -> list[Path]:
    return [path for path in _visible(folder) if path.is_dir()]


def text_files(folder: Path, prefix: str = "") -> list[Path]:
    return [p for p in _visible(folder) if p.suffix.lower() == ".txt" and p.name.lower().startswith(prefix)]


def read_texts(paths: Iterable[Path], encoding: str | None, skip_unreadable: bool) -> dict[Path, str]:
    """Return the text of each file. Unreadable files are refused together, or skipped with a warning."""
    check_encoding(encoding)
    documents = []
    for path in paths:
        size = path.stat().st_size if path.exists() else 0
        source = File(str(path), str(path.absolute()), size, ".txt", encoding)
        documents.append(Document(str(path), None, str(path), source))
    corpus = amended(Corpus(documents), skip_unreadable=skip_unreadable)
    return {Path(document.name): text for document, text in load(corpus)}


def lines(path: Path, encoding: str | None = None) -> Iterator[tuple[str, str]]:
    """Yield the location, as a message would give it, and the text of each line that is not blank."""
    for number, line in numbered_lines(read_text(path, encoding)):
        yield f"{path}, line {number}", line


def parse_json(text: str, place: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not valid JSON ({error}).", "Mend it, or write it again.") from None


def read_json(path: Path) -> Any:
    return parse_json(read_text(path), str(path))


def json_text(value: Any) -> str:
    return json.dumps(value, indent=1) + "\n"


def quoted(value: Any) -> str:
    """Return a value as a message shows it, shortened if it is long."""
    text = repr(value)
    return text if len(text) <= _QUOTED else f"{text[:_QUOTED]}…"


def as_list(value: Any, place: object) -> list[Any]:
    if not isinstance(value, list):
        raise InputError(f"{place}: expected a list, but found {quoted(value)}.", "Use PAN's format.")
    return value


def field(record: Any, name: str, kind: type[T], place: object) -> T:
    """Return a member of a JSON object. It is refused if it is missing or not of the type `kind`."""
    value = record.get(name) if isinstance(record, dict) else None
    if kind is float and type(value) is int and value.bit_length() < 1000:
        value = float(value)
    if not isinstance(value, kind) or value != value:
        raise InputError(
            f'{place}: expected "{name}" with {_KIND_NAMES[kind]}, but found {quoted(record)}. '
            "Use PAN's format."
        )
    return value


def keyed(entries: Iterable[tuple[object, str, T]], allowed: Iterable[str] | None = None) -> dict[str, T]:
    """Build a dict from (location, name, value) entries, refusing names that repeat or are not `allowed`."""
    table: dict[str, T] = {}
    names = None if allowed is None else set(allowed)
    for place, name, value in entries:
        if name in table:
            raise InputError(f"{place}: {quoted(name)} is listed twice.", "Keep one of them.")
        if names is not None and name not in names:
            raise InputError(
                f"{place}: {quoted(name)} is not in the truth.", "Check that the two belong together."
            )
        table[name] = value
    return table

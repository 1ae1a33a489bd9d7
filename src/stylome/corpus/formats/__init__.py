"""The formats, by extension. A new one is a module here and a line in a table.

A module of `DOCUMENTS` has `extract(data, encoding) -> Extract`. One of `COLLECTIONS` has
`split(data, encoding)`, which yields a `Part` for each document. One of `TABLES` has
`tables(data, encoding, keys)`, which yields each `Table`. Each is imported on first use.

The `extract` of a format with headings also takes `marked=True`, and then marks them in the text.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import NamedTuple

from stylome.advice import Advice
from stylome.corpus.formats.gutenberg import cut_gutenberg
from stylome.corpus.formats.sections import Section
from stylome.corpus.formats.tags import Tags
from stylome.errors import InputError

DOCUMENTS = {
    ".txt": "plain",
    ".text": "plain",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xhtml": "html",
    ".xml": "tei",
    ".tei": "tei",
    ".epub": "epub",
    ".docx": "docx",
    ".odt": "odt",
    ".rtf": "rtf",
    ".pdf": "pdf",
    ".conllu": "conllu",
}
_WITH_HEADINGS = ("markdown", "html", "epub", "docx", "odt")
COLLECTIONS = {".eml": "eml", ".emlx": "eml", ".msg": "msg", ".mbox": "mbox", ".mbx": "mbox"}
TABLES = {
    ".csv": "sheets",
    ".tsv": "sheets",
    ".xlsx": "workbooks",
    ".xlsm": "workbooks",
    ".xls": "workbooks",
    ".ods": "workbooks",
    ".jsonl": "json_rows",
    ".ndjson": "json_rows",
    ".json": "json_rows",
}
REFUSED = {
    ".doc": "an old Word file (.doc)",
    ".pages": "an Apple Pages file",
    ".wpd": "a WordPerfect file",
    ".numbers": "an Apple Numbers file",
}
"""These hold somebody's text, so passing over them with a warning would be too quiet."""

LOCKED = Advice("It is encrypted.", "Save a copy without the password or the copy protection.")


@dataclass(frozen=True)
class Extract:
    """The running text of one document, the encoding that it had, and what was left out."""

    text: str
    encoding: str | None = None
    cuts: tuple[str, ...] = ()
    tags: Callable[[], Tags] | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Part:
    """One of the messages in a file of mail."""

    place: str
    """Where it lies in the file, such as "message 7". It is empty if the part is the whole file."""
    content: Extract | InputError
    name: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)


class Parts(NamedTuple):
    """Consecutive documents of one file, as columns: an object for each would cost more than its words."""

    places: Sequence[str]
    texts: Sequence[str | InputError]
    names: Sequence[str]
    fields: Mapping[str, Sequence[str]]
    encoding: str | None = None
    cuts: tuple[str, ...] = ()
    format: str = ""
    """The name that `inspect` shows, where the extension does not tell it."""
    attachments: Sequence[str] = ()
    """The names of the files that came with a chat's messages."""

    @classmethod
    def of(cls, part: Part, format: str = "") -> "Parts":
        found, fields = part.content, {column: [value] for column, value in part.fields.items()}
        if isinstance(found, InputError):
            return cls([part.place], [found], [part.name], fields, format=format)
        return cls([part.place], [found.text], [part.name], fields, found.encoding, found.cuts, format)


class Batch(NamedTuple):
    """Consecutive rows of a table that have the same columns."""

    places: Sequence[str]
    cells: Mapping[str, Sequence[object]]
    """The cells of each column, by `column_name`."""
    error: InputError | None = None
    """Why these rows have no cells, if so."""


@dataclass(frozen=True)
class Table:
    """The rows of a file, or of one of its sheets."""

    columns: Sequence[str]
    batches: Iterable[Batch]
    encoding: str | None = None


def damaged(kind: str) -> InputError:
    """Return the refusal of a file that is not valid in its format."""
    return InputError(f"It is damaged, or is no {kind} file.", "Check that it opens, and save it again.")


def is_known(suffix: str) -> bool:
    """Tell whether files with this extension hold texts, whether or not they can be read."""
    return suffix in DOCUMENTS or suffix in COLLECTIONS or suffix in TABLES or suffix in REFUSED


def format_name(suffix: str) -> str:
    """Return the name that `inspect` shows for the format with this extension."""
    if suffix in COLLECTIONS or suffix in TABLES:
        return suffix[1:]
    module = DOCUMENTS.get(suffix, "plain")
    return "text" if module == "plain" else module


def extract(suffix: str, data: bytes, encoding: str | None) -> Extract:
    """Extract the text from a file of one document. An unknown extension means plain text."""
    if suffix in REFUSED:
        raise InputError(
            f"It is {REFUSED[suffix]}, which cannot be read.", "Save it as .docx, .xlsx or .txt."
        )
    if not data:
        return Extract("")
    found: Extract = import_module(f"{__name__}.{DOCUMENTS.get(suffix, 'plain')}").extract(data, encoding)
    return found


def has_structure(suffix: str) -> bool:
    """Tell whether files with this extension can show their chapters, acts, scenes or speakers."""
    return DOCUMENTS.get(suffix) in ("tei", *_WITH_HEADINGS)


def cut_up(suffix: str, data: bytes, encoding: str | None) -> tuple[Extract, list[Section]]:
    """Return how a file with a structure was read, and its text in sections."""
    from stylome.corpus.formats.headings import sections_by_headings

    if not data:
        return Extract(""), []
    module = import_module(f"{__name__}.{DOCUMENTS[suffix]}")
    if DOCUMENTS[suffix] in _WITH_HEADINGS:
        found, cut = module.extract(data, encoding, marked=True), sections_by_headings
    else:
        found, cut = module.extract_marked(data, encoding)
    text, cuts = cut_gutenberg(found.text)
    return replace(found, text="", cuts=found.cuts + cuts), cut(text)


def split(suffix: str, data: bytes, encoding: str | None) -> Iterator[Part]:
    """Yield the parts of a file of many documents."""
    yield from import_module(f"{__name__}.{COLLECTIONS[suffix]}").split(data, encoding)


def tables(suffix: str, data: bytes, encoding: str | None, keys: Collection[str]) -> Iterator[Table]:
    """Yield a file's tables. `keys` are the columns by which a header is known below a title."""
    yield from import_module(f"{__name__}.{TABLES[suffix]}").tables(data, encoding, keys)

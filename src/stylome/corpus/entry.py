"""A text that was found, with all that hints at its name, author and work."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from stylome.corpus.document import Source


@dataclass(slots=True)
class Entry:
    source: Source
    stem: str
    """The file's name without its extension."""
    suffix: str = ""
    folders: tuple[str, ...] = ()
    """The folders between the one that was given and the file."""
    root: str = ""
    """The absolute path of the folder that was given, or of the folder of a file that was given."""
    row: str | None = None
    """Its own name, if it is one of many in its file."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """What a table says of it."""
    fields_from: str = "the author column"

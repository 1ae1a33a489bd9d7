"""The source of a text that was cut from a file, and the reading of a file as its sections."""

from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from pathlib import Path

from stylome.corpus import formats
from stylome.corpus.document import Reading, Source
from stylome.corpus.formats.sections import Section, without_gaps
from stylome.corpus.formats.tags import joined_tags
from stylome.corpus.sources.files import File


@dataclass(frozen=True)
class Sections:
    """The source of a text that is some sections of a file. They are held in memory."""

    label: str
    path: Path | None
    sections: tuple[Section, ...] = field(repr=False)
    manner: Reading = field(repr=False)
    """How the file was read, without its text. It has the file's hash only while no section is missing."""

    @property
    def size(self) -> int:
        return sum(len(section.text) for section in self.sections)

    def only(self, sections: tuple[Section, ...], label: str) -> "Sections":
        return Sections(label, self.path, sections, replace(self.manner, sha256=""))

    def read(self) -> Reading:
        text = "".join(section.text for section in self.sections).strip()
        tags = [section.tags for section in self.sections if section.tags]
        return replace(
            self.manner,
            text=text,
            sha256=self.manner.sha256 or sha256(text.encode(errors="replace")).hexdigest(),
            tags=partial(joined_tags, tags) if tags else None,
        )


def has_sections(source: Source) -> bool:
    """Tell whether a source is of a format that can show its structure."""
    return isinstance(source, Sections) or (isinstance(source, File) and formats.has_structure(source.suffix))


def in_sections(source: Source) -> Sections:
    """Read a source for which `has_sections` holds, or raise `InputError`."""
    if isinstance(source, Sections):
        return source
    assert isinstance(source, File)
    data = source.load()
    found, sections = formats.cut_up(source.suffix, data, source.encoding)
    name = formats.format_name(source.suffix)
    manner = Reading("", sha256(data).hexdigest(), name, found.encoding, found.cuts)
    return Sections(source.label, source.path, tuple(without_gaps(sections)), manner)

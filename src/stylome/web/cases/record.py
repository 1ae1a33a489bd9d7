"""The format of `case.json`, which docs/cases.md describes.

Every later release must open it. So a new field needs a default, and any other change needs a new version.
"""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal, get_args

import msgspec

from stylome.corpus.limits import MB
from stylome.errors import InputError

VERSION = 1
RECORD_BYTES = 50 * MB
MOST_TEXTS = 10_000
LONGEST_NAME = 200

# These three become names on disk, so their patterns are all that keeps an imported case in its folder.
StoredName = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{32}\Z")]
AnswerKey = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{8}\Z")]
Extension = Literal[".html", ".svg", ".png", ".pdf", ".csv", ".json", ".nwk", ".npy", ".zip"]
EXTENSIONS: tuple[Extension, ...] = get_args(Extension)
Name = Annotated[str, msgspec.Meta(max_length=LONGEST_NAME)]
Time = Annotated[datetime, msgspec.Meta(tz=True)]
Choices = dict[str, list[str]]
"""The values of a form, by the names of its controls."""


@dataclass(frozen=True)
class FileOptions:
    """How one file is read. An empty value leaves the choice to stylome."""

    encoding: str = ""
    text_column: str = ""
    author_column: str = ""
    split: str = ""
    each_row: bool = False
    """Whether its messages or rows are listed one by one, however many they are."""


@dataclass(frozen=True)
class Upload:
    """A file that the user added. It lies under a random name, since its own is only a label."""

    stored: StoredName
    size: int
    sha256: str
    options: FileOptions = FileOptions()


@dataclass(frozen=True)
class Texts:
    """The files of a case, and what the user did to their texts."""

    files: Annotated[dict[str, Upload], msgspec.Meta(max_length=MOST_TEXTS)] = field(default_factory=dict)
    refused: dict[str, str] = field(default_factory=dict)
    """Why each file that was never stored was refused."""
    removed: dict[str, str] = field(default_factory=dict)
    """The label of each text or table that was taken off the list, by its key."""
    typed: dict[str, str] = field(default_factory=dict)
    """The author that the user gave each text, by its key. An empty name means unknown."""
    guessed: dict[str, str] = field(default_factory=dict)
    """The author that each text's path gave when it was first shown. Later files might give another."""

    def __post_init__(self) -> None:
        if len({upload.stored for upload in self.files.values()}) < len(self.files):
            raise ValueError("Two files share their content.")  # so a small case could take days to read


@dataclass(frozen=True)
class Answer:
    """One asking of a question, and what came of it."""

    question: str
    asked: Time
    choices: Choices
    subject: str
    """A line that says which texts had which role."""
    settings: list[str]
    name: Name = ""
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    sentence: str = ""
    """The report's first sentence, or why there is none."""
    downloads: list[Extension] = field(default_factory=list)
    imported: bool = False


@dataclass(frozen=True)
class Case:
    """All that is known of a case, apart from its files."""

    name: Name
    changed: Time
    texts: Texts = Texts()
    drafts: dict[str, Choices] = field(default_factory=dict)
    """The choices last made on each question's form."""
    answers: dict[AnswerKey, Answer] = field(default_factory=dict)
    format: str = "stylome case"
    version: int = VERSION

    def file_names(self) -> list[str]:
        """Return the path of each of its files, from the case's folder."""
        uploads = [upload_name(upload) for upload in self.texts.files.values()]
        answers = [answer_name(key, kind) for key, own in self.answers.items() for kind in own.downloads]
        return list(dict.fromkeys(uploads + answers))


@dataclass(frozen=True)
class _Header:
    format: Literal["stylome case"]
    version: Annotated[int, msgspec.Meta(ge=1)]


def upload_name(upload: Upload) -> str:
    return f"files/{upload.stored}"


def answer_name(key: str, extension: Extension) -> str:
    return f"answers/{key}{extension}"


def now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def as_name(typed: str) -> str:
    """Return a name of a case, an answer or an author on one line, shortened if need be."""
    return " ".join(typed.split())[:LONGEST_NAME]


def encoded(case: Case) -> bytes:
    return msgspec.json.format(msgspec.json.encode(case), indent=1)


def decoded(data: bytes) -> Case:
    """Check a case's record against the format, and return it."""
    try:
        if (version := msgspec.json.decode(data, type=_Header).version) <= VERSION:
            return msgspec.json.decode(data, type=Case)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise InputError("The case is damaged.", "Import another copy of it, if you have one.") from None
    raise InputError(
        f"A newer stylome made this case. It has format {version}, and this stylome reads up to {VERSION}.",
        "Upgrade stylome to open it.",
    )

"""Read and write the files of PAN's attribution tasks: 2018 (closed set) and 2019 (open set)."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from stylome.errors import InputError
from stylome.evaluation.pan import files
from stylome.evaluation.pan.layout import PROBLEM_INFO, attribution_folders

TRUTH_FILE = "ground-truth.json"
_NOBODY = "<UNK>"


@dataclass(frozen=True)
class AttributionProblem:
    """A set of candidates and the questioned texts to attribute among them."""

    name: str
    """The name of the problem's folder."""
    candidates: Mapping[str, tuple[str, ...]]
    """The known texts of each candidate."""
    questioned: Mapping[str, str]
    """Each questioned text, by its file's name."""


def read_problems(
    folder: str | Path, encoding: str | None = None, skip_unreadable: bool = False
) -> list[AttributionProblem]:
    """Read the problem in a folder, or those in its subfolders, without their truth."""
    listed = {place.resolve().name: _problem_files(place) for place in attribution_folders(Path(folder))}
    paths = [path for known, unknown in listed.values() for own in (*known.values(), unknown) for path in own]
    texts = files.read_texts(paths, encoding, skip_unreadable)
    problems = []
    for name, (known, unknown) in listed.items():
        candidates = {author: tuple(texts[p] for p in own if p in texts) for author, own in known.items()}
        if textless := [author for author, own in candidates.items() if not own]:
            raise InputError(f"{name}: the candidate {textless[0]} has no readable .txt file.", "Add one.")
        problems.append(
            AttributionProblem(name, candidates, {p.name: texts[p] for p in unknown if p in texts})
        )
    return problems


def _problem_files(folder: Path) -> tuple[dict[str, list[Path]], list[Path]]:
    """Return each candidate's files, and the questioned files."""
    place = folder / PROBLEM_INFO
    info, present = files.read_json(place), {path.name: path for path in files.subfolders(folder)}

    def texts_in(name: str) -> list[Path]:
        if name not in present:
            raise InputError(
                f"{place} names the folder {files.quoted(name)}, which is not beside it.", "Add it."
            )
        return files.text_files(present[name])

    candidates = files.field(info, "candidate-authors", list, place)
    authors = [files.field(candidate, "author-name", str, place) for candidate in candidates]
    known = {author: texts_in(author) for author in authors}
    return known, texts_in(files.field(info, "unknown-folder", str, place))


def answer_file(problem: str) -> str:
    return f"answers-{problem}.json"


def answer_files(problem: str, authors: Mapping[str, str | None]) -> dict[str, str]:
    """Return the answer file's text by its name. In `authors`, None means none of the candidates."""
    answers = [
        {"unknown-text": text, "predicted-author": author or _NOBODY} for text, author in authors.items()
    ]
    return {answer_file(problem): files.json_text(answers)}


def read_truth(path: Path) -> dict[str, str | None]:
    """Return the true author of each questioned file, or None where it is none of the candidates."""
    return _authors(files.field(files.read_json(path), "ground_truth", list, path), "true-author", path, None)


def read_answers(path: Path, texts: Iterable[str]) -> dict[str, str | None]:
    """Return the predicted author of each answered file, which must be one of `texts`."""
    return _authors(files.as_list(files.read_json(path), path), "predicted-author", path, texts)


def _authors(
    records: list[object], key: str, path: Path, texts: Iterable[str] | None
) -> dict[str, str | None]:
    entries = (
        (path, files.field(r, "unknown-text", str, path), files.field(r, key, str, path)) for r in records
    )
    return {
        text: None if author == _NOBODY else author for text, author in files.keyed(entries, texts).items()
    }

"""Recognise from a folder's layout which of PAN's tasks it holds."""

from pathlib import Path
from typing import Literal

from stylome.errors import InputError
from stylome.evaluation.pan.files import subfolders, text_files
from stylome.runtime.context import protect

Task = Literal["verification", "attribution", "clustering"]

PAIRS = "pairs.jsonl"
PROBLEM_INFO = "problem-info.json"


def detect_task(folder: str | Path) -> Task | None:
    """Return the task, or None for anything that is not laid out as PAN's folders are."""
    folder = Path(folder)
    if not folder.is_dir():
        return None
    protect([folder])
    if attribution_folders(folder):
        return "attribution"
    if verification_sets(folder):
        return "verification"
    return "clustering" if clustering_folders(folder) else None


def task_of(folder: str | Path) -> Task:
    """Return the task of a folder, and refuse a folder that holds none."""
    task = detect_task(folder)
    if task is None:
        found = "is not laid out as a PAN task" if Path(folder).is_dir() else "is not a folder"
        raise InputError(
            f"{folder} {found}.",
            f"Give the folder that holds {PAIRS}, or a folder for each problem with "
            f"known01.txt and unknown.txt, with {PROBLEM_INFO}, or with document0001.txt and so on.",
        )
    return task


def verification_sets(folder: Path) -> list[Path]:
    """Return the folder itself if it holds verification problems, or else its subfolders that do."""

    def holds_problems(place: Path) -> bool:
        # Both kinds of file, since an author's folder in a plain corpus may hold an unknown.txt.
        complete = (text_files(p, "known") and text_files(p, "unknown") for p in subfolders(place))
        return (place / PAIRS).is_file() or any(complete)

    return [folder] if holds_problems(folder) else list(filter(holds_problems, subfolders(folder)))


def attribution_folders(folder: Path) -> list[Path]:
    places = [folder] if (folder / PROBLEM_INFO).is_file() else subfolders(folder)
    return [place for place in places if (place / PROBLEM_INFO).is_file()]


def clustering_folders(folder: Path) -> list[Path]:
    return [p for p in subfolders(folder) if p.name.startswith("problem") and text_files(p, "document")]

"""Read and write PAN's verification files: 2013 to 2015 (a folder a problem) and 2020 (`pairs.jsonl`)."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from stylome.advice import some
from stylome.corpus.collection import Corpus, amended
from stylome.corpus.document import Document, InMemory
from stylome.corpus.scan import load
from stylome.errors import InputError
from stylome.evaluation.pan import files
from stylome.evaluation.pan.layout import PAIRS, verification_sets
from stylome.runtime.context import warn
from stylome.scoring.metrics import UNANSWERED
from stylome.verification.problem import Problem

TRUTH_FILES = ("truth.txt", "truth.jsonl")
ANSWER_FILES = ("answers.txt", "answers.jsonl")
"""In both tuples, the first name goes with a folder a problem, and the second with `pairs.jsonl`."""

_PAN13_NAME = re.compile(r"(EN|GR|SP)[0-9]{2}")
_TRUTH_LINE = re.compile(r"(.+?)\s+([YN])", re.IGNORECASE)
_ANSWER_LINE = re.compile(r"(.+?)\s+(?:[YN]\s+)?(\S+)")  # PAN 2013 has a letter before the score
_LETTER_ANSWERS = {"Y": 1.0, "N": 0.0, "-": UNANSWERED}


@dataclass(frozen=True)
class ProblemSet:
    """The verification problems of one language and genre."""

    name: str
    """The name of its folder, or the language's prefix where PAN 2013 mixes several."""
    problems: tuple[Problem, ...]
    """The problems, in the order of their folders or lines."""
    truth_file: Path
    """The path of its truth file, which need not exist."""
    answer_file: str
    """The path of its answer file, relative to the output folder."""


class Truth(NamedTuple):
    """The true answer to a verification problem."""

    same: bool
    """Whether the known and the questioned texts have the same author."""
    authors: frozenset[str] = frozenset()
    """The authors of the texts, if the truth file names them."""


def read_sets(
    folder: str | Path, encoding: str | None = None, skip_unreadable: bool = False
) -> list[ProblemSet]:
    """Read the problems of a folder, or of its subfolders, without their truth."""
    folder, sets = Path(folder), []
    places = verification_sets(folder)
    listed = {place: _problem_files(place) for place in places if not (place / PAIRS).is_file()}
    paths = [path for problems in listed.values() for own in problems.values() for path in own]
    texts = files.read_texts(paths, encoding, skip_unreadable)
    for place in places:
        pairs = place not in listed
        problems = (
            _pairs(place / PAIRS, encoding, skip_unreadable)
            if pairs
            else _folder_problems(listed[place], texts)
        )
        answer_file = (place.relative_to(folder) / ANSWER_FILES[pairs]).as_posix()
        for name, members in split_languages(place.resolve().name, list(problems)).items():
            own = tuple(problems[member] for member in members)
            sets.append(ProblemSet(name, own, place / TRUTH_FILES[pairs], answer_file))
    if not sets:
        raise InputError(f"{folder} holds no verification problem that can be read.", "Check the folder.")
    return sets


def split_languages(name: str, problems: Sequence[str]) -> dict[str, list[str]]:
    """Group the problems' names under their set's name, or under each language's prefix in PAN 2013."""
    mixed = all(map(_PAN13_NAME.fullmatch, problems)) and len({problem[:2] for problem in problems}) > 1
    sets: dict[str, list[str]] = {}
    for problem in problems:
        sets.setdefault(problem[:2] if mixed else name, []).append(problem)
    return sets


def _problem_files(folder: Path) -> dict[str, list[Path]]:
    """Return each problem's known files, followed by its questioned file."""
    problems = {}
    for place in files.subfolders(folder):
        known, questioned = files.text_files(place, "known"), files.text_files(place, "unknown")
        if known and len(questioned) == 1:
            problems[place.name] = known + questioned
        elif known or questioned:
            raise InputError(
                f"{place} holds {some([path.name for path in known + questioned])}.",
                "A problem needs one unknown.txt, and known01.txt and so on.",
            )
    return problems


def _folder_problems(listed: dict[str, list[Path]], texts: dict[Path, str]) -> dict[str, Problem]:
    problems = {}
    for name, (*known, questioned) in listed.items():
        readable = tuple(texts[path] for path in known if path in texts)
        if readable and questioned in texts:
            problems[name] = Problem(name, readable, texts[questioned])
        else:
            warn(f"Left out the problem {name}, for want of a readable known or questioned text.")
    return problems


def _pairs(path: Path, encoding: str | None, skip_unreadable: bool) -> dict[str, Problem]:
    entries, documents = [], []
    for place, line in files.lines(path, encoding):
        record = files.parse_json(line, place)
        name, pair = files.field(record, "id", str, place), files.field(record, "pair", list, place)
        if len(pair) != 2 or not all(isinstance(text, str) for text in pair):
            raise InputError(f'{place}: "pair" is {files.quoted(pair)}.", "It must be a list of two texts.')
        entries.append((place, name, Problem(name, (pair[0],), pair[1])))
        documents += [
            Document(name, None, name, InMemory(t, f"{place}, text {i}")) for i, t in enumerate(pair, 1)
        ]
    readable = {text for _, text in load(amended(Corpus(documents), skip_unreadable=skip_unreadable))}
    return {name: p for name, p in files.keyed(entries).items() if readable.issuperset(p.texts)}


def read_truth(path: Path) -> dict[str, Truth]:
    """Return the truth of each problem, from a `truth.txt` or a `truth.jsonl`."""
    if truth := files.keyed((place, *_truth(place, line)) for place, line in files.lines(path)):
        return truth
    raise InputError(f"{path} is empty.", "A truth has lines like 'EN001 Y'.")


def _truth(place: str, line: str) -> tuple[str, Truth]:
    if line.startswith("{"):
        record = files.parse_json(line, place)
        name, same = files.field(record, "id", str, place), files.field(record, "same", bool, place)
        return name, Truth(same, frozenset(map(str, files.as_list(record.get("authors", []), place))))
    if form := _TRUTH_LINE.fullmatch(" ".join(line.split())):
        return form[1], Truth(form[2].upper() == "Y")
    raise InputError(
        f"{place}: found {files.quoted(line)}.", "A truth's line is like 'EN001 Y' or 'EN002 N'."
    )


def with_truth(unlabelled: ProblemSet) -> ProblemSet:
    """Return the same set with `same` and `authors` filled in, for training and evaluating."""
    truth = read_truth(unlabelled.truth_file)
    if missing := [problem.name for problem in unlabelled.problems if problem.name not in truth]:
        raise InputError(
            f"{unlabelled.truth_file} has no line for {some(missing)}.", "Add one for each problem."
        )
    problems = (replace(p, **truth[p.name]._asdict()) for p in unlabelled.problems)
    return replace(unlabelled, problems=tuple(problems))


def answer_files(answered: Iterable[tuple[ProblemSet, Iterable[float]]]) -> dict[str, str]:
    """Return the text of each answer file, given each set with its answers in [0, 1]."""
    lines: dict[str, list[str]] = {}
    for problem_set, answers in answered:
        for problem, answer in zip(problem_set.problems, answers, strict=True):
            as_json = json.dumps({"id": problem.name, "value": round(float(answer), 6)})
            line = as_json if problem_set.answer_file.endswith(".jsonl") else f"{problem.name} {answer:.6f}"
            lines.setdefault(problem_set.answer_file, []).append(line + "\n")
    return {name: "".join(own) for name, own in lines.items()}


def read_answers(path: Path, problems: Iterable[str]) -> dict[str, float]:
    """Return the answers in a file, all of which must be to these problems."""
    return files.keyed(((place, *_answer(place, line)) for place, line in files.lines(path)), problems)


def _answer(place: str, line: str) -> tuple[str, float]:
    name, value = "", float("nan")
    if line.startswith("{"):
        record = files.parse_json(line, place)
        name, value = files.field(record, "id", str, place), files.field(record, "value", float, place)
    elif form := _ANSWER_LINE.fullmatch(" ".join(line.split())):
        with suppress(ValueError):
            name, value = form[1], float(_LETTER_ANSWERS.get(form[2], form[2]))
    if not 0 <= value <= 1:
        raise InputError(
            f"{place}: found {files.quoted(line)}.",
            "An answer is a problem's name and a number from 0 to 1, like 'EN001 0.031'.",
        )
    return name, value

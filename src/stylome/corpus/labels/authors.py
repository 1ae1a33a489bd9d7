"""Guessing who wrote each text: from a table, else from its folder, else from its name."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from stylome.corpus.document import Entry
from stylome.corpus.labels.generic_words import (
    COLLECTIONS,
    OPENERS,
    fold,
    is_generic,
    is_placeholder,
    may_be_person,
    words_of,
)

FOLDERS = "the folder names"
NAMES = "the file names"
_NEARLY_ALL = 0.9
_TITLE_GOES_ON = re.compile(r"(?:and|of|to|und|et)_")  # Pride_and_Prejudice
_DIGITS = re.compile(r"\d+")


class AuthorGuess(NamedTuple):
    """A text's author label, and where it was taken from."""

    label: str
    """An author, a placeholder such as "Anon", or nothing."""
    origin: str


def guess_authors(entries: Sequence[Entry]) -> list[AuthorGuess]:
    """Return a guess for each entry. Entries below one given folder are judged together."""
    roots: dict[str, list[int]] = defaultdict(list)
    for i, entry in enumerate(entries):
        roots[entry.root].append(i)
    groups = {root: [entries[i] for i in indices] for root, indices in roots.items()}
    names = {root: _from_names(group) for root, group in groups.items()}
    given = _given_folders(groups, names) if len(groups) > 1 else {}
    guesses: dict[int, AuthorGuess] = {}
    for root, group in groups.items():
        folders = _from_folders(group, names[root], given.get(root, ""))
        guesses.update(zip(roots[root], map(_best_guess, group, folders, names[root]), strict=True))
    return [guesses[i] for i in range(len(entries))]


def _best_guess(entry: Entry, folder: str, name: str) -> AuthorGuess:
    if "author" in entry.fields:
        return AuthorGuess(entry.fields["author"], entry.fields_from)
    if folder:
        return AuthorGuess(folder, FOLDERS)
    if name:
        return AuthorGuess(name, NAMES)
    return AuthorGuess(entry.fields.get("sender", ""), "the senders")


def _from_names(entries: Sequence[Entry]) -> list[str]:
    """Return the part of each name before the first underscore, or "" if that is no author's name."""
    prefixes = [_prefix(entry.stem) for entry in entries]
    if len(set(prefixes) - {""}) > 1 or prefixes.count("") <= len(prefixes) / 2:
        prefixes = [prefix or _doubtful_prefix(e.stem) for prefix, e in zip(prefixes, entries, strict=True)]
    counts = Counter(prefixes)
    if len(counts) == 1 and all(entry.row for entry in entries):
        return [""] * len(entries)  # customer_reviews.csv is not by Customer
    # A code that no other file shares, as in ENG18471_Bronte, numbers the text and not its author.
    prefixes = ["" if counts[p] == 1 and len(p) > 4 and p[-4:].isdigit() else p for p in prefixes]
    counts = Counter(filter(None, prefixes))
    by_chance = counts.total() < len(entries) / 2 and max(counts.values(), default=0) == 1
    return [""] * len(entries) if by_chance or _is_one_series(entries, counts) else prefixes


def _prefix(stem: str) -> str:
    prefix, _, title = stem.partition("_")
    return prefix.strip() if title and _can_be_name(prefix) and not _TITLE_GOES_ON.match(title) else ""


def _doubtful_prefix(stem: str) -> str:
    """Return a prefix that may be a surname: Page_1 is a page, except among Austen_1 and Eliot_1."""
    prefix, _, title = stem.partition("_")
    return prefix if title and may_be_person(prefix) else ""


@lru_cache(maxsize=4096)
def _can_be_name(label: str) -> bool:
    return label.strip()[:1].isalpha() and not is_generic(label) and fold(label) not in OPENERS


def _is_one_series(entries: Sequence[Entry], prefixes: Counter[str]) -> bool:
    """Tell whether the names only number files, as DSC_01 and qs_1 do, and Cao_001 does not."""
    if len(prefixes) != 1:
        return False
    (prefix,) = prefixes
    series = (entry.stem for entry in entries if entry.stem.startswith(f"{prefix}_"))
    return (prefix.islower() or prefix.isupper()) and all(s[len(prefix) + 1 :].isdigit() for s in series)


def _from_folders(entries: Sequence[Entry], names: list[str], given: str) -> list[str]:
    """Return the folder that names each entry's author, or "". `given` stands in if none does."""
    by_path = {path: _author_folder(path) for path in {entry.folders for entry in entries}}
    folders = [by_path[entry.folders] for entry in entries]
    if not any(folders):
        return [given] * len(entries)
    if _names_outweigh(entries, folders, names):
        return [folder if is_placeholder(folder) else "" for folder in folders]
    return folders


def _author_folder(path: tuple[str, ...]) -> str:
    """Return the outermost folder that is not a mere container, or a placeholder such as questioned/."""
    unknown = [folder for folder in path if is_placeholder(folder)]
    named = [folder for folder in path if not is_generic(folder)]
    # A number may stand for a person, but a year does not.
    doubtful = [folder for folder in path if may_be_person(folder) or (folder.isdigit() and len(folder) != 4)]
    return next(iter(unknown + named + doubtful), "")


def _given_folders(groups: dict[str, list[Entry]], names: dict[str, list[str]]) -> dict[str, str]:
    """Take each given folder for an author, as in `austen/ dickens/`, unless its files name theirs."""
    titles: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for root, group in groups.items():
        for entry, name in zip(group, names[root], strict=True):
            titles[name].add((root, _DIGITS.sub("", entry.stem)))
    folders = [root for root, group in groups.items() if len(group) > 1 and Path(root) != Path.cwd()]

    def files_name_authors(root: str) -> bool:
        named = [name for name in names[root] if name]
        borne_out = len(folders) == 1 or any(len(titles[name]) > 1 for name in named)
        return len(named) >= len(names[root]) / 2 and borne_out

    return {root: _author_folder((Path(root).name,)) for root in folders if not files_name_authors(root)}


def _names_outweigh(entries: Sequence[Entry], folders: list[str], names: list[str]) -> bool:
    """Tell whether the folders only sort texts whose names plainly carry their authors."""
    if len(set(folders)) == 1:
        return sum(map(bool, names)) >= len(names) / 2
    if sum(map(bool, names)) < _NEARLY_ALL * len(names):
        return False
    titles: dict[tuple[str, str], set[str]] = defaultdict(set)
    for entry, folder, name in zip(entries, folders, names, strict=True):
        if name:
            titles[folder, name].add(_DIGITS.sub("", entry.stem))
    shared = [folder for folder, count in Counter(folder for folder, _ in titles).items() if count > 1]
    if any(COLLECTIONS.intersection(words_of(folder)) - {"my", "all"} for folder in shared):
        return True
    # Emma_1 and Emma_2 are parts of a work. Austen_Emma and Austen_Pride are an author's works.
    prolific = [folder for (folder, _), stems in titles.items() if len(stems) > 1]
    return len(prolific) > 2 and len(set(prolific)) < len(prolific)

"""The largest jobs, each a whole process on a corpus built from the novels."""

import json
import sys
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from places import corpus_folder, recipe_folder
from timing import PEER_SCRIPTS, STYLOME, process, shown

LIBRARY_BYTES = 2_000_000_000


def novels():
    return sorted(corpus_folder("english-novels").glob("*.txt"))


def write_library(folder):
    """Links to the novels of three languages, again and again."""
    folder.mkdir()
    files = [
        path
        for name in ("english", "german", "russian")
        for path in sorted(corpus_folder(f"{name}-novels").iterdir())
    ]
    size = 0
    for number, path in enumerate(cycle(files)):
        (folder / f"{path.stem} copy{number}x.txt").symlink_to(path)
        if (size := size + path.stat().st_size) >= LIBRARY_BYTES:
            return


def write_passages(path, count, length, author_of):
    """So many consecutive passages, taken evenly from the novels, as JSON Lines."""
    files, done = sorted(novels(), key=lambda file: file.stat().st_size), 0
    with path.open("w", encoding="utf-8") as out:
        for used, file in enumerate(files):
            words = file.read_text("utf-8-sig").split()
            for i in range(min((count - done) // (len(files) - used), len(words) // length)):
                text = " ".join(words[i * length : (i + 1) * length])
                out.write(
                    json.dumps({"id": f"{file.stem}_{i}x", "author": author_of(file, done), "text": text})
                    + "\n"
                )
                done += 1


def by_name(file, _):
    return file.stem.partition("_")[0]


def library(scratch):
    write_library(scratch / "library")
    ours = process([*STYLOME, "features", "library", "-o", "table.csv"], cwd=scratch)
    theirs = process([sys.executable, PEER_SCRIPTS, "table", "library", "words", "theirs.csv"], cwd=scratch)
    yield (
        "2 GB to a table",
        f"{shown(ours)}; CountVectorizer {shown(theirs)}, {theirs[0] / ours[0]:.0f} times as long",
    )


def short_documents(scratch):
    write_passages(scratch / "short.jsonl", 10_000, 120, by_name)
    yield (
        "`cluster` on 10,000 texts of 120 words, 200 features",
        shown(process([*STYLOME, "cluster", "short.jsonl", "--top", 200, "-o", "tree.png"], cwd=scratch)),
    )


def candidates(scratch):
    write_passages(scratch / "candidates.jsonl", 2_000, 2_000, lambda _, number: f"writer {number // 2}")
    questioned = recipe_folder("english", "samples") / "texts"
    yield (
        "`attribute`: 99 texts among 1,000 candidates with 4,000 words",
        shown(process([*STYLOME, "attribute", questioned, "--candidates", "candidates.jsonl"], cwd=scratch)),
    )


def long_texts(scratch):
    known = recipe_folder("english", "splices") / "0" / "candidates"
    words = " ".join(path.read_text("utf-8-sig") for path in novels()[:12]).split()
    for count in (10_000, 100_000, 1_000_000):
        (scratch / "long.txt").write_text(" ".join(words[:count]), "utf-8")
        yield (
            f"`rolling` on {count:,} words, 5 candidates",
            shown(process([*STYLOME, "rolling", "long.txt", "--candidates", known], cwd=scratch)),
        )


def main():
    print("| job | whole process |\n|---|---|")
    for jobs in (library, short_documents, candidates, long_texts):
        if jobs.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with TemporaryDirectory() as scratch:
                for name, figure in jobs(Path(scratch)):
                    print(f"| {name} | {figure} |", flush=True)


if __name__ == "__main__":
    main()

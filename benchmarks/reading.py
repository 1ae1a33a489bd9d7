"""Reading a folder, beside scikit-learn's `load_files`, which is told the encoding and cuts nothing."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from timeit import repeat

from places import corpus_folder
from sklearn.datasets import load_files

from stylome.corpus.reader import read_corpus
from stylome.corpus.scan import load

SMALL_FILES = 10_000
SMALL_CHARACTERS = 2_000


def cut_small_files(novels, folder):
    folder.mkdir(parents=True)
    paths = sorted(novels.glob("*.txt"))
    for path in paths:
        text = path.read_text("utf-8-sig")
        for i in range(SMALL_FILES // len(paths)):
            start = i * SMALL_CHARACTERS % (len(text) - SMALL_CHARACTERS)
            (folder / f"{path.stem}_{i}.txt").write_text(text[start : start + SMALL_CHARACTERS], "utf-8")


def report(folder):
    jobs = {
        "listing": lambda: read_corpus(folder),
        "listing and reading": lambda: load(read_corpus(folder)),
        "the same with --encoding": lambda: load(read_corpus(folder, encoding="utf-8")),
        "load_files": lambda: load_files(folder, encoding="utf-8"),
    }
    seconds = (f"{name} {min(repeat(job, number=1, repeat=3)):.2f} s" for name, job in jobs.items())
    print(f"{len(read_corpus(folder)):,} files: {', '.join(seconds)}")


def main(novels):
    with TemporaryDirectory() as scratch:
        # load_files reads only subfolders.
        shutil.copytree(novels, Path(scratch, "large", "texts"))
        cut_small_files(novels, Path(scratch, "small", "texts"))
        report(Path(scratch, "large"))
        report(Path(scratch, "small"))


if __name__ == "__main__":
    main(corpus_folder("english-novels"))

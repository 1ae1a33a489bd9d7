"""What consensus and bootstrap trees cost beside one tree, and the largest jobs. Each is a whole process."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

RUNS = 3
TREES = [
    ("one tree", ["--top", "1000"], ""),
    ("consensus over ten feature counts", ["--top", "100:1000:100"], "1.3"),
    ("200 bootstrap trees", ["--top", "1000", "--bootstrap", "200"], "3"),
]
LARGE = [
    (10_000, ["cluster", "--top", "200", "-o", "tree.png"]),
    (100_000, ["distances", "--top", "200", "--nearest", "5", "-o", "edges.csv"]),
]
SHORT_WORDS = 120


def run(arguments, folder):
    """The seconds and the peak megabytes of one command."""
    started = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen([sys.executable, "-m", "stylome", *map(str, arguments)], cwd=folder, **quiet)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"stylome {arguments} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def write_short_documents(novels, count, path):
    """So many consecutive passages, taken evenly from the novels."""
    files = sorted(novels.glob("*.txt"))
    left = count
    with path.open("w", encoding="utf-8") as out:
        for done, file in enumerate(sorted(files, key=lambda file: file.stat().st_size)):
            words = file.read_text("utf-8", "replace").split()
            for i in range(min(left // (len(files) - done), len(words) // SHORT_WORDS)):
                text = " ".join(words[i * SHORT_WORDS : (i + 1) * SHORT_WORDS])
                row = {"id": f"{file.stem}_{i}", "author": file.stem.partition("_")[0], "text": text}
                out.write(json.dumps(row) + "\n")
                left -= 1


def main():
    novels = Path(os.environ["STYLOME_CORPORA"], "english-novels").resolve()
    with TemporaryDirectory() as folder:
        commands = [["cluster", novels, *options, "-o", "tree.png"] for _, options, _ in TREES]
        rounds = [[run(command, folder)[0] for command in commands] for _ in range(RUNS)]
        best = [min(seconds) for seconds in zip(*rounds, strict=True)]
        print("| english-novels to a PNG | seconds | times one tree | aim, at most |\n|---|---|---|---|")
        for (job, _, aim), seconds in zip(TREES, best, strict=True):
            print(f"| {job} | {seconds:.2f} | {seconds / best[0]:.2f} | {aim} |")
        print(f"\n| documents of {SHORT_WORDS} words | command | seconds | peak MB |\n|---|---|---|---|")
        for count, (command, *options) in LARGE:
            write_short_documents(novels, count, Path(folder, "short.jsonl"))
            seconds, megabytes = run([command, "short.jsonl", *options], folder)
            print(f"| {count:,} | `{' '.join([command, *options])}` | {seconds:.1f} | {megabytes:,.0f} |")


if __name__ == "__main__":
    main()

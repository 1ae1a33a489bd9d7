"""stylome beside its peers, on the jobs that they do: as whole processes, and in memory.

python benchmarks/peers.py [trees tables rows delta line_ups reuters nearest embed verify start counting]
"""

import subprocess
import sys
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from large import by_name, write_passages
from peer_scripts import files_in, vectoriser
from places import corpus_folder, recipe_folder
from timing import PEER_SCRIPTS, STYLOME, best_seconds, peer_program, process, shown

import stylome

NOVELS = ("english-novels", "russian-novels")
KINDS = {"words": "words", "chars": "chars:4"}
SCRIPT = [sys.executable, PEER_SCRIPTS]
POSTS, ONE_POST_IN = 18_600, 30


def beside(scratch, name, arguments, peers, runs=2):
    """Yield a row of the table for each of the peers' commands."""
    ours = process([*STYLOME, *arguments], runs, cwd=scratch)
    for peer, command in peers.items():
        theirs = process(command, runs, cwd=scratch)
        yield name, shown(ours), f"{peer}: {shown(theirs)}", f"{theirs[0] / ours[0]:.1f}"


def trees(scratch):
    for name in NOVELS:
        folder = corpus_folder(name)
        for kind, features in KINDS.items():
            yield from beside(
                scratch,
                f"{name} to a PNG tree, {features}",
                [
                    "cluster",
                    folder,
                    "--features",
                    features,
                    "--top",
                    500,
                    "--measure",
                    "burrows",
                    "-o",
                    "a.png",
                ],
                {"scikit-learn": [*SCRIPT, "tree", folder, kind, "b.png"]},
            )


def tables(scratch):
    folder, bitig = corpus_folder("german-novels"), peer_program("bitig", "bitig")
    yield from beside(
        scratch,
        "german-novels to a table",
        ["features", folder, "-o", "table.csv"],
        {
            "scikit-learn": [*SCRIPT, "table", folder, "words", "table.csv"],
            "bitig": [bitig, "features", folder, "--n", 500, "-o", "table.parquet"],
        },
    )
    yield from beside(
        scratch,
        "german-novels to clusters",
        ["cluster", folder, "--top", 500, "--clusters", 25],
        {"bitig": [bitig, "cluster", folder, "--n-clusters", 25, "-o", "clusters.parquet"]},
    )
    folder = corpus_folder("reuters-c50")
    yield from beside(
        scratch,
        "reuters-c50, 5,000 small files, to a table",
        ["features", folder / "train", folder / "test", "-o", "table.csv"],
        {"scikit-learn": [*SCRIPT, "table", folder, "words", "table.csv"]},
    )


def rows(scratch):
    for name in ("blogs/blogs", "messages/chat", "messages/tweets-en"):
        table = corpus_folder(name).with_suffix(".jsonl")
        peer = {"CountVectorizer": [*SCRIPT, "rows", table]}
        yield from beside(
            scratch,
            f"{table.stem} to a table in memory",
            ["features", table],
            peer,
            runs=1 + ("blogs" not in name),
        )


def delta(scratch):
    known, questioned = corpus_folder("british-fiction"), corpus_folder("ordinal-books")
    peer = [peer_program("faststylometry"), PEER_SCRIPTS, "faststylometry_delta", known, questioned]
    yield from beside(
        scratch,
        "ordinal-books by Delta among british-fiction",
        ["attribute", questioned, "--candidates", known, "--method", "delta", "--measure", "burrows"],
        {"faststylometry": peer},
    )


def attributing(scratch, name, known, questioned):
    return beside(
        scratch,
        f"attributing {name}",
        ["attribute", questioned, "--candidates", known],
        {"tf-idf and LinearSVC": [*SCRIPT, "svm", known, questioned]},
    )


def line_ups(scratch):
    for language in ("english", "german"):
        folder = recipe_folder(language, "line-up")
        name = f"the {language.title()} line-up"
        yield from attributing(scratch, name, folder / "candidates", folder / "questioned")


def reuters(scratch):
    folder = corpus_folder("reuters-c50")
    return attributing(scratch, "reuters-c50", folder / "train", folder / "test")


def nearest(scratch):
    write_passages(scratch / "short.jsonl", 100_000, 120, by_name)
    return beside(
        scratch,
        "the 5 nearest among 100,000 texts of 120 words, 200 features",
        ["distances", "short.jsonl", "--nearest", 5, "--top", 200, "-o", "edges.csv"],
        {"NearestNeighbors": [*SCRIPT, "nearest", "short.jsonl", "edges.csv"]},
        runs=1,
    )


def embed(scratch):
    """The peer is timed on a sample, and without its start. Our time is the whole process's on all texts."""
    posts = scratch / "posts.jsonl"
    with (corpus_folder("blogs") / "blogs.jsonl").open("rb") as lines:
        posts.write_bytes(b"".join(islice(lines, POSTS)))
    ours = process([*STYLOME, "embed", posts, "-o", "vectors.npy"], runs=2, cwd=scratch)
    python = peer_program("fastembed")  # which brings ONNX Runtime, tokenizers and the hub's client
    theirs = float(subprocess.check_output([python, PEER_SCRIPTS, "minilm", posts, str(ONE_POST_IN)]))
    peer = f"all-MiniLM-L6-v2 in ONNX Runtime: {theirs:.0f} s, scaled from one post in {ONE_POST_IN}"
    yield f"embedding {POSTS:,} blog posts", shown(ours), peer, f"{theirs / ours[0]:.0f}"


def verify(scratch):
    letters, model = recipe_folder("english", "letters"), scratch / "model.stylome"
    suspect = min(folder for folder in letters.iterdir() if (folder / "known").is_dir())
    process([*STYLOME, "train", letters / "reference", "-o", model])
    case = [*STYLOME, "verify", files_in(suspect / "questioned")[0], "--known", suspect / "known"]
    for name, options in {
        "with a reference": ["--reference", letters / "reference"],
        "with none": [],
        "from a saved model": ["--model", model],
    }.items():
        yield f"one `verify` case, {name}", shown(process([*case, *options], runs=3)), "", ""


def start(_):
    commands = [*STYLOME, "--help"], [sys.executable, "-c", "import numpy"]
    ours, theirs = (process(command, runs=5)[0] for command in commands)
    yield "`stylome --help`", f"{ours:.2f} s", f"importing NumPy: {theirs:.2f} s", f"{theirs / ours:.1f}"


def counting(_):
    for name in NOVELS:
        texts = [path.read_text("utf-8-sig") for path in files_in(corpus_folder(name))]
        for kind, features in KINDS.items():
            ours = best_seconds(partial(stylome.features, stylome.Corpus(texts), features=features))
            theirs = best_seconds(partial(vectoriser(kind).fit_transform, texts), 1)
            job = f"counting {name} in memory, {features}"
            yield job, f"{ours:.2f} s", f"CountVectorizer: {theirs:.1f} s", f"{theirs / ours:.0f}"


JOBS = (trees, tables, rows, delta, line_ups, reuters, nearest, embed, verify, start, counting)


def main():
    print("| job | stylome | peer | times as fast |\n|---|---|---|---|")
    for job in JOBS:
        if job.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with TemporaryDirectory() as scratch:
                for row in job(Path(scratch)):
                    print(f"| {' | '.join(row)} |", flush=True)


if __name__ == "__main__":
    main()

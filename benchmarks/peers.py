"""stylome beside its peers, on the jobs that they do: in memory, and as whole processes."""

import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from peer_scripts import files_in, vectoriser
from places import corpus_folder, recipe_folder
from timing import PEER_SCRIPTS, STYLOME, best_seconds, peer_program, process, shown

import stylome

NOVELS = ("english-novels", "russian-novels")
KINDS = {"words": "words", "chars": "chars:4"}
SCRIPT = [sys.executable, PEER_SCRIPTS]


def counting():
    print("| counting in memory | stylome, s | CountVectorizer, s | times as fast |\n|---|---|---|---|")
    for name in NOVELS:
        texts = [path.read_text("utf-8-sig") for path in files_in(corpus_folder(name))]
        for kind, features in KINDS.items():
            ours = best_seconds(partial(stylome.features, stylome.Corpus(texts), features=features))
            theirs = best_seconds(partial(vectoriser(kind).fit_transform, texts), 1)
            print(f"| {name}, {features} | {ours:.2f} | {theirs:.1f} | {theirs / ours:.0f} |", flush=True)


def jobs(scratch):
    """Each job's name, our arguments, and the peers' commands."""
    bitig, picture = peer_program("bitig", "bitig"), scratch / "tree.png"
    for name in NOVELS:
        folder = corpus_folder(name)
        for kind, features in KINDS.items():
            ours = [
                "cluster",
                folder,
                "--features",
                features,
                "--top",
                500,
                "--measure",
                "burrows",
                "-o",
                picture,
            ]
            yield (
                f"{name} to a PNG tree, {features}",
                ours,
                {"scikit-learn": [*SCRIPT, "tree", folder, kind, picture]},
            )
    folder = corpus_folder("german-novels")
    yield (
        "german-novels to a table",
        ["features", folder, "-o", scratch / "table.csv"],
        {
            "scikit-learn": [*SCRIPT, "table", folder, "words", scratch / "table.csv"],
            "bitig": [bitig, "features", folder, "--n", 500, "-o", scratch / "table.parquet"],
        },
    )
    yield (
        "german-novels to clusters",
        ["cluster", folder, "--top", 500, "--clusters", 25],
        {"bitig": [bitig, "cluster", folder, "--n-clusters", 25, "-o", scratch / "clusters.parquet"]},
    )
    folder = corpus_folder("reuters-c50")
    yield (
        "reuters-c50, 5,000 small files, to a table",
        ["features", folder / "train", folder / "test", "-o", scratch / "table.csv"],
        {"scikit-learn": [*SCRIPT, "table", folder, "words", scratch / "table.csv"]},
    )
    known, questioned = corpus_folder("british-fiction"), corpus_folder("ordinal-books")
    yield (
        "ordinal-books by Delta among british-fiction",
        ["attribute", questioned, "--candidates", known, "--method", "delta", "--measure", "burrows"],
        {
            "faststylometry": [
                peer_program("faststylometry"),
                PEER_SCRIPTS,
                "faststylometry_delta",
                known,
                questioned,
            ]
        },
    )
    line_up, reuters = recipe_folder("german", "line-up"), corpus_folder("reuters-c50")
    for name, known, questioned in (
        ("reuters-c50", reuters / "train", reuters / "test"),
        ("the German line-up", line_up / "candidates", line_up / "questioned"),
    ):
        yield (
            f"attributing {name}",
            ["attribute", questioned, "--candidates", known],
            {"tf-idf and LinearSVC": [*SCRIPT, "svm", known, questioned]},
        )


def whole_processes():
    print("\n| whole process | stylome | peer | | times as fast |\n|---|---|---|---|---|")
    with TemporaryDirectory() as scratch:
        for name, arguments, peers in jobs(Path(scratch)):
            ours = process([*STYLOME, *arguments], runs=2)
            for peer, command in peers.items():
                theirs = process(command, runs=2, cwd=scratch)
                print(
                    f"| {name} | {shown(ours)} | {peer} | {shown(theirs)} | {theirs[0] / ours[0]:.1f} |",
                    flush=True,
                )
    helping, importing = (
        process(command, runs=5)[0]
        for command in ([*STYLOME, "--help"], [sys.executable, "-c", "import numpy"])
    )
    print(f"\n`stylome --help` takes {helping / importing:.1f} times as long as importing NumPy.")


def main():
    whole_processes()
    counting()


if __name__ == "__main__":
    main()

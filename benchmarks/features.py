"""Every analysis through the API, the command line and the app, at three sizes ten times apart.

The texts are Russian novels, which no speed was tuned on. The first run after installing is timed too.
"""

import os
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from places import corpus_folder
from timing import STYLOME, best_seconds, process, shown
from web import served

import stylome

WORDS_A_TEXT = (600, 6_000, 60_000)
AUTHORS, WORKS = 10, 3
# Each analysis's arguments and options. A value that names a part of the corpus stands for its folder.
ANALYSES = {
    "inspect": (["corpus"], {}),
    "features": (["corpus"], {}),
    "distances": (["corpus"], {}),
    "cluster": (["corpus"], {}),
    "map": (["corpus"], {}),
    "contrast": (["known", "reference"], {}),
    "verify": (["questioned"], {"known": "known", "reference": "reference"}),
    "attribute": (["questioned"], {"candidates": "corpus"}),
    "rolling": (["questioned"], {"candidates": "corpus"}),
    "train": (["corpus"], {}),
    "evaluate": (["corpus"], {"task": "attribution", "method": "auto"}),
}
IN_THE_APP = {
    "cluster": {"corpus": "corpus"},
    "contrast": {"first": "known", "second": "reference"},
    "verify": {"questioned": "questioned", "known": "known", "reference": "reference"},
    "attribute": {"questioned": "questioned", "candidates": "corpus"},
    "rolling": {"questioned": "questioned", "candidates": "corpus"},
}


def write_parts(folder, words):
    """Ten authors' texts in three stretches, and one more by the first of them."""
    by_author = {}
    for path in sorted(corpus_folder("russian-novels").iterdir()):
        by_author.setdefault(path.name.partition("_")[0], []).append(path)
    longest = sorted(by_author, key=lambda author: -sum(path.stat().st_size for path in by_author[author]))
    for author in longest[:AUTHORS]:
        text = " ".join(path.read_text("utf-8-sig") for path in by_author[author][:6]).split()
        first = author == longest[0]
        step = len(text) // (WORKS + first)
        for work in range(WORKS + first):
            parts = ["questioned"] if work == WORKS else ["corpus", "known" if first else "reference"]
            for part in parts:
                (folder / part).mkdir(parents=True, exist_ok=True)
                name = "letter" if work == WORKS else f"{author}_{'ABC'[work]}"
                (folder / part / f"{name}.txt").write_text(
                    " ".join(text[work * step :][: min(words, step)]), "utf-8"
                )


def command_of(name, folder):
    arguments, options = ANALYSES[name]
    words = [word for option, value in options.items() for word in (f"--{option}", value)]
    return [
        *STYLOME,
        name,
        *arguments,
        *words,
        *(["-o", folder / "model.stylome"] if name == "train" else []),
    ]


def call_of(name, folder):
    arguments, options = ANALYSES[name]
    resolved = {
        option: folder / value if (folder / value).is_dir() else value for option, value in options.items()
    }
    return partial(getattr(stylome, name), *(folder / part for part in arguments), **resolved)


def through_the_app(app, name, folder):
    if name not in IN_THE_APP:
        return "–"
    form = app.add(**{part: folder / source for part, source in IN_THE_APP[name].items()})
    return f"{best_seconds(partial(app.run, name, form), 2):.1f} s"


def first_runs(folder):
    for name in ("cluster", "verify"):
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(folder / f"cache-{name}")}
        first, second = (process(command_of(name, folder), cwd=folder, env=environment)[0] for _ in range(2))
        print(f"The first `{name}` after installing takes {first:.1f} s, and the second {second:.1f} s.")


def main():
    with TemporaryDirectory() as scratch, served() as app:
        folders = [Path(scratch, str(words)) for words in WORDS_A_TEXT]
        for folder, words in zip(folders, WORDS_A_TEXT, strict=True):
            write_parts(folder, words)
        names = sys.argv[1:] or list(ANALYSES)
        first_runs(folders[0])
        print(
            "\n| API; command; app | "
            + " | ".join(f"30 × {words:,} words" for words in WORDS_A_TEXT)
            + " |\n|---|---|---|---|"
        )
        for name in names:
            cells = [
                f"{best_seconds(call_of(name, folder), 2):.2f} s; "
                f"{shown(process(command_of(name, folder), runs=2, cwd=folder))}; "
                f"{through_the_app(app, name, folder)}"
                for folder in folders
            ]
            print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

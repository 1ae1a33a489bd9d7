"""The command line on many texts, at three sizes ten times apart: messages of a chat, and plays.

python benchmarks/many.py [chats plays]
"""

import json
import re
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from places import corpus_folder
from timing import STYLOME, process, shown

SENDERS = 30
ON_CHATS = (
    "verify note.txt --known chat.txt --suspect Member3",
    "attribute note.txt --candidates chat.txt",
    "inspect chat.txt",
    "cluster chat.txt --join author",
    "contrast chat.txt --by author=Member3,Member4",
)
ON_PLAYS = (
    "features plays --split scene",
    "features plays --spelling early-english",
    "features plays --features masked:2+punctuation",
)


def sentences():
    """Yield the short sentences of the blogs, each with one of a few senders."""
    with (corpus_folder("blogs") / "blogs.jsonl").open("rb") as lines:
        for number, post in enumerate(map(json.loads, lines)):
            own = (text.strip() for text in re.split(r"(?<=[.!?])\s+|\n", post["text"]))
            yield from ((f"Member{number % SENDERS}", text) for text in own if 2 < len(text) < 120)


def write_chat(folder, count):
    messages = sentences()
    with (folder / "chat.txt").open("w", encoding="utf-8") as chat:
        for i, (sender, text) in enumerate(islice(messages, count)):
            chat.write(f"{i // 1440 % 28 + 1:02}/03/2024, {i // 60 % 24:02}:{i % 60:02} - {sender}: {text}\n")
    (folder / "note.txt").write_text(" ".join(text for _, text in islice(messages, 50)), "utf-8")


def write_plays(folder, count):
    (folder / "plays").mkdir()
    for play in sorted(corpus_folder("plays/old").glob("*/*.xml"))[:count]:
        (folder / "plays" / play.name).write_bytes(play.read_bytes())


JOBS = {
    "chats": (write_chat, "messages", (10_000, 100_000, 1_000_000), ON_CHATS),
    "plays": (write_plays, "plays", (1, 10, 100), ON_PLAYS),
}


def main():
    for name in sys.argv[1:] or JOBS:
        write, unit, sizes, commands = JOBS[name]
        print(f"\n| {unit} | {' | '.join(f'{size:,}' for size in sizes)} |\n|---|---|---|---|")
        with TemporaryDirectory() as scratch:
            folders = [Path(scratch, str(size)) for size in sizes]
            for folder, size in zip(folders, sizes, strict=True):
                folder.mkdir()
                write(folder, size)
            for command in commands:
                cells = [shown(process([*STYLOME, *command.split()], cwd=folder)) for folder in folders]
                print(f"| `{command}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

"""What consensus and bootstrap trees cost beside one tree. Each is a whole process."""

from places import corpus_folder
from timing import STYLOME, process

TREES = {
    "one tree": ["--top", "1000"],
    "consensus over ten feature counts": ["--top", "100:1000:100"],
    "200 bootstrap trees": ["--top", "1000", "--bootstrap", "200"],
}

if __name__ == "__main__":
    command = [*STYLOME, "cluster", corpus_folder("english-novels")]
    seconds = {name: process([*command, *options], runs=3)[0] for name, options in TREES.items()}
    print("| english-novels | seconds | times one tree |\n|---|---|---|")
    for name, taken in seconds.items():
        print(f"| {name} | {taken:.1f} | {taken / seconds['one tree']:.2f} |")

"""`stylome demo`: real commands on a real corpus."""

import shlex
from pathlib import Path
from typing import Annotated

from typer import Argument

from stylome.cli.app import app


@app.command()
def demo(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where to write the sample corpus.")] = Path(
        "stylome-demo"
    ),
) -> None:
    """Show me: write a sample corpus, and run real commands on it."""
    from stylome.api.sample import write_sample

    sample = write_sample(folder)
    print(
        f"Wrote US presidents' annual messages to {folder}. They come from the American Presidency Project."
    )
    print("The first run on a machine compiles some code, and takes longer.")
    case = ["verify", sample.questioned, "--reference", sample.reference, "--known"]
    tree, report = folder / "tree.png", folder / "report.html"
    right, wrong = sample.right, sample.wrong
    steps = {
        "Which of the early presidents' messages belong together?": ["cluster", sample.messages, "-o", tree],
        f"Did {right.name} write the message that was held out? (He did.)": [*case, right, "-o", report],
        f"Did {wrong.name} write it? (He did not.)": [*case, wrong],
    }
    for question, words in steps.items():
        arguments = list(map(str, words))
        print(f"\n{'=' * len(question)}\n{question}\n\n$ stylome {shlex.join(arguments)}\n", flush=True)
        app(arguments, standalone_mode=False)
    print(f"\nOpen {report} in a browser. For your own texts, try: stylome serve")

"""The two commands that a newcomer starts with: the demo and the app."""

import shlex
import signal
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from stylome.cli.program import app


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


@app.command()
def serve(
    folder: Annotated[
        Path | None,
        Argument(
            metavar="[FOLDER]", show_default=False, help="Keep the cases here (default: with your app data)."
        ),
    ] = None,
    temporary: Annotated[bool, Option("--temporary", help="Keep no case once it stops.")] = False,
    port: Annotated[
        int,
        Option(
            metavar="N", min=0, max=65535, show_default=False, help="Listen here (default: any free port)."
        ),
    ] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """All this in my browser."""
    from stylome.errors import InputError
    from stylome.web.cases.library import default_folder
    from stylome.web.launch import browser_opened
    from stylome.web.server import local_server

    if temporary and folder:
        raise InputError("--temporary keeps no cases, so it takes no folder.", "Give one or the other.")
    # Closing the terminal must clear up, as Ctrl+C does.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    folder = None if temporary else folder or default_folder()
    with local_server(folder, port) as (server, url), nullcontext() if no_browser else browser_opened(url):
        print(f"stylome is running at {url}")
        print("Whoever has this address can open your cases on this computer, so keep it to yourself.")
        end = f". Your cases stay in {folder}" if folder else ", and deletes its copies of your texts"
        print(f"Keep this window open. Ctrl+C stops it{end}.", flush=True)
        server.serve_forever()

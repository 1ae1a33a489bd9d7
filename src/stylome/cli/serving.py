"""The command that opens the app."""

import signal
import threading
import webbrowser
from typing import Annotated

from typer import Option

from stylome.cli.app import app


@app.command()
def serve(
    port: Annotated[
        int,
        Option(
            metavar="N", min=0, max=65535, show_default=False, help="Listen here (default: any free port)."
        ),
    ] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """All this in my browser."""
    from stylome.web.server import local_server

    # Closing the terminal must delete the uploads, as Ctrl+C does.
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.default_int_handler)
    with local_server(port) as server:
        url = f"http://{server.host}:{server.port}/"
        print(f"stylome is running at {url}", flush=True)
        print("Keep this window open. Ctrl+C stops it, and deletes its copies of your texts.", flush=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.serve_forever()

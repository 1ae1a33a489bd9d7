"""Running the app on this machine alone, and clearing up after it."""

import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from werkzeug.serving import BaseWSGIServer, make_server

from stylome.errors import InputError
from stylome.web.app import create_app
from stylome.web.desk import Desk
from stylome.web.guard import HOST


@contextmanager
def local_server(port: int = 0) -> Iterator[BaseWSGIServer]:
    """A server that is listening, on any free port for 0. Its uploads are deleted on leaving."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its log of requests would name the user's files
    try:
        listener = socket.create_server((HOST, port))
    except OSError:
        raise InputError(
            f"Port {port} is in use or not allowed. Leave --port out to take a free one."
        ) from None
    desks: dict[str, Desk] = {}
    with listener, TemporaryDirectory(prefix="stylome-", ignore_cleanup_errors=True) as folder:
        port = listener.getsockname()[1]
        app = create_app(Path(folder), desks, port)
        server = make_server(HOST, port, app, threaded=True, fd=listener.fileno())
        try:
            yield server
        finally:
            server.server_close()
            for desk in list(desks.values()):
                desk.cancel_jobs()

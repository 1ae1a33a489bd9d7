"""Build the Flask application, serve it on this machine alone, and clear up after it."""

import logging
import secrets
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Flask, g, render_template, session
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from stylome.advice import Option, Phrase, counted
from stylome.corpus.limits import FILE_BYTES, MB
from stylome.errors import InputError
from stylome.web import guard, question_pages, text_pages
from stylome.web.interface import NO_FORM
from stylome.web.questions import QUESTIONS
from stylome.web.workspace import Workspace

_REFUSED = 400


def create_app(folder: Path, workspaces: dict[str, Workspace], port: int) -> Flask:
    """Build the app. Uploads go to `folder`. Each browser gets a workspace that no other can see."""
    app = Flask(__name__)
    app.config.update(
        SECRET_KEY=secrets.token_bytes(32),
        # Cookies know no ports, so two running apps would overwrite each other's.
        SESSION_COOKIE_NAME=f"stylome-{port}",
        SESSION_COOKIE_SAMESITE="Strict",
        MAX_CONTENT_LENGTH=FILE_BYTES,
        MAX_FORM_MEMORY_SIZE=2 * MB,
    )
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(counted=counted, QUESTIONS=QUESTIONS)
    app.jinja_env.filters["said"] = NO_FORM.say
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.confine)

    @app.before_request
    def find_workspace() -> None:
        session.permanent = True  # closing the browser loses no work either
        g.workspace = workspaces.setdefault(
            session.setdefault("workspace", secrets.token_hex(16)), Workspace(folder)
        )

    @app.errorhandler(InputError)
    def refused(error: InputError) -> tuple[str, int]:
        return render_template("error.html", message=NO_FORM.say(error.advice)), _REFUSED

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[str, int]:
        return render_template("error.html", message=error.description), error.code or _REFUSED

    app.register_blueprint(text_pages.pages)
    app.register_blueprint(question_pages.pages)
    return app


@contextmanager
def local_server(port: int = 0) -> Iterator[BaseWSGIServer]:
    """Yield a server that listens on `port`, or on any free one for 0. Delete its uploads on leaving."""
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its log of requests would name the user's files
    try:
        listener = socket.create_server((guard.HOST, port))
    except OSError:
        raise InputError(
            f"Port {port} is in use or not allowed.",
            Phrase("Leave {} out to take a free one.", Option("port")),
        ) from None
    workspaces: dict[str, Workspace] = {}
    with listener, TemporaryDirectory(prefix="stylome-", ignore_cleanup_errors=True) as folder:
        port = listener.getsockname()[1]
        app = create_app(Path(folder), workspaces, port)
        server = make_server(guard.HOST, port, app, threaded=True, fd=listener.fileno())
        try:
            yield server
        finally:
            server.server_close()
            for workspace in list(workspaces.values()):
                workspace.cancel_jobs()

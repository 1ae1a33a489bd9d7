"""Build the Flask application, serve it on this machine alone, and clear up after it."""

import logging
import secrets
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from flask import Flask, Response, g, render_template, request
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from stylome.advice import Option, Phrase, counted, some
from stylome.corpus.limits import MB
from stylome.errors import InputError
from stylome.report.wording import printable
from stylome.web import guard
from stylome.web.cases.library import opened_library
from stylome.web.cases.record import LONGEST_NAME
from stylome.web.interface import NO_FORM
from stylome.web.pages import answers, cases, files, questions, texts
from stylome.web.questions import QUESTIONS
from stylome.web.workspace import Workspaces

_REFUSED = 400
_FORM_BYTES = 50 * MB


class Served(NamedTuple):
    server: BaseWSGIServer
    url: str
    """The address with its secret."""


def create_app(workspaces: Workspaces) -> Flask:
    """Build the app. It trusts whoever reaches it, so serve it through `guard.behind_secret`."""
    app = Flask(__name__)
    app.config.update(MAX_CONTENT_LENGTH=_FORM_BYTES, MAX_FORM_MEMORY_SIZE=_FORM_BYTES)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True, "finalize": _shown}
    app.jinja_env.globals.update(
        counted=counted, some=some, QUESTIONS=QUESTIONS, LONGEST_NAME=LONGEST_NAME, library=workspaces.library
    )
    app.jinja_env.filters.update(said=NO_FORM.say, dated=_dated)
    app.before_request(guard.refuse_strangers)
    app.before_request(lambda: setattr(g, "workspaces", workspaces))
    app.after_request(guard.confine)
    app.register_error_handler(InputError, lambda error: _refusal(NO_FORM.say(error.advice), _REFUSED))
    app.register_error_handler(HTTPException, lambda error: _refusal(error.description, error.code))
    app.register_blueprint(cases.pages)
    for module in (texts, files, questions, answers):
        app.register_blueprint(module.pages, url_prefix="/cases/<case>")
    return app


def _refusal(message: str, status: int) -> ResponseReturnValue:
    """Return a page, or the bare message to a script that shows it beside its field."""
    if request.accept_mimetypes.best == "text/plain":
        return Response(printable(message), status, mimetype="text/plain")
    return render_template("error.html", message=message), status


def _shown(value: object) -> object:
    """Replace control characters, and half characters, which a page could not even be sent with."""
    is_plain = isinstance(value, str) and not isinstance(value, Markup)
    return printable(str(value).replace("\r\n", "\n")) if is_plain else value


def _dated(time: datetime) -> str:
    return f"{time.day} {time:%B %Y, %H:%M}"


@contextmanager
def local_server(folder: Path | None, port: int = 0) -> Iterator[Served]:
    """Yield a server for the cases in a folder. With None, they are deleted on leaving.

    It listens on `port`, or on any free one for 0.
    """
    logging.getLogger("werkzeug").setLevel(logging.ERROR)  # its log of requests would name the user's files
    with (
        opened_library(folder) as library,
        _listener(port) as listener,
        closing(Workspaces(library)) as cases,
    ):
        port, secret = listener.getsockname()[1], secrets.token_hex(16)
        app = guard.behind_secret(create_app(cases), secret)
        server = make_server(guard.HOST, port, app, threaded=True, fd=listener.fileno())
        try:
            yield Served(server, f"http://{guard.HOST}:{port}/{secret}/")
        finally:
            server.app = guard.WRONG_ADDRESS  # a browser may hold an idle connection that is open already
            server.server_close()


def _listener(port: int) -> socket.socket:
    try:
        return socket.create_server((guard.HOST, port))
    except OSError:
        raise InputError(
            f"Port {port} is in use or not allowed.",
            Phrase("Leave {} out to take a free one.", Option("port")),
        ) from None

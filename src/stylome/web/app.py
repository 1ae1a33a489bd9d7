"""The Flask application."""

import secrets
from pathlib import Path

from flask import Flask, g, render_template, session
from werkzeug.exceptions import HTTPException

from stylome.advice import counted
from stylome.corpus.limits import FILE_BYTES, MB
from stylome.errors import InputError
from stylome.web import guard, question_pages, text_pages
from stylome.web.desk import Desk
from stylome.web.questions import QUESTIONS

_REFUSED = 400


def create_app(folder: Path, desks: dict[str, Desk], port: int) -> Flask:
    """Uploads go to `folder`. Each browser gets a desk, so that other users of the machine see none of it."""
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
    app.before_request(guard.refuse_strangers)
    app.after_request(guard.confine)

    @app.before_request
    def find_desk() -> None:
        session.permanent = True  # closing the browser loses no work either
        g.desk = desks.setdefault(session.setdefault("desk", secrets.token_hex(16)), Desk(folder))

    @app.errorhandler(InputError)
    def refused(error: InputError) -> tuple[str, int]:
        return render_template("error.html", message=str(error)), _REFUSED

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[str, int]:
        return render_template("error.html", message=error.description), error.code or _REFUSED

    app.register_blueprint(text_pages.pages)
    app.register_blueprint(question_pages.pages)
    return app

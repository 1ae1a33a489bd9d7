"""The pages of the second and third steps: asking a question, and reading its answer."""

import io
import secrets
from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from stylome.errors import InputError
from stylome.report.html import embedded
from stylome.web.answers import Inquiry, ask
from stylome.web.interface import AppInterface
from stylome.web.questions import QUESTIONS, groups_of, likely_questioned
from stylome.web.text_pages import PATIENCE, progress

pages = Blueprint("questions", __name__)

_QUESTION = f"/questions/<any({', '.join(QUESTIONS)}):name>"


@pages.get("/questions")
def choose() -> ResponseReturnValue:
    return render_template("questions.html") if g.workspace.rows() else redirect(url_for("texts.show"))


@pages.get(_QUESTION)
def form(name: str, error: str = "") -> ResponseReturnValue:
    if not (rows := g.workspace.rows()):
        return redirect(url_for("texts.show"))
    draft = g.workspace.drafts.get(name)
    page = render_template(
        "form.html",
        name=name,
        rows=sorted(rows, key=lambda row: row.document.author is not None),
        groups=groups_of(rows),
        likely=[row.key for row in likely_questioned(rows)],
        draft=draft,
        adjusted=draft and any(draft.get(setting.name) for setting in QUESTIONS[name].settings),
        error=error,
    )
    return page, 400 if error else 200


@pages.post(f"{_QUESTION}/draft")
def keep_draft(name: str) -> ResponseReturnValue:
    g.workspace.drafts[name] = request.form
    return "", 204


@pages.post(_QUESTION)
def start(name: str) -> ResponseReturnValue:
    keep_draft(name)
    if (loaded := g.workspace.loaded_corpus()) is None:
        return redirect(url_for("texts.show"), 303)
    try:
        inquiry = ask(name, request.form, loaded, g.workspace.rows(), g.workspace.unreadable())
    except InputError as error:
        return form(name, AppInterface.of(name).say(error.advice))
    key = secrets.token_hex(4)
    g.workspace.inquiries[key] = inquiry
    return redirect(url_for(".answer", key=key), 303)


def _inquiry(key: str) -> Inquiry:
    inquiry: Inquiry = g.workspace.inquiries.get(key) or abort(404, "This answer is no longer here.")
    return inquiry


@pages.get("/answers")
def answers() -> str:
    return render_template("answers.html")


@pages.get("/answers/<key>")
def answer(key: str) -> str:
    inquiry = _inquiry(key)
    inquiry.job.wait(PATIENCE)
    state = inquiry.job.state
    report = embedded(inquiry.job.value.report) if state == "done" and inquiry.job.value else None
    return render_template("answer.html", key=key, inquiry=inquiry, state=state, report=report)


@pages.get("/answers/<key>/progress")
def answer_progress(key: str) -> dict[str, Any]:
    return progress(_inquiry(key).job)


@pages.post("/answers/<key>/cancel")
def cancel(key: str) -> ResponseReturnValue:
    _inquiry(key).job.cancel()
    return redirect(url_for(".answer", key=key), 303)


@pages.get("/answers/<key>/download.<kind>")
def download(key: str, kind: str) -> ResponseReturnValue:
    inquiry, extension = _inquiry(key), f".{kind}"
    done = inquiry.job.value
    if done is None or extension not in [*done.formats, ".zip"]:
        abort(404, "This answer has no such file.")
    content = inquiry.texts_as_used() if extension == ".zip" else done.to_bytes(extension)
    return send_file(
        io.BytesIO(content), as_attachment=True, download_name=f"stylome-{inquiry.question}{extension}"
    )

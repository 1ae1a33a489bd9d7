"""The second and third steps: asking a question, and reading its answer."""

import io
import secrets
from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from stylome.errors import InputError
from stylome.report.html import embedded
from stylome.web.answers import Asked, ask
from stylome.web.questions import QUESTIONS, groups_of, likely_questioned
from stylome.web.text_pages import PATIENCE, progress

pages = Blueprint("questions", __name__)

_QUESTION = f"/questions/<any({', '.join(QUESTIONS)}):name>"


@pages.get("/questions")
def choose() -> ResponseReturnValue:
    return render_template("questions.html") if g.desk.rows() else redirect(url_for("texts.show"))


@pages.get(_QUESTION)
def form(name: str, error: str = "") -> ResponseReturnValue:
    if not (rows := g.desk.rows()):
        return redirect(url_for("texts.show"))
    draft = g.desk.drafts.get(name)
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
    g.desk.drafts[name] = request.form
    return "", 204


@pages.post(_QUESTION)
def start(name: str) -> ResponseReturnValue:
    keep_draft(name)
    if (shelf := g.desk.shelf()) is None:
        return redirect(url_for("texts.show"), 303)
    try:
        asked = ask(name, request.form, shelf, g.desk.rows(), g.desk.problems())
    except InputError as error:
        return form(name, str(error))
    key = secrets.token_hex(4)
    g.desk.asked[key] = asked
    return redirect(url_for(".answer", key=key), 303)


def _asked(key: str) -> Asked:
    asked: Asked = g.desk.asked.get(key) or abort(404, "This answer is no longer here.")
    return asked


@pages.get("/answers")
def answers() -> str:
    return render_template("answers.html")


@pages.get("/answers/<key>")
def answer(key: str) -> str:
    asked = _asked(key)
    asked.job.wait(PATIENCE)
    state = asked.job.state
    report = embedded(asked.job.value.report) if state == "done" and asked.job.value else None
    return render_template("answer.html", key=key, asked=asked, state=state, report=report)


@pages.get("/answers/<key>/progress")
def answer_progress(key: str) -> dict[str, Any]:
    return progress(_asked(key).job)


@pages.post("/answers/<key>/cancel")
def cancel(key: str) -> ResponseReturnValue:
    _asked(key).job.cancel()
    return redirect(url_for(".answer", key=key), 303)


@pages.get("/answers/<key>/download.<kind>")
def download(key: str, kind: str) -> ResponseReturnValue:
    asked, extension = _asked(key), f".{kind}"
    done = asked.job.value
    if done is None or extension not in [*done.formats, ".zip"]:
        abort(404, "This answer has no such file.")
    if extension == ".zip":
        content = asked.texts_as_used()
    else:
        content = done.report.encode() if extension == ".html" else done.result.to_bytes(extension)
    return send_file(
        io.BytesIO(content), as_attachment=True, download_name=f"stylome-{asked.question}{extension}"
    )

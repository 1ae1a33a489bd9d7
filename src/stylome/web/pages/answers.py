"""The list of a case's answers, and each answer with its report and downloads."""

from pathlib import Path
from typing import Any

from flask import abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from stylome.report.html import embedded
from stylome.web.cases.cleaning import harmless_report
from stylome.web.cases.record import Answer
from stylome.web.pages.questions import form_page, has_texts
from stylome.web.pages.shared import (
    NOTHING_TO_SHOW,
    PATIENCE,
    case_pages,
    download_name,
    go_to,
    progress,
    workspace,
)
from stylome.web.questions import QUESTIONS

pages = case_pages("answers")


@pages.app_template_global()
def title_of(answer: Answer) -> str:
    """Return the question in words. A later release may have asked one that this release lacks."""
    return QUESTIONS[answer.question].title if answer.question in QUESTIONS else "Another question"


def _answer(key: str) -> Answer:
    return workspace().answers.saved.get(key) or abort(404, "This answer is no longer here.")


def _file(key: str, extension: str) -> Path:
    paths = (workspace().answers.path(key, own) for own in _answer(key).downloads if own == extension)
    return next(filter(Path.is_file, paths), None) or abort(404, "This answer has no such file.")


@pages.get("/answers")
def index() -> str:
    return render_template("answers.html", answers=workspace().answers)


@pages.get("/answers/<key>")
def show(key: str) -> str:
    answers = workspace().answers
    if job := answers.jobs.get(key):
        job.wait(PATIENCE)
    state, answer = answers.state(key), _answer(key)
    if state == "failed" and answer.question in QUESTIONS and has_texts():
        return form_page(answer.question, answer.choices, answers.error(key))
    # A case's folder can be copied from anyone, so no stored report is trusted.
    stored = _file(key, ".html").read_text("utf-8", "replace") if state == "done" else None
    report = stored and embedded(harmless_report(stored))
    return render_template("answer.html", key=key, answer=answer, state=state, job=job, report=report)


@pages.get("/answers/<key>/progress")
def answer_progress(key: str) -> dict[str, Any]:
    answers = workspace().answers
    return progress(answers.state(key), answers.jobs.get(key))


@pages.post("/answers/<key>/cancel")
def cancel(key: str) -> ResponseReturnValue:
    workspace().answers.cancel(key)
    return go_to(".show", key=key)


@pages.post("/answers/<key>/again")
def again(key: str) -> ResponseReturnValue:
    answer = _answer(key)
    if answer.question not in QUESTIONS:
        return go_to("questions.choose")
    workspace().keep_draft(answer.question, answer.choices)
    return go_to("questions.form", name=answer.question)


@pages.post("/answers/<key>/name")
def rename(key: str) -> ResponseReturnValue:
    _answer(key)
    workspace().answers.rename(key, request.form["name"])
    return NOTHING_TO_SHOW


@pages.post("/answers/<key>/remove")
def remove(key: str) -> ResponseReturnValue:
    if key in workspace().answers.saved:
        workspace().answers.remove(key)
    return go_to(".index")


@pages.get("/answers/<key>/download.<kind>")
def download(key: str, kind: str) -> ResponseReturnValue:
    answer, path = _answer(key), _file(key, f".{kind}")
    name = download_name(workspace().case.name, answer.name or title_of(answer), extension=path.suffix)
    return send_file(path, as_attachment=True, download_name=name)

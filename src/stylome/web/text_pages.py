"""The pages of the first step: adding files, seeing what was read, and correcting authors."""

from math import ceil
from typing import Any

from flask import Blueprint, abort, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from stylome.corpus.labels.generic_words import fold
from stylome.report.presenters.inspection import flags_of
from stylome.web.jobs import Job
from stylome.web.loading import TextRow
from stylome.web.workspace import LONGEST_AUTHOR

pages = Blueprint("texts", __name__)

PATIENCE = 0.3
"""Seconds that a page waits for a job, so that quick work shows no progress bar."""
_ROWS_A_PAGE = 200
_NOTHING_TO_SHOW = "", 204


def progress(job: Job[Any] | None) -> dict[str, Any]:
    return {"state": job.state, "stage": job.stage, "share": job.share} if job else {"state": "done"}


@pages.get("/")
def show() -> str:
    if reading := g.workspace.reading():
        reading.wait(PATIENCE)
    unfinished = reading if reading and reading.state != "done" else None
    loaded, rows = g.workspace.loaded_corpus(), g.workspace.rows()
    # Which authors have one work alone was judged before the corrections.
    corrected = any(row.corrected for row in rows)
    flaws = [flaw for flaw in loaded.flaws if not (corrected and flaw.kind == "one work")] if loaded else []
    found = _found(rows)
    last = max(1, ceil(len(found) / _ROWS_A_PAGE))
    page = min(max(request.args.get("page", 1, int), 1), last)
    return render_template(
        "texts.html",
        reading=unfinished,
        loaded=loaded,
        rows=rows,
        shown=found[(page - 1) * _ROWS_A_PAGE :][:_ROWS_A_PAGE],
        page=page,
        last=last,
        unreadable=g.workspace.unreadable(),
        notes=[*loaded.corpus.warnings, *(flaw.message for flaw in flaws)] if loaded else [],
        flags=flags_of(flaws),
        longest_author=LONGEST_AUTHOR,
    )


def _found(rows: list[TextRow]) -> list[TextRow]:
    """Return the texts that match the search. Those without an author come first, as they need a look."""
    sought = fold(request.args.get("find", "").strip())
    found = [
        row for row in rows if sought in fold(f"{row.document.source.label} {row.document.author or ''}")
    ]
    return sorted(found, key=lambda row: row.document.author is not None or row.corrected)


@pages.get("/reading")
def reading_progress() -> dict[str, Any]:
    return progress(g.workspace.reading())


@pages.put("/files")
def upload() -> ResponseReturnValue:
    if request.content_length is None:
        abort(411)
    # The workspace refuses a large file before it reads any, and keeps the reason to show beside its name.
    request.max_content_length = request.content_length + 1
    g.workspace.add(request.args["name"], request.stream, request.content_length)
    return _NOTHING_TO_SHOW


@pages.post("/sample")
def sample() -> ResponseReturnValue:
    g.workspace.add_sample()
    return _back()


@pages.post("/authors")
def correct() -> ResponseReturnValue:
    g.workspace.set_author(request.form.getlist("key"), request.form["author"])
    return _back() if "ticked" in request.form else _NOTHING_TO_SHOW


@pages.post("/remove")
def remove() -> ResponseReturnValue:
    g.workspace.remove(request.form.getlist("key"))
    return _back()


@pages.post("/clear")
def clear() -> ResponseReturnValue:
    g.workspace.clear()
    return _back()


def _back() -> ResponseReturnValue:
    return redirect(url_for("texts.show", find=request.args.get("find"), page=request.args.get("page")), 303)

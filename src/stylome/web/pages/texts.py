"""The list of a case's texts: adding to it, finding in it, and correcting it."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import render_template, request
from flask.typing import ResponseReturnValue

from stylome.corpus.checks import Flaw
from stylome.corpus.labels.generic_words import fold
from stylome.errors import InputError
from stylome.report.presenters.inspection import flags_of
from stylome.web.pages.shared import (
    NOTHING_TO_SHOW,
    PATIENCE,
    Paging,
    case_pages,
    go_to,
    progress,
    sent_file,
    workspace,
)
from stylome.web.roles import authors_of
from stylome.web.rows import TextRow

pages = case_pages("texts")

_ROWS_A_PAGE = 500


@pages.get("/")
def show() -> str:
    texts = workspace().texts
    if reading := texts.reading():
        reading.wait(PATIENCE)
    loaded, rows = texts.loaded(), texts.rows()
    flaws = _flaws(rows)
    flags = _flags(rows, flaws)
    found = _found(rows, flags)
    paging = Paging.of(len(found), _ROWS_A_PAGE)
    return render_template(
        "texts.html",
        reading=None if loaded else reading,
        loaded=loaded,
        rows=rows,
        found=found,
        paging=paging,
        authors=authors_of(rows),
        unreadable=texts.unreadable(),
        notes=[*(loaded.corpus.warnings if loaded else ()), *(flaw.message for flaw in flaws)],
        flags=flags,
    )


def _flaws(rows: Sequence[TextRow]) -> list[Flaw]:
    """Return the flaws that still hold. They were found before the latest corrections and removals."""
    loaded, names = workspace().texts.loaded(), {d.name for row in rows for d in row.documents}
    flaws = [flaw for flaw in (loaded.flaws if loaded else ()) if names.issuperset(flaw.documents)]
    corrected = any(row.corrected for row in rows)
    return [flaw for flaw in flaws if not (corrected and flaw.kind == "one work")]


def _flags(rows: Sequence[TextRow], flaws: Sequence[Flaw]) -> dict[str, list[str]]:
    flags = flags_of(flaws)
    return {
        row.key: list(dict.fromkeys(f for d in row.documents for f in flags.get(d.name, ()))) for row in rows
    }


def _found(rows: Sequence[TextRow], flags: Mapping[str, list[str]]) -> list[TextRow]:
    """Return the texts that match the search. Those without an author come first, as they need a look."""
    sought = fold(request.args.get("find", ""))
    found = [row for row in rows if not sought or sought in fold(_on_screen(row, flags[row.key]))]
    return sorted(found, key=lambda row: row.author is not None or row.corrected)


def _on_screen(row: TextRow, flags: Sequence[str]) -> str:
    """Return all that the list shows of a row, and its file's whole name."""
    cuts = f"Left out: {'; '.join(row.cuts)}" if row.cuts else ""
    words = f"{row.words:,} {row.words}"
    shown = row.name, row.members, f"in {row.place}" * bool(row.place), *flags, row.profiles[0].first_words
    return " ".join([*shown, cuts, row.author or "not known", words, row.file])


@pages.get("/reading")
def reading_progress() -> dict[str, Any]:
    job = workspace().texts.reading()
    return progress(job.state if job else "done", job)


@pages.post("/name")
def rename() -> ResponseReturnValue:
    workspace().rename(request.form["name"])
    return NOTHING_TO_SHOW


@pages.put("/files")
def upload() -> ResponseReturnValue:
    workspace().texts.add(request.args["name"], *sent_file())
    return NOTHING_TO_SHOW


@pages.post("/pasted")
def paste() -> ResponseReturnValue:
    form = request.form
    workspace().texts.paste(form["name"], form["author"], form["text"].replace("\r\n", "\n"))
    return NOTHING_TO_SHOW


@pages.post("/author")
def correct() -> ResponseReturnValue:
    workspace().texts.set_author([request.form["key"]], request.form["author"], in_bulk=False)
    return NOTHING_TO_SHOW


@pages.post("/authors")
def correct_ticked() -> ResponseReturnValue:
    author = "" if "unknown" in request.form else request.form["author"]
    if not author.strip() and "unknown" not in request.form:
        raise InputError("No name is typed, so nothing was changed.", "Type one, or choose “Not known”.")
    workspace().texts.set_author(_ticked(), author, in_bulk=True)
    return _back()


@pages.post("/remove")
def remove() -> ResponseReturnValue:
    workspace().texts.remove(_ticked())
    return _back()


@pages.post("/undo")
def undo() -> ResponseReturnValue:
    workspace().texts.undo(request.form["step"])
    return _back()


def _ticked() -> set[str]:
    if "every_page" in request.form:
        rows = workspace().texts.rows()
        return {row.key for row in _found(rows, _flags(rows, _flaws(rows)))}
    if not (keys := set(request.form.getlist("key"))):
        raise InputError("No text is ticked, so nothing was changed.", "Tick some first.")
    return keys


def _back() -> ResponseReturnValue:
    """Return to the same part of the list, with the focus at the button that undoes the change."""
    return go_to(".show", find=request.args.get("find"), page=request.args.get("page"), _anchor="done")

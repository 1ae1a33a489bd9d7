"""The first page, which lists the cases, and what can be done to a case as a whole."""

from contextlib import ExitStack
from tempfile import TemporaryFile

from flask import Blueprint, abort, g, render_template, request, send_file, url_for
from flask.typing import ResponseReturnValue

from stylome.web.cases.folder import not_saved
from stylome.web.cases.transfer import SUFFIX, export_case, import_case
from stylome.web.pages.shared import download_name, go_to, sent_file
from stylome.web.workspace import has_sample

pages = Blueprint("cases", __name__)


@pages.get("/")
def show() -> str:
    cases, refused = g.workspaces.listed()
    return render_template("cases.html", cases=cases, refused=refused, sample=has_sample())


@pages.post("/cases")
def create() -> ResponseReturnValue:
    return go_to("texts.show", case=g.workspaces.library.create(request.form.get("name", "")))


@pages.post("/sample")
def sample() -> ResponseReturnValue:
    return go_to("texts.show", case=g.workspaces.create_sample())


@pages.put("/import")
def import_() -> ResponseReturnValue:
    return url_for("texts.show", case=import_case(g.workspaces.library, *sent_file())), 201


@pages.get("/cases/<key>/export")
def export(key: str) -> ResponseReturnValue:
    workspace = g.workspaces.get(key) or abort(404, "This case is no longer here.")
    with ExitStack() as unless_sent:
        try:
            file = unless_sent.enter_context(TemporaryFile(dir=g.workspaces.library.path))
            export_case(workspace.folder, file)
            file.seek(0)
        except OSError as error:
            raise not_saved(error) from None
        unless_sent.pop_all()  # the server closes it, which deletes it
    name = download_name(workspace.case.name, extension=SUFFIX)
    return send_file(file, "application/octet-stream", as_attachment=True, download_name=name)


@pages.post("/cases/<key>/delete")
def delete(key: str) -> ResponseReturnValue:
    g.workspaces.delete(key)
    return go_to(".show")

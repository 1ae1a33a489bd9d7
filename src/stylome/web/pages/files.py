"""The page of one text, with all that was read of it, and the page that says how a file is read."""

from flask import abort, render_template, request, send_file
from flask.typing import ResponseReturnValue

from stylome.corpus import formats
from stylome.corpus.sources.contents import split_name
from stylome.web.cases.record import FileOptions, upload_name
from stylome.web.encodings import ENCODINGS
from stylome.web.loading import is_table, upload_of
from stylome.web.originals import columns_of, cut_lines
from stylome.web.pages.shared import PATIENCE, Paging, case_pages, download_name, go_to, workspace
from stylome.web.rows import TextRow, file_key
from stylome.web.settings import SPLITS

pages = case_pages("files")

_LETTERS_A_PAGE, _MESSAGES_A_PAGE = 200_000, 500


@pages.app_template_global()
def upload_key(label: str) -> str | None:
    """Return the key of the stored file that holds something, if there is one."""
    name = upload_of(label, workspace().case.texts.files)
    return name and file_key(name)


@pages.get("/texts/<key>")
def text(key: str) -> ResponseReturnValue:
    texts = workspace().texts
    if reading := texts.reading():
        reading.wait(PATIENCE)
    if not (row := next((row for row in texts.rows() if row.key == key), None)):
        return go_to("texts.show")
    return _messages(row) if row.is_group else _whole_text(row)


def _messages(row: TextRow) -> str:
    paging = Paging.of(len(row.documents), _MESSAGES_A_PAGE)
    return render_template("text.html", row=row, paging=paging, messages=paging.part(row.documents))


def _whole_text(row: TextRow) -> str:
    text = row.documents[0].text.strip()
    paging = Paging.of(len(text), _LETTERS_A_PAGE)
    cut = cut_lines(row.documents[0], text) if row.cuts else []
    return render_template("text.html", row=row, paging=paging, text=paging.part(text), cut=cut)


def _name(key: str) -> str:
    names = (name for name in workspace().case.texts.files if file_key(name) == key)
    return next(names, None) or abort(404, "This file is no longer here.")


@pages.get("/files/<key>")
def show(key: str) -> str:
    name = _name(key)
    upload, suffix = workspace().case.texts.files[name], split_name(name)[1].lower()
    rows = [row for row in workspace().texts.rows() if upload_key(row.files[0]) == key]
    encoding = upload.options.encoding if upload.options.encoding in ENCODINGS else None
    columns = columns_of(name, workspace().folder.path / upload_name(upload), encoding)
    has_rows = any(row.documents[0].is_row for row in rows)
    return render_template(
        "file.html",
        key=key,
        name=name,
        options=upload.options,
        rows=rows,
        reasons=[file for file in workspace().texts.unreadable() if upload_key(file.label) == key],
        encodings={} if is_table(name) else ENCODINGS,
        columns={column: column for column in columns},
        labels_only=is_table(name),
        splits=SPLITS if suffix == ".zip" or (suffix in formats.DOCUMENTS and suffix != ".txt") else {},
        has_rows=has_rows or upload.options.each_row,
    )


@pages.post("/files/<key>")
def set_options(key: str) -> ResponseReturnValue:
    chosen = (request.form.get(name, "") for name in ("encoding", "text_column", "author_column", "split"))
    encoding, text_column, author_column, split = chosen
    options = FileOptions(encoding, text_column, author_column, split, "each_row" in request.form)
    workspace().texts.set_options(_name(key), options)
    return go_to("texts.show")


@pages.post("/files/<key>/remove")
def remove(key: str) -> ResponseReturnValue:
    workspace().texts.remove_file(_name(key))
    return go_to("texts.show")


@pages.get("/files/<key>/original")
def original(key: str) -> ResponseReturnValue:
    name = _name(key)
    path = workspace().folder.path / upload_name(workspace().case.texts.files[name])
    if not path.is_file():
        abort(404, "This file is missing from the case's folder.")
    stem, suffix = split_name(name.rpartition("/")[2])
    # An imported case could otherwise hand out a program.
    extension = suffix if suffix.lower() == ".zip" or formats.is_known(suffix.lower()) else ".txt"
    name = download_name(stem, extension=extension)
    return send_file(path, "application/octet-stream", as_attachment=True, download_name=name)

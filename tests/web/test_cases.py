"""Cases: keeping, deleting, exporting and importing them."""

import io
import json
import stat
import zipfile
from hashlib import sha256

import pytest
from corpus.saving import zipped
from lxml import html
from web.visitor import FORM, files, visible, with_letter

from stylome.errors import InputError
from stylome.web.cases import folder, transfer
from stylome.web.cases.library import opened_library

TEXT, STORED = b"Dear Sir, I write to you.", "0123456789abcdef" * 2
# Every later release must open this case as it stands.
FORMAT_1 = {
    "format": "stylome case",
    "version": 1,
    "name": "The letter",
    "changed": "2026-05-04T10:00:00+02:00",
    "texts": {
        "files": {"letter.txt": {"stored": STORED, "size": len(TEXT), "sha256": sha256(TEXT).hexdigest()}},
        "typed": {sha256(b"letter.txt").hexdigest()[:16]: "Ann"},
    },
    "answers": {
        "0123abcd": {
            "question": "verify",
            "asked": "2026-05-04T09:00:00+02:00",
            "choices": {"prior": ["0.2"]},
            "subject": "In question: letter",
            "settings": ["Prior: 0.2"],
            "state": "done",
            "sentence": "It is unclear.",
            "downloads": [".html", ".svg"],
        }
    },
}
MEMBERS = {
    f"files/{STORED}": TEXT,
    "answers/0123abcd.html": "<body><p class='answer'>It is unclear.</p></body>",
    "answers/0123abcd.svg": "<svg></svg>",
}


def case_file(members=MEMBERS, **changes):
    return zipped({"case.json": json.dumps(FORMAT_1 | changes), **members})


def imported(user, content):
    return user.client.put("/import", data=content, headers={"Accept": "text/plain"})


def test_a_case_is_as_it_was_after_a_restart(visit, analyses):
    user = visit()
    user.add(with_letter(words=50))
    user.post("author", key=user.key("Cy_A"), author="Di")
    user.post("remove", key=user.key("Cy_B"))
    user.post("name", name="The letter")
    answer = user.ask("verify", **FORM, prior="0.2")
    paths = ["", "questions/verify", "answers", answer, "/"]
    user.workspace.texts.steps.clear()
    before = [html.tostring(user.page(path)) for path in paths]
    user = visit(user.workspace.key)
    assert [html.tostring(user.page(path)) for path in paths] == before
    assert user.authors()["Cy_A"] == "Di" and len(user.stored()) == 9


def test_the_first_page_says_where_cases_lie_and_deletes_only_the_case(user, store):
    (store / "thesis.txt").write_text("The user's own file.")
    user.add(files(words=20))
    assert str(store) in visible(user.page("/")) and "Trial 9 files" in visible(user.page("/"))
    assert {stat.S_IMODE(path.stat().st_mode) for path in (store, user.folder)} == {0o700}
    user.post(f"/cases/{user.workspace.key}/delete")
    user.client.post("/cases/../delete")
    assert {path.name for path in store.iterdir()} == {"thesis.txt", ".stylome-lock"}
    assert user.client.get(user.home).status_code == 404


def test_a_second_app_on_one_folder_is_refused(user, store):
    with pytest.raises(InputError, match="Another stylome is running"), opened_library(store):
        pass


def test_a_change_that_cannot_be_saved_is_refused_and_not_made(user, monkeypatch):
    user.add(files(words=20))
    key, record = user.key("Ann_A"), (user.folder / "case.json").read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(folder.os, "fsync", full)
        assert "No space left" in user.post("author", key=key, author="Di").text
    assert user.authors()["Ann_A"] == "Ann" and (user.folder / "case.json").read_bytes() == record


def test_what_a_kill_left_behind_is_cleared_at_the_next_start(visit, store):
    user = visit()
    (store / ".stylome-scratch-x").mkdir()
    leftovers = [store / ".stylome-scratch-x/a", user.folder / ".stylome-x.part", user.folder / "files/x"]
    for path in leftovers:
        path.write_text("Confidential")
    user.workspace.close = lambda: None
    visit(user.workspace.key)
    assert not any(path.exists() for path in leftovers)


@pytest.mark.parametrize(
    ("record", "message"), [('{"format": "stylome case", "version": 2}', "A newer stylome"), ("{", "damaged")]
)
def test_a_case_that_cannot_be_opened_is_listed_and_left_alone(visit, record, message):
    other = visit()
    other.add({"letter.txt": TEXT})
    (other.folder / "case.json").write_text(record)
    user = visit()
    assert message in visible(user.page("/")) and message in visible(user.page(other.home))
    assert other.stored() == [TEXT]


def test_a_missing_file_is_reported_and_the_rest_is_read(user):
    user.add({"a.txt": TEXT})
    next((user.folder / "files").iterdir()).unlink()
    user.add({"b.txt": TEXT})
    assert "missing" in user.unreadable()["a.txt"] and list(user.authors()) == ["b"]


def test_an_exported_case_comes_back_without_its_removed_files(user, analyses):
    user.add({**with_letter(words=50), "private.txt": "Nobody may see this."})
    user.post("remove", key=user.key("private"))
    user.post("author", key=user.key("Cy_A"), author="Di")
    answer = user.ask("cluster").removeprefix(user.home)
    exported = user.client.get(f"/cases/{user.workspace.key}/export")
    assert exported.headers["Content-Disposition"].endswith("Trial.stylome-case")
    assert b"Nobody may" not in exported.data
    home = imported(user, exported.data).text
    user.client.get(home)
    assert home != user.home and "came with an imported case" in visible(user.page(home + answer))
    assert user.client.get(f"{home}{answer}/download.csv").data == b"words"
    assert json.loads((user.folder.parent / home.split("/")[-2] / "case.json").read_text())["texts"]["typed"]


def test_format_1_opens(visit):
    user = visit(imported(visit(), case_file()).text.split("/")[-2])
    assert user.authors() == {"letter": "Ann"}
    assert "4 May 2026, 09:00 · In question: letter · Prior: 0.2" in visible(user.page("answers/0123abcd"))


def _texts(**changes):
    return {"files": {"letter.txt": FORMAT_1["texts"]["files"]["letter.txt"] | changes}}


ANSWER = FORMAT_1["answers"]["0123abcd"]
BAD_CASES = {
    "empty": (b"", "not an exported case"),
    "a text": (TEXT, "not an exported case"),
    "a ZIP of texts": (zipped({"a.txt": TEXT}), "not an exported case"),
    "cut short": (case_file()[:-40], "damaged"),
    "newer": (case_file(version=2, texts="another shape"), "Upgrade stylome"),
    "deep": (zipped({"case.json": '{"x":' + "[" * 100_000}), "damaged"),
    "no time zone": (case_file(changed="0001-01-01T00:00:00"), "damaged"),
    "a path as a file": (case_file({"files/../../x": TEXT}, texts=_texts(stored="../../x")), "damaged"),
    "a path as an answer": (case_file(answers={"../../x": ANSWER}), "damaged"),
    "a program": (case_file(answers={"0123abcd": ANSWER | {"downloads": [".exe"]}}), "damaged"),
    "one file twice": (
        case_file(texts={"files": dict.fromkeys("ab", _texts()["files"]["letter.txt"])}),
        "damaged",
    ),
    "incomplete": (case_file({}), "missing"),
    "altered": (case_file(MEMBERS | {f"files/{STORED}": TEXT.upper()}), "has changed"),
}


@pytest.mark.parametrize("kind", BAD_CASES)
def test_a_bad_case_file_is_refused_and_leaves_nothing(user, tmp_path, kind):
    before, (content, message) = set(tmp_path.rglob("*")), BAD_CASES[kind]
    response = user.client.put(
        "/import", data=content, environ_overrides={"CONTENT_LENGTH": str(len(content))}
    )
    assert response.status_code == 400 and message in response.text
    assert set(tmp_path.rglob("*")) == before


def test_an_import_is_limited_and_unpacks_only_what_the_record_names(user, tmp_path, monkeypatch):
    assert imported(user, case_file(MEMBERS | {"../stray.txt": TEXT, "stray.txt": TEXT})).status_code == 201
    assert not list(tmp_path.rglob("stray.txt"))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("case.json", b" " * 21_000_000)
    assert "times its own size" in imported(user, packed.getvalue()).text
    monkeypatch.setattr(transfer, "COLLECTION_BYTES", 100)
    assert "limit" in imported(user, case_file()).text


ACTIVE = """<body><p class="answer" onclick="go()" data-watch="x" style="background:url(x.png)">Kept</p>
<script src="x.js"></script><meta http-equiv="refresh" content="0;url=x"><link rel="preconnect" href="x">
<form action="remove"><button>x</button></form><iframe src="x"></iframe><a href="x">x</a><img src="x.png">
<svg onload="go()"><script>go()</script><a xlink:href="javascript:go()"><text>x</text></a></svg></body>"""


def test_a_stored_report_keeps_only_harmless_markup(visit):
    members = MEMBERS | {"answers/0123abcd.html": ACTIVE, "answers/0123abcd.svg": ACTIVE}
    user = visit(imported(visit(), case_file(members)).text.split("/")[-2])
    downloads = [user.page(f"answers/0123abcd/download.{kind}") for kind in ("html", "svg")]
    (user.folder / "answers/0123abcd.html").write_text(ACTIVE)  # as in a folder that was copied by hand
    sheet = user.page("answers/0123abcd").find_class("sheet")[0]
    for part in (sheet, downloads[0].body, downloads[1]):
        inner = list(part.iterdescendants())
        assert {element.tag for element in inner} <= {"style", "p", "a", "img", "svg", "text"}
        assert {name for element in inner for name in element.attrib} == {"class"}
        assert "Kept" in part.text_content()

"""The app, request by request."""

import io
import re
import shlex
import threading
import zipfile

import pandas
import pytest
from lxml import html
from made_up_authors import books, prose
from typer.testing import CliRunner

import stylome
from stylome import cli
from stylome.runtime.context import tracked
from stylome.web import loading, uploads
from stylome.web.loading import key_of
from stylome.web.questions import QUESTIONS
from stylome.web.server import create_app

LONG = 120


class Visitor:
    def __init__(self, app, workspaces):
        self.client = app.test_client()
        self.client.get("/")
        *_, self.workspace = workspaces.values()

    def add(self, files):
        return [self.client.put("/files", query_string={"name": n}, data=d) for n, d in files.items()]

    def page(self, path="/"):
        if reading := self.workspace.reading():
            reading.wait(LONG)
        return html.fromstring(self.client.get(path).text)

    def authors(self):
        fields = self.page().xpath("//input[@data-key]")
        return {field.get("aria-label").removeprefix("Author of "): field.value for field in fields}

    def unreadable(self):
        return {item[0].text: item[1].text for item in self.page().xpath("//form[@class='problems']//li")}

    def start(self, question, **form):
        self.page()
        return self.client.post(f"/questions/{question}", data=form)

    def ask(self, question, **form):
        url = self.start(question, **form).location
        self.workspace.inquiries[url.rpartition("/")[2]].job.wait(LONG)
        return url


@pytest.fixture
def store(tmp_path):
    (tmp_path / "store").mkdir()
    return tmp_path / "store"


@pytest.fixture
def visit(store):
    workspaces = {}
    app = create_app(store, workspaces, 0)
    return lambda: Visitor(app, workspaces)


@pytest.fixture
def user(visit):
    return visit()


def files(*arguments, **options):
    return {f"{name}.txt": text for name, text in books(*arguments, **options).items()}


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return out.getvalue()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example:80"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_sites_and_host_names_are_refused(user, store, headers):
    assert user.client.get("/", headers=headers).status_code == 403
    assert user.client.put("/files?name=a.txt", data="words", headers=headers).status_code == 403
    assert not list(store.iterdir())


def test_another_browser_sees_nothing(visit):
    first, second = visit(), visit()
    first.add(files())
    answer = first.ask("cluster")
    assert not second.authors()
    assert second.client.get(f"{answer}/download.html").status_code == 404


def test_a_name_is_never_a_path(user, store):
    user.add({"../outside.txt": prose(1), f"{store.parent}/absolute.txt": prose(2), "nul\0.txt": prose(3)})
    assert len(user.authors()) == 3
    assert list(store.parent.iterdir()) == [store]
    assert all(file.is_file() and len(file.name) == 32 for file in store.iterdir())


def test_uploads_are_limited_with_the_reason_beside_the_file(user, store, monkeypatch):
    user.client.put("/files?name=huge.txt", data="x", environ_overrides={"CONTENT_LENGTH": str(10**9)})
    monkeypatch.setattr(uploads, "COLLECTION_BYTES", 100)
    user.add({"full.txt": prose(1)})
    unreadable = user.unreadable()
    assert "limit is 200 MB" in unreadable["huge.txt"] and "full" in unreadable["full.txt"]
    assert not list(store.iterdir())


def test_a_broken_off_upload_leaves_nothing(user, store):
    user.client.put("/files?name=half.txt", data="some words", environ_overrides={"CONTENT_LENGTH": "999"})
    assert not list(store.iterdir()) and not user.authors()


def test_a_file_of_too_many_texts_is_refused_alone(user, monkeypatch):
    monkeypatch.setattr(loading, "MOST_TEXTS", 3)
    user.add({"many.jsonl": '{"text": "some words"}\n' * 4, "Ann_A.txt": prose(0)})
    assert list(user.unreadable()) == ["many.jsonl"] and list(user.authors()) == ["Ann_A"]


@pytest.mark.parametrize(
    "given",
    [
        {"Thesis/Ann/one.txt": "a b", "Thesis/Bob/two.txt": "c d"},
        {"Ann/one.txt": "a b", "Ann/x.txt": "a", "Bob/two.txt": "c d", "Bob/y.txt": "c"},
        {"one.txt": "a b", "two.txt": "c d", "metadata.csv": "file;author\r\none.txt;Ann\r\ntwo;Bob"},
        {"Thesis.zip": zipped({"Ann/one.txt": "a b", "Bob/two.txt": "c d"})},
    ],
)
def test_authors_come_from_folders_tables_and_archives(user, given):
    user.add(given)
    assert user.authors().items() >= {"one": "Ann", "two": "Bob"}.items()


def test_a_second_file_of_one_name_replaces_only_a_bad_one(user):
    for text in ("", prose(1), prose(1), prose(2)):
        user.add({"letter.txt": text})
        user.page()
    assert set(user.authors()) == {"letter", "letter (2)"} and not user.unreadable()


def test_removing_deletes_a_file_with_its_last_text(user, store):
    user.add({"two.zip": zipped({"a.txt": prose(1), "b.txt": prose(2)})})
    for name, left in (("a", 1), ("b", 0)):
        user.page()
        user.client.post("/remove", data={"key": key_of(f"two.zip/{name}.txt")})
        assert len(user.authors()) == len(list(store.iterdir())) == left


def test_starting_again_deletes_everything(user, store):
    user.add(files())
    answer = user.ask("cluster")
    user.client.post("/clear")
    assert not list(store.iterdir()) and user.client.get(answer).status_code == 404


def test_a_typed_author_joins_the_spelling_in_use(user):
    user.add({**files(), "letter.txt": prose(0, 9)})
    user.client.post("/authors", data={"key": key_of("letter.txt"), "author": " ann "})
    user.client.post("/authors", data={"key": key_of("Bob_A.txt"), "author": "Unknown"})
    assert user.authors().items() >= {"letter": "Ann", "Bob_A": ""}.items()


def test_no_text_plays_two_parts_and_unnamed_ones_stay_out_of_the_reference(user):
    user.add({**files(), "stray.txt": prose(0, 9)})
    user.ask("verify", questioned=key_of("Ann_A.txt"), known=key_of("author Ann"))
    (inquiry,) = user.workspace.inquiries.values()
    assert {role: [row.document.name for row in rows] for role, rows in inquiry.roles.items()} == {
        "questioned": ["Ann_A"],
        "known": ["Ann_B", "Ann_C"],
        "reference": ["Bob_A", "Bob_B", "Bob_C", "Cy_A", "Cy_B", "Cy_C"],
    }


AUTHORS = [key_of(f"author {name}") for name in ("Ann", "Bob", "Cy")]
FORM = {"questioned": key_of("letter.txt"), "known": AUTHORS[0], "candidates": AUTHORS, "first": AUTHORS[1]}


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_reports_command_repeats_the_answer(user, question, tmp_path, monkeypatch):
    user.add({**files(), "letter.txt": f"{prose(0, 9)} {prose(1, 9)}"})
    user.client.post("/authors", data={"key": key_of("Cy_A.txt"), "author": "Bob"})
    answer = user.ask(question, **FORM)
    assert user.page(answer).find_class("answer")
    zipfile.ZipFile(io.BytesIO(user.client.get(f"{answer}/download.zip").data)).extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    command = shlex.split(user.page(answer).find_class("command")[0].text)
    assert CliRunner().invoke(cli.app, [*command[1:], "-o", "again.csv"]).exit_code == 0
    # A reason names the app's control in one, and the command's option in the other.
    tables = (tmp_path / "again.csv", io.BytesIO(user.client.get(f"{answer}/download.csv").data))
    again, first = (
        pandas.read_csv(table, dtype=str).drop(columns="reason", errors="ignore") for table in tables
    )
    assert again.equals(first)


def test_every_download_is_offered_and_none_names_the_private_folder(user, store):
    user.add(files())
    links = user.page(user.ask("cluster")).xpath("//a[contains(@href, 'download')]/@href")
    assert {link.rpartition(".")[2] for link in links} == set("html svg png pdf csv json nwk zip".split())
    for link in links:
        response = user.client.get(link)
        assert response.status_code == 200 and store.name.encode() + b"/" not in response.data


@pytest.mark.parametrize(
    ("question", "form", "message"),
    [
        ("verify", {}, "Choose the text in question"),
        ("cluster", {"top": "1,000"}, "whole number"),
        ("contrast", {"first": AUTHORS[0], "second": AUTHORS[0]}, "two different sides"),
    ],
)
def test_a_refused_form_says_why(user, question, form, message):
    user.add(files())
    response = user.start(question, **form)
    assert response.status_code == 400 and message in response.text


def test_a_refusal_by_the_analysis_is_shown(user):
    user.add(files())
    assert "-1 is out of range" in user.page(user.ask("cluster", bootstrap="-1")).text_content()


def foreign_terms(text):
    return re.findall(r"--[a-z][a-z-]+|`stylome|stylome\.\w+\(|\b[a-z_]+=", text)


def visible(page):
    for element in page.xpath("//style | //svg | //*[@class='command']"):
        element.drop_tree()
    return page.text_content()


@pytest.mark.parametrize(
    ("question", "form", "advice"),
    [
        ("verify", {"reference": "none"}, "“Whom should they be compared with?”"),
        ("verify", {"prior": "3"}, "“Prior”"),
        ("attribute", {"candidates": AUTHORS[:1]}, "“Did this person write it?”"),
        ("cluster", {}, "“Bootstrap” set to 200"),
        ("cluster", {"clusters": "99"}, "“Clusters”"),
    ],
)
def test_advice_names_controls_and_questions(user, question, form, advice):
    user.add({**files(), "letter.txt": prose(0, 9)})
    text = visible(user.page(user.ask(question, **FORM | form)))
    assert advice in text and not foreign_terms(text)


def test_downloads_are_worded_for_the_app(user):
    user.add({**files(), "letter.txt": prose(0, 9)})
    answer = user.ask("verify", **FORM, reference="none")
    reason = user.client.get(f"{answer}/download.json").json["results"][0]["reason"]
    assert "“Whom should they be compared with?”" in reason and not foreign_terms(reason)
    assert reason in user.client.get(f"{answer}/download.csv").text


def test_bad_files_flaws_and_forms_show_no_flag(user):
    user.add({**files(), "binary.txt": bytes(range(256)) * 4, "Ann_D.txt": prose(0, 5) + " caf\ufffd" * 50})
    assert "UTF-8" in user.unreadable()["binary.txt"]
    for path in ("/", *(f"/questions/{name}" for name in QUESTIONS), user.ask("cluster")):
        assert not foreign_terms(visible(user.page(path)))


def test_cancelling_stops_the_work_and_frees_the_app(user, monkeypatch):
    started, proceed, steps = threading.Event(), threading.Event(), []

    def slow(**_):
        for step in tracked(range(100), "Counting", 100):
            steps.append(step)
            started.set()
            proceed.wait(LONG)

    user.add(files())
    with monkeypatch.context() as patch:
        patch.setitem(vars(stylome), "cluster", slow)
        answer = user.start("cluster").location
        started.wait(LONG)
    assert user.client.get(f"{answer}/progress").json["stage"] == "Counting"
    assert "Cancelled" in user.client.post(f"{answer}/cancel", follow_redirects=True).text
    proceed.set()
    assert user.page(user.ask("cluster")).find_class("answer")
    assert steps == [0]

"""Real analyses through the app: their reports, their downloads and their advice."""

import inspect
import io
import shlex
import zipfile

import pandas
import pytest
from lxml import html
from made_up_authors import prose
from typer.testing import CliRunner
from web.visitor import FORM, files, foreign_terms, visible, with_letter

import stylome
from stylome import cli
from stylome.text.tokeniser import Tokeniser
from stylome.vectors.kinds import kinds_named
from stylome.web.questions import QUESTIONS


def markup_of(report):
    kept = [element for element in report.iter("*") if element.tag != "style"]
    return [(element.tag, dict(element.attrib)) for element in kept]


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_report_is_shown_whole_and_its_command_repeats_the_answer(user, question, tmp_path, monkeypatch):
    user.add({**files(words=600), "letter.txt": f"{prose(0, 9, 900)} {prose(1, 9, 900)}"})
    user.post("author", key=user.key("Cy_A"), author="Bob")
    answer = user.ask(question, **FORM, second=FORM["known"])
    user.post("remove", key=user.key("Ann_A"))
    shown = user.page(answer).find_class("stylome-report")[0]
    saved = html.fromstring(user.client.get(f"{answer}/download.html").text).find_class("stylome-report")[0]
    # If this fails, the report has new markup, which web/cases/cleaning.py must let through.
    assert markup_of(shown) == markup_of(saved)
    assert not foreign_terms(visible(user.page(answer)))
    zipfile.ZipFile(io.BytesIO(user.client.get(f"{answer}/download.zip").data)).extractall(tmp_path)
    monkeypatch.chdir(tmp_path)
    command = shlex.split(shown.find_class("command")[0].text)
    assert CliRunner().invoke(cli.app, [*command[1:], "-o", "again.csv"]).exit_code == 0
    # A reason names the app's control in one, and the command's option in the other.
    tables = (tmp_path / "again.csv", io.BytesIO(user.client.get(f"{answer}/download.csv").data))
    again, first = (
        pandas.read_csv(table, dtype=str).drop(columns="reason", errors="ignore") for table in tables
    )
    assert again.equals(first)


def test_every_download_is_offered_and_none_names_the_private_folder(user, store):
    user.add(files(works=2, words=300))
    page = user.page(user.ask("cluster"))
    links = page.xpath("//a[contains(@href, 'download')]/@href")
    assert {link.rpartition(".")[2] for link in links} == set("html svg png pdf csv json nwk zip".split())
    for link in links:
        response = user.client.get(link)
        assert response.status_code == 200 and store.name.encode() + b"/" not in response.data
    assert "“Bootstrap” set to 200" in visible(page)


@pytest.mark.parametrize(
    ("question", "form", "advice"),
    [
        ("verify", {"prior": "3"}, "“Prior”"),
        ("cluster", {"clusters": "99"}, "“Clusters”"),
        ("cluster", {"bootstrap": "-1"}, "-1 is out of range"),
        ("rolling", {"window": "500"}, "“Method” set to Delta"),
        ("attribute", {"features": "punctuation"}, "“Method” left at the default"),
        ("map", {"split": "act"}, "No text has acts for “Split”"),
    ],
)
def test_a_refusal_by_the_analysis_is_shown_on_the_form_with_its_choices(user, question, form, advice):
    user.add(with_letter(words=200))
    page = user.page(user.ask(question, **FORM | form))
    assert advice in page.xpath("//*[@role='alert']")[0].text and not foreign_terms(visible(page))
    assert dict(page.forms[0].form_values()).items() >= form.items()


def test_downloads_are_worded_for_the_app(user):
    user.add(with_letter(works=2, words=600))
    answer = user.ask("verify", **FORM, reference="none")
    reason = user.client.get(f"{answer}/download.json").json["results"][0]["reason"]
    assert "“Whom should they be compared with?”" in reason and not foreign_terms(reason)
    assert reason in user.client.get(f"{answer}/download.csv").text


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_setting_is_an_option_of_its_analysis(question):
    settings = {setting.name: setting for setting in QUESTIONS[question].settings}
    assert settings.keys() <= inspect.signature(getattr(stylome, question)).parameters.keys()
    offered = settings["features"].choices if "features" in settings else ()
    assert all(kinds_named(features, Tokeniser()) for features in offered)

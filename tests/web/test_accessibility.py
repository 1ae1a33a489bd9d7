"""Every page, and every kind of report, passes all of axe-core's rules."""

import pytest
from made_up_authors import prose
from web.visitor import chat, play, with_letter

from stylome.web.questions import QUESTIONS

axe = pytest.importorskip("axe_playwright_python.base")  # only for its copy of axe-core
pytestmark = pytest.mark.parametrize("driver", ["chromium"], indirect=True)

# A figure is one image with a label, and its thousands of strokes would only take time.
RUN = """const done = arguments[0];
document.querySelectorAll("[role=img] > svg").forEach((figure) => figure.replaceChildren());
axe.run({resultTypes: ["violations"]}).then(({violations}) => done(
  violations.map((rule) => `${document.title}: ${rule.id}: ${rule.nodes[0].html.slice(0, 200)}`)));"""


def violations(browser):
    browser.script(axe.AXE_SCRIPT)
    return browser.driver.execute_async_script(RUN)


def test_the_pages(browser, app, analyses):
    found = violations(browser)

    def visit(*links):
        for link in links:
            browser.go(link)
            found.extend(violations(browser))

    visit("Start a case")
    more = {
        "chat.txt": chat(3),
        "play.xml": play(),
        "bad.csv": "a,b\nc,d",
        "metadata.csv": "file,author\nx,y",
    }
    browser.upload(with_letter(works=2, words=20) | more)
    browser.field("Tick Cy_B").click()
    browser.control("Paste a text").click()
    browser.fill("Name of the case", " ")
    browser.one(".fault")
    found += violations(browser)
    browser.fill("Name of the case", "Trial")
    visit("Not known", "play", "How it is read")
    browser.go("Back to the texts")
    browser.leaving(browser.one("tbody tr:last-child a").click)
    found += violations(browser)
    visit("2 Question", "Who wrote it?")
    browser.field("Cy_B").click()
    analyses.free.clear()
    visit("Find out", "Go on without them", "Cancel", "3 Answers")
    browser.choose("Where does the hand change?")
    visit("Find out", "Cases")
    browser.driver.get(app.url + "nowhere")
    assert not found + violations(browser)


def test_the_forms_and_their_reports(browser):
    browser.start_case()
    browser.upload(with_letter(works=2, words=600) | {"letter.txt": prose(0, 9)})
    found = []
    for name, question in QUESTIONS.items():
        browser.choose(question.title)
        browser.control("Settings").click()
        if name in ("verify", "contrast"):
            browser.select("Who", "Ann")
        for candidate in ("Ann 2 texts", "Bob 2 texts") * (name == "rolling"):
            browser.field(candidate).click()
        if name == "contrast":
            browser.select("Compared with", "Bob")
        found += violations(browser)
        said = browser.answer()
        assert browser.all(".stylome-report"), said
        found += violations(browser)
    browser.go("3 Answers")
    browser.go(QUESTIONS["verify"].title)
    browser.driver.get(browser.download("Download the report").as_uri())
    assert not found + violations(browser)

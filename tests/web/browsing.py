"""Chromium and Firefox, driven alike through Selenium."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

LONG = 90  # the first analysis compiles its kernels
_OFFLINE = "gpu quic background-networking component-update sync".split()
_BY_LABEL = """
const [text] = arguments;
const named = (control) => [control.ariaLabel, ...[...(control.labels ?? [])].map((own) => own.textContent)];
const controls = [...document.querySelectorAll("input, select, textarea")];
const matching = (test) => controls.find((it) => named(it).some((name) => name && test(name.trim())));
return matching((name) => name === text) ?? matching((name) => name.startsWith(text));
"""
_SHOWS = "return [...document.querySelectorAll(arguments[1])].some(it => it.innerText.includes(arguments[0]))"
_BY_TEXT = """
return [...document.querySelectorAll("a, button, summary")].find(
  (own) => own.checkVisibility() && (own.ariaLabel ?? own.textContent).trim().startsWith(arguments[0]));
"""


def _program(*names):
    """Selenium would download a driver that it is not given."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"needs {names[0]} on PATH")


def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = _program("chromium", "chromium-browser")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in (
        "headless",
        "no-first-run",
        *(f"disable-{it}" for it in _OFFLINE),
        *["no-sandbox"] * as_root,
    ):
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(options, webdriver.ChromeService(_program("chromedriver")))


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = _program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("network.dns.disabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(_program("geckodriver")))


class Browser:
    """What a user does. Each step waits for what it needs. A dialog that nobody expects fails the test."""

    def __init__(self, driver, downloads, scratch):
        self.driver, self.downloads, self.scratch = driver, downloads, scratch

    def until(self, condition):
        # While a page is being replaced, a driver may answer with any error.
        waiting = WebDriverWait(self.driver, LONG, 0.03, [WebDriverException])
        return waiting.until(lambda _: condition(), "The page did not come to the expected state.")

    def script(self, source, *arguments):
        return self.driver.execute_script(source, *arguments)

    def _found(self, source, *arguments):
        ready = 'if (document.readyState !== "complete") return null;'
        return self.until(lambda: self.script(ready + source, *arguments))

    def one(self, selector):
        return self._found("return document.querySelector(arguments[0])", selector)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def field(self, label):
        return self._found(_BY_LABEL, label)

    def control(self, text):
        return self._found(_BY_TEXT, text)

    def value(self, label):
        return self.field(label).get_property("value")

    def fill(self, label, text):
        self.script("arguments[0].value = ''", field := self.field(label))
        field.send_keys(text)

    def select(self, label, text):
        options = Select(self.field(label)).options
        next(option for option in options if text in option.get_property("text")).click()

    def keys(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def shows(self, text, selector="main"):
        return self._found(
            _SHOWS,
            text,
            selector,
        )

    def leaving(self, action):
        """Do what leads to another page, and wait for that."""
        self.script("document.body.dataset.left = 'yes'")
        action()
        self.one("body:not([data-left])")

    def go(self, text, confirm=False):
        control = self.control(text)
        self.leaving(lambda: (control.click(), confirm and self.driver.switch_to.alert.accept()))

    def start_case(self, name="Trial"):
        self.fill("Name a new case", name)
        self.go("Start a case")

    def upload(self, files):
        for name, content in files.items():
            (self.scratch / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        paths = "\n".join(str(self.scratch / name) for name in files)
        self.leaving(lambda: self.field("Choose files").send_keys(paths))
        self.read()

    def read(self):
        self.one("main:not(:has(.watch))")

    def choose(self, question):
        self.go("2 Question")
        self.go(question)

    def answer(self):
        self.go("Find out")
        return self.one(".answer, .alert").text

    def download(self, text):
        before = set(self.downloads.iterdir())
        self.control(text).click()

        def finished():
            new = set(self.downloads.iterdir()) - before
            whole = [own for own in new if own.suffix not in (".part", ".crdownload") and own.name[0] != "."]
            return len(new) == 1 and whole and whole[0].stat().st_size and whole[0]

        return self.until(finished)

    def fits(self):
        return self.script("return document.documentElement.scrollWidth <= innerWidth")

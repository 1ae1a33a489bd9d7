"""A user of the app without a browser, and the files that such a user brings."""

import re
import threading

from lxml import html
from made_up_authors import books, prose

from stylome.runtime.context import tracked
from stylome.web import answer_list
from stylome.web.rows import key_of

LONG = 120
MARKUP = "<img src=x onerror=alert(1)>"
AUTHORS = [key_of(f"author {name}") for name in ("Ann", "Bob", "Cy")]
FORM = {"questioned": key_of("letter.txt"), "known": AUTHORS[0], "candidates": AUTHORS, "first": AUTHORS[1]}


class Visitor:
    """Paths are from the case's first page, unless they begin with a slash."""

    def __init__(self, app, workspaces, key=None):
        self.client = app.test_client()
        key = key or self.client.post("/cases", data={"name": "Trial"}).location.split("/")[-2]
        self.home, self.workspace = f"/cases/{key}/", workspaces.get(key)
        self.folder = self.workspace.folder.path

    def url(self, path):
        return path if path.startswith("/") else self.home + path

    def settle(self):
        if reading := self.workspace.texts.reading():
            reading.wait(LONG)

    def add(self, files):
        for name, content in files.items():
            self.client.put(self.url("files"), query_string={"name": name}, data=content)

    def post(self, path, **form):
        self.settle()
        return self.client.post(self.url(path), data=form)

    def page(self, path=""):
        self.settle()
        return html.fromstring(self.client.get(self.url(path)).text)

    def _fields(self, path=""):
        fields = self.page(path).xpath("//input[@data-key]")
        return {field.get("aria-label").removeprefix("Author of "): field for field in fields}

    def authors(self, path=""):
        return {name: field.value for name, field in self._fields(path).items()}

    def key(self, name):
        return self._fields()[name].get("data-key")

    def unreadable(self):
        return {item[0].text: item[1].text for item in self.page().xpath("//form[@class='problems']//li")}

    def undo(self):
        self.post("undo", step=self.page().xpath("//button[@name='step']/@value")[0])

    def start(self, question, **form):
        """The address that the form leads to: an answer, or the form again."""
        return self.post(f"questions/{question}", **form).location

    def wait(self, url):
        if job := self.workspace.answers.jobs.get(url.rpartition("/")[2]):
            job.wait(LONG)
        return url

    def ask(self, question, **form):
        return self.wait(self.start(question, **form))

    def stored(self):
        return [file.read_bytes() for file in (self.folder / "files").iterdir()]


class Analyses:
    """Stands in for the analyses, where a test is about what surrounds them. Clear `free` to hold them up."""

    def __init__(self, monkeypatch):
        self.free, self.started, self.corpora, self.steps = threading.Event(), threading.Event(), [], []
        self.free.set()
        monkeypatch.setattr(answer_list, "answered", self._answered)

    def _answered(self, plan):
        for step in tracked(range(2), "Counting", 2):
            self.steps.append(step)
            self.started.set()
            self.free.wait(LONG)
        corpora = plan.corpora()
        self.corpora.append(corpora)
        words = sum(len(text.text.split()) for corpus in corpora.values() for text in corpus)
        report = f"<body><h1>A report</h1><p class='answer'>Read {words} words.</p></body>"
        return f"Read {words} words.", {".html": report.encode(), ".csv": b"words"}

    def names(self):
        return {role: [text.name for text in corpus] for role, corpus in self.corpora[-1].items()}


def files(*arguments, **options):
    return {f"{name}.txt": text for name, text in books(*arguments, **options).items()}


def with_letter(**options):
    return {**files(**options), "letter.txt": prose(0, 9, options.get("words", 1500))}


def chat(messages, senders=("Ann", "Bob", "Cy"), words=8):
    """A WhatsApp export with so many messages by each sender."""
    texts = [prose(number, 5, messages * words).split() for number in range(len(senders))]
    return "".join(
        f"01/03/2024, 10:{i % 60:02} - {sender}: {' '.join(text[i * words : (i + 1) * words])}\n"
        for i in range(messages)
        for sender, text in zip(senders, texts, strict=True)
    )


def play(acts=3, words=300):
    """A TEI play in which Iago and Emilia speak in every act."""
    act = '<div type="act" n="{}"><sp who="Iago">{}</sp><sp who="Emilia">{}</sp></div>'
    divisions = "".join(
        act.format(n, *(f"<p>{prose(who, n, words)}</p>" for who in (0, 1))) for n in range(1, acts + 1)
    )
    return f'<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>{divisions}</body></text></TEI>'


def visible(page):
    for element in page.xpath("//style | //svg | //*[@class='command']"):
        element.drop_tree()
    return " ".join(page.text_content().split())


def foreign_terms(text):
    return re.findall(r"--[a-z][a-z-]+|`stylome|stylome\.\w+\(|\b[a-z_]+=|command line", text)

"""What a report adds to its analysis, and how soon the app answers while it works.

To time any analysis through the app:

    with served() as app:
        form = app.add(questioned="letter.txt", known="smith", reference="others")
        report = app.run("verify", form)
"""

import json
import os
import re
import statistics
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode, urljoin
from urllib.request import ProxyHandler, Request, build_opener

from timing import STYLOME

from stylome.web.rows import key_of

RUNS = 3
POLL_SECONDS = 0.02


class App:
    """The requests that a browser makes."""

    def __init__(self, url):
        self._first_page = self.url = url
        self._opener = build_opener(ProxyHandler({}))

    def fetch(self, path, data=None, method=None):
        """The address that was reached, and its content. A path is from the case's first page."""
        with self._opener.open(Request(urljoin(self.url, path), data, method=method)) as response:
            return response.url, response.read()

    def add(self, **parts):
        """Start a case of these files or folders, and return the form that uses them.

        The parts are questioned, known, reference, candidates, corpus, and first and second for a contrast.
        """
        self.url = self.fetch(f"{self._first_page}cases", b"")[0]
        form = {"reference": "all"}
        for part, source in parts.items():
            source = Path(source)
            root, files = (
                (source, sorted(source.rglob("*.*"))) if source.is_dir() else (source.parent, [source])
            )
            names = [f"{part}/{file.relative_to(root).as_posix()}" for file in files]
            for name, file in zip(names, files, strict=True):
                self.fetch("files?" + urlencode({"name": name}), file.read_bytes(), "PUT")
            labels = names if part == "questioned" else {f"folder {n.rpartition('/')[0]}" for n in names}
            form.setdefault(part, [key_of(label) for label in labels])
        while self.state("reading") == "running":
            time.sleep(POLL_SECONDS)
        return form

    def state(self, path):
        return json.loads(self.fetch(path)[1])["state"]

    def start(self, question, form, **settings):
        """Ask, and agree to whatever would be left out. Return the answer's address."""
        url, page = self.fetch(f"questions/{question}", urlencode({**form, **settings}, doseq=True).encode())
        if omissions := re.search(r'<button[^>]* name="accepted" value="(\w+)"', page.decode()):
            return self.start(question, form, **settings, accepted=omissions[1])
        return url

    def run(self, question, form, **settings):
        """Ask, wait, and download the report."""
        answer = self.start(question, form, **settings)
        while (state := self.state(f"{answer}/progress")) == "running":
            time.sleep(POLL_SECONDS)
        if state != "done":
            raise RuntimeError(re.findall(r'role="alert">([^<]*)', self.fetch(answer)[1].decode()))
        return self.fetch(f"{answer}/download.html")[1]


@contextmanager
def served():
    with subprocess.Popen(
        [*STYLOME, "serve", "--temporary", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield App(server.stdout.readline().split()[-1])
        finally:
            server.terminate()


def seconds(work, *arguments, **options):
    started = time.perf_counter()
    work(*arguments, **options)
    return time.perf_counter() - started


def cost_of_reports(letters):
    print("| letters, whole process | analysis, s | the report adds, s | aim, at most |\n|---|---|---|---|")
    suspect = letters / "Hardy"
    inputs = ["--known", suspect / "known", "--reference", letters / "reference"]
    with TemporaryDirectory() as folder:
        for case, questioned in [("one text", "questioned/q00.txt"), ("twenty texts", "questioned")]:
            command = [*STYLOME, "verify", suspect / questioned, *inputs]
            commands = [command, [*command, "-o", Path(folder, "report.html")]]
            rounds = [
                [seconds(subprocess.run, c, capture_output=True, check=True) for c in commands]
                for _ in range(RUNS)
            ]
            alone, reported = map(min, zip(*rounds, strict=True))
            print(f"| {case} | {alone:.2f} | {reported - alone:.2f} | 1 |")


def response_times(novels):
    with served() as app:
        answer = app.start("cluster", app.add(corpus=novels), features="chars:4", bootstrap=1000)
        pages = {"progress": f"{answer}/progress", "the table of texts": "./", "a form": "questions/verify"}
        taken = {name: [] for name in pages}
        while app.state(f"{answer}/progress") == "running":
            for name, path in pages.items():
                taken[name].append(1000 * seconds(app.fetch, path))
                time.sleep(POLL_SECONDS)
        assert app.state(f"{answer}/progress") == "done"
    print("\n| during a job on english-novels | requests | median, ms | slowest, ms |\n|---|---|---|---|")
    for name, times in taken.items():
        print(f"| {name} | {len(times)} | {statistics.median(times):.0f} | {max(times):.0f} |")


if __name__ == "__main__":
    cost_of_reports(Path(os.environ["STYLOME_RECIPES"], "english", "letters"))
    response_times(Path(os.environ["STYLOME_CORPORA"], "english-novels"))

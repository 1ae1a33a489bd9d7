import os
import threading
from contextlib import ExitStack, closing, contextmanager

import pytest
from jinja2 import FileSystemBytecodeCache
from web.visitor import Analyses, Visitor

from stylome.web.cases.library import opened_library
from stylome.web.server import create_app, local_server
from stylome.web.workspace import Workspaces


@pytest.fixture
def store(tmp_path):
    return tmp_path / "cases"


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Each test has a new app, and compiling its templates anew would take longer than the test."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def visit(store, compiled_templates):
    """Start the app, or stop and start it again, and enter a new case or the one with a key."""
    with ExitStack() as running:

        def start(key=None):
            running.close()
            library = running.enter_context(opened_library(store))
            workspaces = running.enter_context(closing(Workspaces(library)))
            app = create_app(workspaces)
            app.jinja_env.bytecode_cache = compiled_templates
            return Visitor(app, workspaces, key)

        yield start


@pytest.fixture
def user(visit):
    return visit()


@pytest.fixture
def analyses(monkeypatch):
    stand_in = Analyses(monkeypatch)
    yield stand_in
    stand_in.free.set()


@pytest.fixture(scope="session", params=["chromium", "firefox"])
def driver(request, tmp_path_factory):
    if not os.environ.get("STYLOME_BROWSERS"):
        pytest.skip("browsers are slow: set STYLOME_BROWSERS=1")
    from web import browsing

    downloads = tmp_path_factory.mktemp("downloads")
    with getattr(browsing, request.param)(downloads) as started:
        yield started, downloads


@contextmanager
def _serving(folder):
    with local_server(folder) as (server, url):
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield url
        finally:
            server.shutdown()


class App:
    def __init__(self, folder):
        self._folder, self._running = folder, ExitStack()

    def start(self):
        self.url = self._running.enter_context(_serving(self._folder))
        return self.url

    def stop(self):
        self._running.close()


@pytest.fixture
def app(store):
    served = App(store)
    yield served
    served.stop()


@pytest.fixture
def browser(driver, app, tmp_path):
    """A browser at the app's first page."""
    from web.browsing import Browser

    started, downloads = driver
    for file in downloads.iterdir():
        file.unlink()
    started.set_window_size(1100, 900)
    started.get(app.start())
    yield Browser(started, downloads, tmp_path)
    started.get("about:blank")

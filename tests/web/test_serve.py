"""The command as a process, and who gets in."""

import os
import signal
import stat
import subprocess
import sys
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from typer.testing import CliRunner
from werkzeug.test import Client

from stylome import cli
from stylome.errors import InputError
from stylome.web import launch
from stylome.web.guard import behind_secret
from stylome.web.server import local_server

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and permissions")


@contextmanager
def served(tmp_path, stop, *arguments):
    """Run the command with a file in a new case. Its home and its temporary folder are `tmp_path`."""
    command = [sys.executable, "-m", "stylome", "serve", "--no-browser", *arguments]
    environment = os.environ | dict.fromkeys(["TMPDIR", "HOME", "XDG_DATA_HOME"], str(tmp_path))
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            url = urlsplit(server.stdout.readline().split()[-1])
            case = requested(url, "POST", f"{url.path}cases").headers["Location"]
            assert requested(url, "PUT", f"{case}files?name=letter.txt", b"Dear Sir").status == 204
            assert requested(url, "GET", "/").status == 403
            yield server
        finally:
            server.send_signal(getattr(signal, stop))


def requested(url, *request):
    connection = HTTPConnection(url.netloc)
    connection.request(*request)
    return connection.getresponse()


@posix
@pytest.mark.parametrize("stop", ["SIGINT", "SIGHUP"])
def test_temporary_cases_lie_in_a_private_folder_until_it_stops(tmp_path, stop):
    with served(tmp_path, stop, "--temporary") as server:
        (folder,) = tmp_path.iterdir()
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        assert [file.read_bytes() for file in folder.glob("*/files/*")] == [b"Dear Sir"]
    assert server.returncode == 0 and not list(tmp_path.iterdir())


@posix
def test_a_case_in_the_default_folder_is_whole_and_free_after_a_kill(tmp_path, store, visit):
    with served(tmp_path, "SIGKILL"):
        (record,) = tmp_path.rglob("case.json")
    store.symlink_to(record.parents[1])
    assert visit(record.parent.name).authors() == {"letter": ""}


def test_it_listens_on_loopback_and_says_when_the_port_is_taken():
    with local_server(None) as (server, _):
        assert server.socket.getsockname()[0] == "127.0.0.1"
        with pytest.raises(InputError, match="in use"), local_server(None, server.port):
            pass


def test_a_folder_that_cannot_be_used_is_refused(tmp_path):
    (tmp_path / "file").touch()
    for extra, message in (([], "cannot be kept in"), (["--temporary"], "takes no folder")):
        refused = CliRunner().invoke(cli.app, ["serve", str(tmp_path / "file"), "--no-browser", *extra])
        assert message in str(refused.exception)


def test_only_the_address_with_the_secret_gets_in_and_no_cookie_carries_it(user):
    client = Client(behind_secret(user.client.application, "abc123"))
    inside = client.get("/abc123/")
    assert "Trial" in inside.text and "Set-Cookie" not in inside.headers
    for path in ("/", user.home, "/abc12/", "/abc1234/", "/static/app.js"):
        outside = client.get(path)
        assert outside.status_code == 403 and "abc123" not in outside.text


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "rebound.example"},
        {"Host": "localhost.example:80"},
        {"Origin": "http://other.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "document"},
    ],
)
def test_other_sites_and_host_names_are_refused(user, headers):
    assert user.client.get(user.home, headers=headers).status_code == 403
    assert user.client.put(user.url("files?name=a.txt"), data="words", headers=headers).status_code == 403
    assert not user.stored()


@posix
def test_the_browser_gets_a_private_file_and_not_the_secret(tmp_path, monkeypatch):
    given, opened = [], threading.Event()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(launch.webbrowser, "open", lambda url: (given.append(url), opened.set()))
    with launch.browser_opened("http://127.0.0.1:1/abc123/"):
        opened.wait()
        page = Path(url2pathname(urlsplit(given[0]).path))
        assert "abc123" not in given[0] and "abc123" in page.read_text()
        assert stat.S_IMODE(page.parent.stat().st_mode) == 0o700
    assert not page.exists()

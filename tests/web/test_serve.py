"""The command, as a process."""

import os
import signal
import stat
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from stylome.errors import InputError
from stylome.web.server import local_server


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and permissions")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_uploads_lie_in_a_private_folder_until_it_stops(tmp_path, stop):
    command = [sys.executable, "-m", "stylome", "serve", "--no-browser"]
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            connection = HTTPConnection(urlsplit(server.stdout.readline().split()[-1]).netloc)
            connection.request("PUT", "/files?name=letter.txt", b"Dear Sir")
            assert connection.getresponse().status == 204
            (folder,) = tmp_path.iterdir()
            assert stat.S_IMODE(folder.stat().st_mode) == 0o700
            assert [file.read_bytes() for file in folder.iterdir()] == [b"Dear Sir"]
        finally:
            server.send_signal(getattr(signal, stop))
    assert server.returncode == 0 and not list(tmp_path.iterdir())


def test_it_listens_on_loopback_and_says_when_the_port_is_taken():
    with local_server() as server:
        assert server.socket.getsockname()[0] == "127.0.0.1"
        with pytest.raises(InputError, match="in use"), local_server(server.port):
            pass

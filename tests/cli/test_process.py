"""A fault of the machine gets a plain message, and is not called a fault in stylome."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux's full device")

PRESS_CTRL_C_AT_IMPORT = """
import os, signal, sys

class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt:
                raise ImportError("as an extension module reports it") from None

sys.meta_path.insert(0, Finder())
"""
PRESS_CTRL_C_IN_A_FINALISER = """
import signal, stylome

class Garbage:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

stylome.features = lambda **_: Garbage() and None
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "a.txt").write_text("the cat and the dog")

    def run(*words, before="", **streams):
        return subprocess.run(
            [sys.executable, "-c", f"{before}\nfrom stylome.cli import main\nmain()", *words],
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams},
            cwd=tmp_path,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    return run


@pytest.mark.parametrize("words", [["--help"], ["--version"], ["features", "a.txt"]])
def test_a_full_standard_output(run, words):
    with Path("/dev/full").open("w") as full:
        done = run(*words, stdout=full)
    assert done.returncode == 2
    assert done.stderr.startswith("Error: Cannot write to standard output: No space")
    assert done.stderr.count("\n") == 1


def test_a_closed_pipe(run):
    reading, writing = os.pipe()
    os.close(reading)
    done = run("features", "a.txt", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (
        2,
        "Error: Standard output was closed before all was written.\n",
    )


def test_unbuffered_output_that_fits_only_in_part(run, tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (5, 5))"
    with (tmp_path / "out").open("w") as file:
        done = run(
            "--help",
            before=limit,
            stdout=file,
            env={**os.environ, "PYTHONUNBUFFERED": "1", "PYTHONDONTWRITEBYTECODE": "1"},
        )
    assert done.returncode == 2 and "Cannot write to standard output" in done.stderr


def test_a_full_standard_error_keeps_the_exit_status(run):
    with Path("/dev/full").open("w") as full:
        assert run("verify", stderr=full).returncode == 2


@pytest.mark.parametrize(
    "before",
    [
        *(PRESS_CTRL_C_AT_IMPORT.format(module=name) for name in ("typer", "numpy")),
        PRESS_CTRL_C_IN_A_FINALISER,
    ],
    ids=["typer", "numpy", "finaliser"],
)
def test_ctrl_c_at_an_awkward_moment(run, before):
    done = run("features", "a.txt", before=before)
    assert (done.returncode, done.stderr) == (130, "Stopped.\n")


def test_a_refusal_names_the_flag(run):
    done = run("features", "a.txt", "--top", "0")
    assert (done.returncode, done.stderr) == (2, "Error: --top 0 is out of range. It must be at least 1.\n")


def test_help_lists_the_commands_without_a_numerical_library(run):
    done = run("--help", before="import sys; sys.modules.update(numpy=None, numba=None, rich=None)")
    assert done.returncode == 0 and "verify" in done.stdout and "serve" in done.stdout

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from made_up_authors import books

import stylome
from stylome.errors import Cancelled
from stylome.runtime.context import running
from stylome.runtime.files import replacing, write_folder
from stylome.runtime.jit import is_tested_numba
from stylome.text.tokeniser import Tokeniser


def python(script, **options):
    return subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True, **options
    ).stdout


def test_help_loads_no_numerical_library():
    script = "import sys, stylome.cli; print(sorted({'numpy', 'numba', 'rich', 'flask'} & set(sys.modules)))"
    assert python(script).strip() == "[]"


def test_compiled_code_is_cached_when_the_install_cannot_be_written_to(tmp_path):
    package = tmp_path / "site" / "stylome"
    shutil.copytree(Path(stylome.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__"))
    (package / "text" / "__pycache__").touch()  # unlike permissions, this stops root too
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(tmp_path / "home"))
    environment = {**os.environ, **homes, "PYTHONPATH": str(package.parent), "NUMBA_CACHE_DIR": ""}
    script = (
        "from stylome.text import tokeniser as t; t.tokenise(t.encode('a b').copy()); "
        "print(len(t._find_tokens.stats.cache_hits))"
    )
    assert [python(script, env=environment).strip() for _ in range(2)] == ["0", "1"]


def test_an_interrupted_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "result.csv"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as file:
        file.write(b"half")
        raise KeyboardInterrupt
    assert [(entry.name, entry.read_text()) for entry in tmp_path.iterdir()] == [("result.csv", "old")]


def test_a_full_disk_leaves_nothing_half_written(tmp_path):
    resource = pytest.importorskip("resource")
    (tmp_path / "b.txt").write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))  # writing past this fails as on a full disk
    try:
        with pytest.raises(stylome.InputError, match=r"Cannot write .*b\.txt"):
            write_folder(tmp_path, {"a.txt": "fits", "b.txt": "too long" * 50, "c.txt": "fits"}, ())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [(entry.name, entry.read_text()) for entry in tmp_path.iterdir()] == [("b.txt", "old")]


def test_a_listener_can_cancel():
    def cancel(label, done, total):
        raise Cancelled

    with pytest.raises(Cancelled), running(listener=cancel):
        stylome.features(stylome.Corpus(books()))


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_long_job_with_no_file_and_no_traceback(tmp_path):
    for name, text in books([f"Writer{letter}" for letter in "ABCDEFGHIJKLMNOPQRST"], 20).items():
        (tmp_path / f"{name}.txt").write_text(text)
    command = ["cluster", ".", "--measure", "kendall-b", "--bootstrap", "10000", "-o", "tree.svg"]
    with subprocess.Popen(
        [sys.executable, "-m", "stylome", *command],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert "%" in process.stderr.readline()  # progress, so the work has begun
        time.sleep(0.2)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 130
    assert {path.suffix for path in tmp_path.iterdir()} == {".txt"}


@pytest.mark.skipif(not is_tested_numba(), reason="a later Numba loads its compiler")
def test_a_later_run_counts_without_loading_the_compiler():
    script = (
        "import sys; from stylome.text.tokeniser import Tokeniser; "
        "print(Tokeniser().words('One, two').strings(), 'numba.np.linalg' in sys.modules)"
    )
    Tokeniser().words("compiled here, if it never was")
    assert python(script).strip() == "['one', 'two'] False"


def test_a_cache_that_was_cut_short_is_made_anew(tmp_path):
    script = "from stylome.text.counting import *; print(tally([np.array([3, 3], np.int32)]).counts)"
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path)}
    python(script, env=environment)
    (index,) = tmp_path.rglob("*.nbi")
    index.write_bytes(b"")
    assert python(script, env=environment).strip() == "[2]"

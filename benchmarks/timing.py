"""Timing a call, and timing a whole process with its peak memory."""

import os
import subprocess
import sys
import time
from pathlib import Path
from timeit import repeat

STYLOME = [sys.executable, "-m", "stylome"]
PEER_SCRIPTS = Path(__file__).with_name("peer_scripts.py")


def best_seconds(job, runs=3):
    return min(repeat(job, number=1, repeat=runs))


def process(command, runs=1, **options):
    """The least seconds and the peak megabytes of a command."""
    return min(_once(command, **options) for _ in range(runs))


def _once(command, **options):
    started = time.perf_counter()
    child = subprocess.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
    )
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    if status:
        raise RuntimeError(f"{command} failed")
    return time.perf_counter() - started, usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def shown(timed):
    return f"{timed[0]:.1f} s, {timed[1]:,.0f} MB"


def peer_program(name, program="python"):
    """A program in the peer's own environment under $STYLOME_PEERS, which is made on first use."""
    home = Path(os.environ.get("STYLOME_PEERS", ".peers"), name).absolute()
    if not (home / "bin" / program).exists():
        subprocess.run([os.environ.get("STYLOME_PEERS_PYTHON", "python3.12"), "-m", "venv", home], check=True)
        subprocess.run([home / "bin" / "pip", "install", "--quiet", name], check=True)
    return home / "bin" / program

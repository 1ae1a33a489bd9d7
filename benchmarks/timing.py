"""Timing a call, and timing a whole process with its peak memory."""

import os
import subprocess
import sys
from pathlib import Path
from timeit import repeat

STYLOME = [sys.executable, "-m", "stylome"]
PEER_SCRIPTS = Path(__file__).with_name("peer_scripts.py")
# A child's peak memory starts from its parent's, so a small process stands between.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def best_seconds(job, runs=3):
    return min(repeat(job, number=1, repeat=runs))


def process(command, runs=1, **options):
    """The least seconds and the peak megabytes of a command."""
    return min(_once(command, **options) for _ in range(runs))


def _once(command, **options):
    printed = subprocess.check_output([sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)], **options)
    seconds, peak = map(float, printed.split())
    return seconds, peak / (1 << 20 if sys.platform == "darwin" else 1 << 10)


def shown(timed):
    return f"{timed[0]:.1f} s, {timed[1]:,.0f} MB"


def peer_program(name, program="python"):
    """A program in the peer's own environment under $STYLOME_PEERS, which is made on first use."""
    home = Path(os.environ.get("STYLOME_PEERS", ".peers"), name).absolute()
    if not (home / "bin" / program).exists():
        subprocess.run([os.environ.get("STYLOME_PEERS_PYTHON", "python3.12"), "-m", "venv", home], check=True)
        subprocess.run([home / "bin" / "pip", "install", "--quiet", name], check=True)
    return home / "bin" / program

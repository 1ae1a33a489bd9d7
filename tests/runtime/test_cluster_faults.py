"""A Dask cluster that fails ends the work with a plain message. Each is started here, on loopback."""

import logging
import subprocess
import sys
import time
from subprocess import PIPE

import pytest

from stylome import InputError
from stylome.advice import COMMAND_LINE, Option, worded
from stylome.corpus.formats.decoding import decode
from stylome.runtime import cluster as connection
from stylome.runtime.context import running
from stylome.runtime.executor import connected, parallel_map

distributed = pytest.importorskip("distributed")
OPTIONS = {
    "n_workers": 1,
    "threads_per_worker": 1,
    "processes": False,
    "host": "127.0.0.1",
    "protocol": "tcp://",
    "dashboard_address": "127.0.0.1:0",
}


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setattr(connection, "_POLL_SECONDS", 0.05)
    with distributed.LocalCluster(**OPTIONS) as local:
        yield local


def run(address, monkeypatch, fault):
    with connected(address) as client, running(client=client):
        results = parallel_map(time.sleep, [0.05] * 50, "Waiting")
        next(results)
        monkeypatch.setattr(connection, "_WORKERS_SECONDS", 0.3)
        fault()
        list(results)


def test_a_scheduler_without_workers(cluster, monkeypatch):
    cluster.scale(0)
    cluster.sync(cluster._correct_state)
    with connected(cluster.scheduler_address) as client, running(client=client):
        monkeypatch.setattr(connection, "_WORKERS_SECONDS", 0.3)
        with pytest.raises(InputError, match="has no workers") as refusal:
            list(parallel_map(abs, [1], "Waiting"))
    assert refusal.value.advice.options == [Option("scheduler")]


def test_all_workers_are_lost_midway(cluster, monkeypatch):
    with pytest.raises(InputError, match="has no workers"):
        run(cluster.scheduler_address, monkeypatch, lambda: cluster.scale(0))


def test_the_scheduler_is_killed_midway(monkeypatch, caplog):
    script = f"import distributed as d; c = d.LocalCluster(**{OPTIONS}); print(c.scheduler_address); input()"
    monkeypatch.setattr(logging.getLogger("distributed"), "propagate", True)
    with subprocess.Popen([sys.executable, "-uc", script], stdin=PIPE, stdout=PIPE, text=True) as scheduler:
        address = scheduler.stdout.readline().strip()
        with pytest.raises(InputError, match="stopped answering"):
            run(address, monkeypatch, scheduler.kill)
    assert not caplog.records


def test_a_refusal_on_a_worker_keeps_its_remedy(cluster):
    with connected(cluster.scheduler_address) as client, running(client=client):  # noqa: SIM117
        with pytest.raises(InputError) as refusal:
            list(parallel_map(decode, [bytes(range(256)) * 4], "Reading"))
    assert worded(refusal.value.advice, COMMAND_LINE).endswith("name its --encoding.")

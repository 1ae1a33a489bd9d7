"""A real scheduler and two worker processes, on loopback."""

import pytest
from made_up_authors import books, prose

import stylome
from stylome.corpus import scan
from stylome.runtime.context import running

distributed = pytest.importorskip("distributed")
CYRILLIC = str.maketrans("abdegiklmnoprsu", "абдегиклмнопрсу")


@pytest.fixture(scope="module")
def cluster():
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as local:
        yield local


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    root = tmp_path_factory.mktemp("dask")
    (root / "texts").mkdir()
    for name, text in books([f"Writer{letter}" for letter in "ABCDEFGH"], 3, 700).items():
        (root / "texts" / f"{name}.txt").write_text(text.translate(CYRILLIC), "utf-8")
    for number in range(24):
        problem = root / "pan" / f"RU{number:03}"
        problem.mkdir(parents=True)
        for name, author in (("known01", 20 + number), ("unknown", 20 + number + number % 2)):
            (problem / f"{name}.txt").write_text(
                prose(author, len(name) + number + name.count("u"), 400).translate(CYRILLIC), "utf-8"
            )
    return root


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(scan, "_BATCH_BYTES", 10_000)


@pytest.mark.parametrize(
    "job",
    [
        lambda root, **where: stylome.features(root / "texts", features="chars:3", **where),
        lambda root, **where: stylome.distances(root / "texts", sample=20, nearest=3, **where),
        lambda root, **where: stylome.pan_predict(root / "pan", reference=root / "texts", **where),
    ],
    ids=["counting", "distances", "problems"],
)
def test_results_are_identical(cluster, folder, job):
    assert job(folder, scheduler=cluster.scheduler_address).to_dict() == job(folder, jobs=1).to_dict()


def test_a_worker_may_be_killed_midway(cluster, folder):
    killed = []

    def kill_one(label, done, total):
        if done == 2 and not killed:
            killed.append(cluster.workers[0].process.process.pid)
            pytest.importorskip("psutil").Process(killed[0]).kill()

    with running(listener=kill_one):
        survived = stylome.features(folder / "texts", scheduler=cluster.scheduler_address)
    assert killed and survived.to_dict() == stylome.features(folder / "texts").to_dict()

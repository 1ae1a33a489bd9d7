import json
import random
import subprocess
import sys

import pytest
from corpus.saving import PARAGRAPHS, SAVERS, write
from typer.testing import CliRunner

import stylome
from stylome.cli import app
from stylome.corpus.checks import warn_of_flaws
from stylome.corpus.scan import load
from stylome.reuse import copies as sharing
from stylome.runtime.context import running


def prose(seed, words=1200, letters="abcdefgh"):
    rng = random.Random(seed)
    return " ".join("".join(rng.choices(letters, k=4)) for _ in range(words))


SOUND = {"Ann_One": prose(1), "Ann_Two": prose(2)}


@pytest.mark.parametrize(
    ("added", "flaws"),
    [
        ({}, {}),
        ({"x": prose(3, 999)}, {"short": {"x"}}),
        ({"x": prose(3, 25_000)}, {"unequal lengths": {"Ann_One", "x"}}),
        ({"x": prose(1).upper().replace(" ", ",\n")}, {"duplicate": {"Ann_One", "x"}}),
        ({"x": f"{prose(3)} {prose(2, 100)}"}, {"shared passage": {"Ann_Two", "x"}}),
        ({"x": f"{prose(3)} {prose(2, 15)}"}, {}),
        ({"x": f"{prose(3)} {prose(4, 200, 'абвг')}"}, {"mixed scripts": {"x"}}),
        ({"x": prose(3, letters="абвг")}, {"other script": {"x"}}),
        ({"x": prose(3) + " cafÃ©" * 3}, {"garbled": {"x"}}),
        ({"x": prose(3) + "<br />" * 3}, {"markup": {"x"}}),
        ({"Bo_Saga1": prose(3), "Bo_Saga2": prose(4)}, {"one work": {"Bo_Saga1", "Bo_Saga2"}}),
    ],
)
def test_flaws(added, flaws):
    result = stylome.inspect(stylome.Corpus(SOUND | added))
    assert {flaw.kind: set(flaw.documents) for flaw in result.flaws} == flaws
    assert len(result.warnings) == len(flaws)


@pytest.mark.parametrize(("bytes_compared", "tolerance"), [(10**9, 0), (4_000, 0.2)])
def test_the_length_of_a_shared_passage(monkeypatch, bytes_compared, tolerance):
    monkeypatch.setattr(sharing, "_BYTES_COMPARED", bytes_compared)
    (passage,) = stylome.inspect(stylome.Corpus([prose(1), f"{prose(2)} {prose(1, 600)}"])).shared_passages
    assert passage.words == pytest.approx(600, rel=tolerance)


def test_analyses_warn_once_for_each_kind_of_flaw():
    corpus = stylome.Corpus(["the same"] * 50 + ["another"])
    with running(warnings=[], hashes={}) as run:
        load(corpus)
        warn_of_flaws(corpus.documents, [2] * 50 + [5000])
    short, unequal, duplicate = run.warnings
    assert "50 texts" in short
    assert "5,000 words (text 51)" in unequal
    assert "text 1 = text 2" in duplicate


def test_the_table_has_the_metadata(tmp_path):
    write(tmp_path, {"a.txt": "One two.", "metadata.csv": "file,genre,words\na,verse,many"})
    (row,) = stylome.inspect(tmp_path).to_frame().to_dict("records")
    assert (row["document"], row["words"], row["genre"], row["metadata words"]) == ("a", 2, "verse", "many")


def test_the_command(tmp_path):
    def run(*options):
        return CliRunner().invoke(app, ["inspect", str(tmp_path), *options])

    write(tmp_path, {"Ann_Letter.docx": SAVERS["docx"](PARAGRAPHS), "empty.txt": ""})
    refused = subprocess.run(
        [sys.executable, "-m", "stylome", "inspect", tmp_path], capture_output=True, text=True
    )
    assert refused.returncode == 2
    assert "empty.txt: It is empty" in refused.stderr
    (document,) = json.loads(run("--json", "--skip-unreadable").stdout)["documents"]
    assert (document["author"], document["format"], document["script"]) == ("Ann", "docx", "Latin")
    assert "deleted text" in run("--skip-unreadable").stdout

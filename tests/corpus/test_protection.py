"""No output replaces a file of a corpus that was given, whatever became of that file."""

import os

import pytest
from corpus.saving import write, zipped
from made_up_authors import books, prose

import stylome
from stylome import InputError
from stylome.runtime.files import write_folder

TEXTS = {"Ann_A.txt": "the cat and the dog", "Ann_B.txt": "a cat or a dog", "Bo_C.txt": "the bird and a bee"}
UNREAD = {
    "results.csv": "a,b\n1,2\n",
    "README.txt": "About these texts.",
    "labels.json": "{}",
    ".hidden.csv": "text\nwords\n",
    ".private/notes.txt": "words",
    "empty.txt": "",
}


def assert_kept(result, path):
    """Try the write that `save` makes, so that the file's extension need not be one of the result's."""
    before = path.read_bytes()
    with pytest.raises(InputError, match="one of the inputs"):
        write_folder(path.parent, {path.name: "lost"}, result.input_paths)
    assert path.read_bytes() == before


@pytest.fixture
def folder(tmp_path):
    return write(tmp_path / "texts", TEXTS)


@pytest.mark.parametrize("name", [*TEXTS, *UNREAD, "other.zip"])
def test_a_file_that_was_read_filtered_out_or_skipped(folder, name):
    write(folder, {**UNREAD, "other.zip": zipped({"Cy_D.txt": "words"})})
    assert_kept(stylome.features(folder, where="author=Ann", skip_unreadable=True), folder / name)


def test_a_new_file_may_go_into_the_corpus_but_is_then_a_part_of_it(folder):
    stylome.features(folder).save(folder / "table.csv")
    with pytest.raises(InputError, match="Save the output outside the corpus"):
        stylome.features(folder).save(folder / "table.csv")


def test_an_older_output_beside_the_corpus_is_replaced(folder):
    older = write(folder, {"table.csv": "old", "../texts.csv": "old"})
    stylome.features(sorted(folder.glob("*.txt"))).save(older / "table.csv")
    (folder / "loop").symlink_to(folder)
    stylome.features(folder, skip_unreadable=True).save(older / "../texts.csv")
    assert "Ann_A" in (older / "table.csv").read_text() and "Ann_A" in (older / "../texts.csv").read_text()


def test_named_files_and_the_table_beside_them(folder):
    write(folder, {"metadata.csv": "file,year\nAnn_A,1\nAnn_B,1\nBo_C,2\n"})
    result = stylome.features(sorted(folder.glob("*.txt")), where="year=1")
    assert_kept(result, folder / "Bo_C.txt")
    assert_kept(result, folder / "metadata.csv")


def test_files_that_links_lead_to(folder, tmp_path):
    outside = write(
        tmp_path / "outside", ["soft.json", "hard.json", "linked/deep/a.json", "linked/.b/c.json"]
    )
    (folder / "soft.json").symlink_to(outside / "soft.json")
    os.link(outside / "hard.json", folder / "hard.json")
    (folder / "linked").symlink_to(outside / "linked")
    (outside / "back.txt").symlink_to(folder / "Bo_C.txt")
    result = stylome.features(folder, where="author=Ann")
    for name in ("soft.json", "hard.json", "linked/deep/a.json", "linked/.b/c.json", "back.txt"):
        assert_kept(result, outside / name)


@pytest.mark.parametrize(
    "part",
    [
        lambda corpus: stylome.read_corpus(corpus, where={"author": "Ann"}),
        lambda corpus: corpus[:2],
        lambda corpus: [corpus[0], corpus["Ann_B"]],
        lambda corpus: stylome.Corpus(document for document in corpus if document.author == "Ann"),
        lambda corpus: stylome.Corpus(["a fox"]) + corpus[:1],
    ],
)
def test_a_part_of_a_corpus_that_was_read_earlier_and_elsewhere(folder, monkeypatch, part):
    monkeypatch.chdir(folder.parent)
    corpus = part(stylome.read_corpus("texts"))
    monkeypatch.chdir(folder)
    assert_kept(stylome.features(corpus), folder / "Bo_C.txt")


def test_every_role(tmp_path):
    others = {f"others/{name}.txt": text for name, text in books(["Al", "Bo", "Cy"], 2, 600).items()}
    notes = [f"{role}/notes.json" for role in ("questioned", "known", "others")]
    write(write(tmp_path, notes), {"questioned/q.txt": prose(7), "known/k.txt": prose(8), **others})
    questioned, known, others = (tmp_path / role for role in ("questioned", "known", "others"))
    verified = stylome.verify(questioned, known=known, reference=others)
    for name in notes:
        assert_kept(verified, tmp_path / name)
    assert_kept(stylome.attribute(questioned, candidates=others, method="delta"), others / "notes.json")


def test_a_pan_folder(tmp_path):
    texts = {
        f"pan/EN00{n}/{name}.txt": prose(n, len(name), 200) for n in (1, 2) for name in ("known01", "unknown")
    }
    labels = {"pan/truth.txt": "EN001 Y\nEN002 N\n", "pan/contents.json": "{}"}
    write(tmp_path, {**texts, **labels, "out/answers.txt": "EN001 0.9\nEN002 0.1\n"})
    assert_kept(stylome.pan_predict(tmp_path / "pan"), tmp_path / "pan/truth.txt")
    assert_kept(stylome.pan_score(tmp_path / "out", tmp_path / "pan"), tmp_path / "pan/contents.json")

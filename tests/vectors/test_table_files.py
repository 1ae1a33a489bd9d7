import numpy as np
import pytest
from made_up_authors import books

import stylome
from stylome import Corpus, InputError

AWKWARD = Corpus({'Ann_"x" \\': 'the "cat" = 1, - a b', "=Bob_y": "a dog, 'the' \\ dog", "Ünal_z": "the b"})


@pytest.mark.parametrize("extension", [".csv", ".txt", ".json"])
@pytest.mark.parametrize("features", ["words", "chars:1"])
def test_a_saved_table_reads_back(tmp_path, extension, features):
    saved = stylome.features(AWKWARD, features=features, keep_typography=True)
    saved.save(tmp_path / f"table{extension}")
    read = stylome.features(table=tmp_path / f"table{extension}")
    assert read.features == saved.features
    assert [(d.name, d.author) for d in read.documents] == [(d.name, d.author) for d in saved.documents]
    np.testing.assert_allclose(read.frequencies, saved.frequencies, rtol=1e-14)


@pytest.mark.parametrize(
    "content",
    [
        '"A_x" "B_y"\r\n"the" 1.5 2\r\n"of" 0 1e-1\r\n\r\n',
        "My table;;\n\nDocument;the;of\nA_x;1,5;0\nB_y;2;0,1\n;;\n",
        "document, the, of\nA_x, 1.5, 0\nB_y, 2, 0.1\n",
        "feature\tA_x\tB_y\nthe\t1.5\t2\nof\t0\t0.1\n",
    ],
)
def test_tables_as_people_save_them(tmp_path, content):
    (tmp_path / "t").write_bytes(content.encode("utf-8-sig"))
    assert stylome.features(table=tmp_path / "t").frequencies.tolist() == [[1.5, 0], [2, 0.1]]
    assert stylome.features(table=tmp_path / "t", culling=100).features == ("the",)
    assert stylome.features(table=tmp_path / "t", where="author=B", start=2).frequencies.tolist() == [[0.1]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ('"A" "B"\n"the" 1\n', "1 numbers"),
        ('"A" "B"\n"the" 1 NA\n', "'NA' in place of a number"),
        (",the,of\nA,1,2\nB,2,3\n", "does not say what the rows are"),
        ("document,the\nA,250\n", "per cent"),
        ("document,the\nA,nan\n", "per cent"),
        ("document,the\nA,1\nA,2\n", "more than one text"),
        ("document,the\nA,1\nB,2\nTotal,3\n", "summary"),
        ("document,the\n", "no frequencies"),
        ('{"documents": 3}', "not a frequency table"),
    ],
)
def test_a_bad_table_is_refused_by_name(tmp_path, content, message):
    (tmp_path / "bad.csv").write_text(content)
    with pytest.raises(InputError, match=f"bad.csv: .*{message}"):
        stylome.features(table=tmp_path / "bad.csv")


def test_a_table_gives_the_same_tree_and_is_never_overwritten(tmp_path):
    corpus, path = Corpus(books()), tmp_path / "table.csv"
    stylome.features(corpus).save(path)
    tree = stylome.cluster(table=path)
    np.testing.assert_allclose(tree.linkage, stylome.cluster(corpus, features="words").linkage)
    with pytest.raises(InputError, match="one of the inputs"):
        tree.save(path)
    for needs_texts in ({"bootstrap": 5}, {"features": "chars:3"}, {"sample": 100}):
        with pytest.raises(InputError, match="needs the texts"):
            stylome.cluster(table=path, **needs_texts)


def test_a_saved_word_list_chooses_the_same_features(tmp_path):
    corpus = Corpus(books())
    stylome.features(corpus, top=7, wordlist=True).save(tmp_path / "wordlist.txt")
    listed = stylome.features(corpus, features=f"@{tmp_path / 'wordlist.txt'}")
    assert listed.features == stylome.features(corpus, top=7).features

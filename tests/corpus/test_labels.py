import random
from pathlib import Path

import pandas
import pytest
from corpus.saving import write, zipped

import stylome
from stylome import InputError
from stylome.corpus.reader import read_stored


def read(folder, names, **options):
    return stylome.read_corpus(write(folder, [f"{name}.txt" for name in names]), **options)


@pytest.mark.parametrize(
    "expected",
    [
        {"Austen_Emma": "Austen", "Austen_Pride": "Austen", "austen_Sense": "Austen", "riddle": None},
        {"Arnim,-Ludwig_Title 1": "Arnim,-Ludwig", "Cao_001": "Cao", "Толстой_Война": "Толстой"},
        {"Cao_001": "Cao", "Cao_002": "Cao"},
        {"A_1": "A", "B_1": "B", "author1_x": "author1"},
        {"Anon_Clara": None, "Disputed_49": None, "Unknown_1": None, "Jay_2": "Jay"},
        dict.fromkeys(["scan_01", "2019_letter", "known_0", "known01", "q01", "The_Tempest", "IMG_4"]),
        {"Page_Essays": "Page", "PT_1": "PT", "Eliot_1": "Eliot", "Hardy_1": "Hardy"},
        {"Page/a": "Page", "Eliot/b": "Eliot"},
        dict.fromkeys(["Page_1", "Page_2"]),
        dict.fromkeys(["DSC_01", "DSC_02"]),
        dict.fromkeys(["Emma", "Persuasion", "Pride_and_Prejudice", "ENG18471_Bronte"]),
        {"Austen/Emma_1": "Austen", "Austen/Pride_1": "Austen", "Dickens/Bleak_House": "Dickens"},
        {"Austen/Dickens_Emma": "Austen", "Eliot/Mill": "Eliot", "Hardy_Tess": "Hardy", "riddle": None},
        {"train/Ann/1": "Ann", "test/Ann/2": "Ann", "train/Bo/letters/3": "Bo"},
        {"candidate00001/known00001": "candidate00001", "unknown/unknown00001": None},
        {"primary_set/Austen_Emma": "Austen", "secondary_set/Eliot_Mill": "Eliot"},
        {"caesar_dev/cice_ami_1": "cice", "caesar_dev/tac_agri_1": "tac", "caesar_test/x_alex_1": "x"},
        {"Victorians/Eliot_Mill": "Eliot", "Victorians/Hardy_Tess": "Hardy"},
        {"Austen/Emma_vol1": "Austen", "Austen/Pride_vol1": "Austen"},
        {"Austen/Emma_vol1": "Austen", "Eliot/Silas_Marner": "Eliot", "Hardy/Tess_vol1": "Hardy"},
        {"Known writings/Trollope/Barchester_Towers": "Trollope", "English novels/Eliot_Mill": "Eliot"},
        {"Smith letters/1": "Smith letters", "Anonymous 1/a": "Anonymous 1", "Anonymous 2/a": "Anonymous 2"},
        {"user18471_2": "user18471", "AW_ Termin": None, "Dear_John": None},
        {"Ann/known/known_0": "Ann", "Ann/questioned/q00": None, "2019/Bo/a": "Bo"},
    ],
    ids=lambda expected: next(iter(expected)),
)
def test_authors(tmp_path, expected):
    corpus = read(tmp_path, expected)
    found = {d.source.path.relative_to(tmp_path).with_suffix("").as_posix(): d.author for d in corpus}
    assert found == expected


@pytest.mark.parametrize(
    "works",
    [
        [["caesar_gall1_1", "caesar_gall1_3"], ["caesar_gall2_1"], ["hirtius_gall8_1", "hirtius_gall8_2"]],
        [["Dostoevsky_Karamazow1", "Dostoevsky_Karamazow2"], ["Dostoevsky_Idiot"]],
        [["Madison_10"], ["Madison_14"], ["Disputed_49"], ["Disputed_50"]],
        [["Ann_letter_1"], ["Ann_letter_2"], ["Bo_Saga vol 1", "Bo_Saga vol. 2"]],
        [["known_0"], ["known_1"], ["q01"], ["q02"], ["unknown1"], ["unknown2"]],
        [["Ann/known01"], ["Ann/known02"], ["Bo/Bo_1"], ["Bo/Bo_2"]],
        [["Ann/Poems"], ["Bo/Poems"]],
        [["A11978"], ["A11992"], ["Ann/A11978"], ["Ann/A11992"], ["Ann_Report_1809"], ["Ann_Report_1810"]],
        [["train/Ann/1"], ["test/Ann/1"], ["train/Bo_Saga_1", "test/Bo_Saga_2"]],
        [["Ann/Emma_vol1", "Ann/Emma_vol2"], ["Ann/Pride_vol1"]],
        [["Ann/Emma/ch1", "Ann/Emma/ch2"], ["Ann/Pride/ch1", "Ann/Pride/ch2"], ["Bo/War1", "Bo/War2"]],
    ],
    ids=lambda works: works[0][0],
)
def test_works(tmp_path, works):
    found = {}
    for d in read(tmp_path, [name for work in works for name in work]):
        found.setdefault(d.work, set()).add(d.source.path.relative_to(tmp_path).as_posix()[:-4])
    assert sorted(map(sorted, found.values())) == sorted(map(sorted, works))


STEMS = "Emma Emma_1 Emma_vol2 Austen_Emma Austen_Pride2 Madison_10 letter_1 A11978 Page_1 Anon_3 x".split()
FOLDERS = ["", "Austen/", "Eliot/", "train/", "Known writings/Eliot/", "Austen/Emma/", "unknown/", "2019/"]
CONTENTS = {".txt": "words", ".csv": "text\nwords\nmore", ".jsonl": '{"text": "words", "author": "Cy"}'}


@pytest.mark.parametrize("seed", range(12))
def test_no_file_changes_the_author_or_the_work_of_another(tmp_path, seed):
    choose = random.Random(seed).choice
    names = {choose(FOLDERS) + choose(STEMS) + choose([*CONTENTS, ".txt"]) for _ in range(10)}
    root = choose(["Trollope", "corpus"])

    def labels(folder, own):
        write(folder, {name: CONTENTS[Path(name).suffix] for name in own})
        return {
            d.source.label.removeprefix(str(folder)): (d.author, d.work) for d in stylome.read_corpus(folder)
        }

    together = labels(tmp_path / root, names)
    for number, name in enumerate(names):
        assert labels(tmp_path / str(number) / root, [name]).items() <= together.items()


def test_rows_never_take_their_author_from_their_file(tmp_path):
    write(tmp_path, {"Austen_Emma.txt": "a", "Dickens_Hard.txt": "b", "shop_reviews.csv": "text\nc\nd\ne"})
    assert [d.author for d in stylome.read_corpus(tmp_path)] == ["Austen", "Dickens", None, None, None]


def test_a_work_is_chosen_by_its_title_alone(tmp_path):
    assert len(read(tmp_path, ["Ann/Emma_1", "Ann/Emma_2", "Ann/Pride"], where="work=emma")) == 2


def test_names_take_as_much_path_as_makes_them_unique(tmp_path):
    write(tmp_path, ["a/x/one.txt", "b/x/one.txt", "b/y/one.txt", "b/two.txt", "b/two.md", "b/three.txt"])
    names = {d.name for d in stylome.read_corpus(tmp_path)}
    assert names == {"a/x/one", "b/x/one", "y/one", "two.txt", "two.md", "three"}


def test_rows_with_one_id_stay_distinct(tmp_path):
    corpus = stylome.read_corpus(write(tmp_path, {"shop_reviews.csv": "id,text\nx,one\nx,two\n"}))
    assert [(d.name, d.author) for d in corpus] == [("x (1)", None), ("x (2)", None)]


def test_each_given_folder_is_an_author_and_no_file_comes_twice(tmp_path):
    write(tmp_path, ["Ann/Hard_Times.txt", "Ann/b.txt", "Bo/c.txt", "Bo/d.txt"])
    corpus = stylome.read_corpus([tmp_path / "Ann", tmp_path / "Bo", tmp_path / "Bo/c.txt"])
    assert [d.author for d in corpus] == ["Ann", "Ann", "Bo", "Bo"]


@pytest.mark.parametrize(
    "expected",
    [
        {"Ann/Emma_1": "Ann", "Ann/Emma_2": "Ann", "Bo/Bleak_House": "Bo", "Bo/Hard_Times": "Bo"},
        {"old/Ann_Emma": "Ann", "old/Bo_Mill": "Bo", "web/Ann_Pride": "Ann", "web/Cy_Tess": "Cy"},
        {"essays/Ann_1": "Ann", "essays/Bo_1": "Bo", "misc/riddle": None},
        {"austen/Emma": "austen", "eliot/Mill": "eliot"},
        {"Austen/Emma/ch1": "Austen", "Eliot/Mill/ch1": "Eliot"},
        {"Austen/Emma_vol1": "Austen", "Austen/Pride_vol1": "Austen"},
        {"Federalist/Madison_10": "Madison"},
        {"strangers/a": None, "strangers/b": None},
    ],
)
def test_authors_in_several_given_folders(tmp_path, expected):
    write(tmp_path, [f"{name}.txt" for name in expected])
    corpus = stylome.read_corpus(list(dict.fromkeys(tmp_path / name.split("/")[0] for name in expected)))
    assert [d.author for d in corpus] == list(expected.values())


def test_a_zip_is_read_like_the_folder_it_was_made_from(tmp_path):
    files = {
        "Thesis/Zoë/a.txt": "one",
        "Thesis/Bo/b.txt": "two",
        "Thesis/metadata.csv": "file,year\na,1\nb,2",
    }
    corpus = stylome.read_corpus(write(tmp_path, {"all.zip": zipped(files)}) / "all.zip")
    assert [(d.author, d.column("year"), d.text) for d in corpus] == [("Bo", "2", "two"), ("Zoë", "1", "one")]


@pytest.mark.parametrize(
    "table",
    [
        "file,author,work,genre\nAnn/Cy_a.txt,Di,W,verse\nAnn/007.txt,,,prose\n",
        "\ufeffMy corpus;;;\r\n;;;\r\n Genre ;AUTHOR;Work;File Name\r\n"
        "verse; Di ;W;cy_A\r\n;;;\r\nprose;;;7\r\n",
        "sep=;\nTitle;Author;Work;Genre\nAnn\\Cy_a.txt;Di;W;verse\n007.txt;Anon;;prose",
        "file\tauthor\twork\tgenre\t\nCy_a\tDi\tW\tverse\t\n007\t?\t\tprose\t\n".encode("utf-16"),
    ],
)
def test_the_table_wins(tmp_path, table):
    corpus = read(write(tmp_path, {"Metadata.CSV": table}), ["Ann/Cy_a", "Ann/007"])
    labels = [(d.author, d.work, d.column("Genre")) for d in corpus]
    assert labels == [(None, "Ann/007", "prose"), ("Di", "W", "verse")]
    assert corpus.authors_from.endswith("Metadata.CSV")
    assert not corpus.warnings


def test_the_table_labels_single_files_and_is_never_overwritten(tmp_path):
    write(tmp_path, {"a.txt": "one", "b.txt": "two", "metadata.csv": "file,author\na,Ann\nb,Bo"})
    result = stylome.inspect(tmp_path / "a.txt")
    assert result.documents[0].author == "Ann"
    with pytest.raises(InputError, match="one of the inputs"):
        result.save(tmp_path / "metadata.csv")


def test_a_table_given_with_the_folders_beside_it_labels_them(tmp_path):
    write(tmp_path, ["X/a.txt", "Y/a.txt", "Y/b.txt", "c.txt"])
    outer = "file,author\nX/a,Ann\nY/a,Bo\nY/b,Bo\nc,Di\nZ/d,Ed"
    write(tmp_path, {"metadata.csv": outer, "Y/metadata.csv": "file,author\nb,Cy"})
    write(tmp_path, {"Z.zip": zipped({"d.txt": "words"})})
    corpus = stylome.read_corpus(sorted(tmp_path.iterdir()))
    assert [d.author for d in corpus] == ["Ann", "Bo", "Cy", "Ed", "Di"]
    assert corpus.documents == stylome.read_corpus(tmp_path).documents


def test_the_table_in_an_uploaded_zip_labels_no_other_upload(tmp_path):
    packed = zipped({"a.txt": "one", "metadata.csv": "file,author\na,Ann"})
    write(tmp_path, {"1": packed, "2": "two"})
    corpus, problems, _ = read_stored({"known.zip": tmp_path / "1", "a.txt": tmp_path / "2"})
    assert {d.text: d.author for d in corpus} == {"one": "Ann", "two": None}
    assert not problems


def test_rows_and_files_that_do_not_meet_are_reported(tmp_path):
    corpus = read(write(tmp_path, {"metadata.csv": "file,author\na,Ann\ntypo,Bo"}), ["a", "b"])
    stray, unlisted = corpus.warnings
    assert "typo" in stray
    assert "b.txt" in unlisted


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ("file,author\na,Ann", "could be any of"),
        ("file,author\nX/a,Ann\nX/a.txt,Bo", "The rows at line 2 and line 3 differ"),
        ("title,author\nEmma,Ann", "column 'file'"),
        ("file,author,Author\nX/a,Ann,Bo", "more than one column 'author'"),
        ("file,author\nX/a,Austen, Jane", "line 2 has 3 cells"),
    ],
)
def test_an_ambiguous_table_is_refused(tmp_path, table, message):
    with pytest.raises(InputError, match=f"metadata.csv: .*{message}"):
        read(write(tmp_path, {"metadata.csv": table}), ["X/a", "Y/a"])


PAPERS = stylome.Corpus(
    pandas.DataFrame(
        {"text": [*"abcd"], "Author": ["Jay", "Jay, John", "Disputed", None], "year": [1, 2, 2, None]}
    )
)


@pytest.mark.parametrize(
    ("where", "texts"),
    [
        ("author=jay", "a"),
        ("Author=Jay, John,Disputed", "bc"),
        ("author=unknown", "cd"),
        (["year=2", "author=Jay,Disputed"], "c"),
    ],
)
def test_where(where, texts):
    assert "".join(d.text for d in stylome.read_corpus(PAPERS, where=where)) == texts


@pytest.mark.parametrize(
    ("where", "message"),
    [
        ("author", "no '='"),
        ("yaer=1", "Did you mean 'year'"),
        ("author=Jay,Dispted", "dispted"),
        (["year=2", "author=Jay"], "No document"),
    ],
)
def test_a_bad_where_is_refused(where, message):
    with pytest.raises(InputError, match=message):
        stylome.read_corpus(PAPERS, where=where)


def test_a_corpus_from_strings():
    corpus = stylome.Corpus(["one", "two"], authors=["Ann", None], works=["W", None], names=["a", "b"])
    assert [(d.name, d.author, d.work, d.text) for d in corpus] == [
        ("a", "Ann", "W", "one"),
        ("b", None, "b", "two"),
    ]
    assert stylome.Corpus({"Austen_Emma": "text"}).documents[0].author == "Austen"
    assert stylome.Corpus(corpus.documents).documents == corpus.documents
    with pytest.raises(InputError, match="one author for each of the 2 texts"):
        stylome.Corpus(["one", "two"], authors=["Ann"])
    with pytest.raises(InputError, match=r"stylome\.Corpus"):
        stylome.read_corpus(["Some words. " * 100])

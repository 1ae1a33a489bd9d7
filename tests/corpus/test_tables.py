import json
from hashlib import sha256

import pandas
import pytest
from corpus.saving import workbook, write

import stylome
from stylome import InputError

SPEECHES = [("Quill", "The pond must be dredged."), ("Brandt", "?!")]


def read(folder, name, content, **options):
    return stylome.read_corpus(write(folder, {name: content}) / name, **options)


def said(corpus):
    return [(document.author, document.text) for document in corpus]


def saved(suffix, header, rows):
    records = [dict(zip(header, row, strict=True)) for row in rows]
    if suffix == "xlsx":
        return workbook({"Notes": [["About"], ["JUNK"]], "Data": [["Minutes"], [], header, *rows]})
    if suffix == "csv":
        return "\n".join(map(";".join, [header, *rows]))
    return json.dumps(records) if suffix == "json" else "\n".join(map(json.dumps, records))


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json", "jsonl"])
@pytest.mark.parametrize(
    ("header", "options"),
    [
        (["Author", "Text"], {}),
        (["speaker", "speech"], {}),
        (["screen_name", "Full Text"], {}),
        (["Автор", "Текст"], {}),
        (["Wer", "Was"], {"text_column": "was", "author_column": "Wer"}),
    ],
)
def test_columns_are_found_and_empty_rows_passed_over(tmp_path, suffix, header, options):
    rows = [SPEECHES[0], ("Ines", " "), SPEECHES[1]]
    corpus = read(tmp_path, f"minutes.{suffix}", saved(suffix, header, rows), **options)
    assert (said(corpus), corpus.empty_rows) == (SPEECHES, 1)
    assert len(stylome.inspect(corpus).documents) == 2


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        ("wer,was\nAnn,words", {}, "only: wer, was.*text_column"),
        ("post,comment\nwords,more", {}, "any of the columns post, comment.*text_column"),
        ("file,comment\na.txt,words", {}, "no column 'text'"),
        ("sender,speaker,text\nAnn,Bo,words", {}, "any of the columns sender, speaker.*author_column"),
        ("document,the,text\nEmma,4.1,0.02", {}, "only numbers"),
        ("name,answer\nEN01,Y\nEN02,N", {}, "only single words.*text_column"),
        ("who,text\nAnn,words", {"author_column": "whoo"}, "Did you mean 'who'"),
        ("who,text\nAnn,words", {"text_column": "nope"}, "Choose from: text, who"),
        ("who,text\nAnn,words", {"join": "whoo"}, "Did you mean 'who'"),
    ],
)
def test_in_doubt_the_columns_are_named(tmp_path, table, options, message):
    with pytest.raises(InputError, match=message):
        said(read(tmp_path, "a.csv", table, **options))


def test_a_named_column_may_be_in_one_of_an_analysis_s_tables(tmp_path):
    write(tmp_path, {"a.csv": "text\n" + "the pond froze " * 9, "b.csv": "was\n" + "a mill burnt down " * 9})
    found = stylome.contrast(tmp_path / "a.csv", tmp_path / "b.csv", text_column="was")
    assert [len(side.documents) for side in found.sides] == [1, 1]


def test_a_data_frame_takes_the_same_options():
    frame = pandas.DataFrame(SPEECHES, columns=["Wer", "Was"])
    assert said(stylome.read_corpus(frame, text_column="Was", author_column="Wer")) == SPEECHES


def test_json_may_wrap_its_rows_and_describe_its_people(tmp_path):
    rows = [{"user": {"id": 7, "screen_name": name}, "text": text} for name, text in SPEECHES]
    assert (
        said(read(tmp_path, "a.json", json.dumps({"count": 2, "data": [*rows, {"photo": "a.png"}]})))
        == SPEECHES
    )


def test_other_json_in_a_folder_is_skipped(tmp_path):
    others = {"truth.json": '{"a": true}', "metadata.json": '{"version": 1}', "cut.json": '[{"text": "a'}
    corpus = stylome.read_corpus(write(tmp_path, {"a.txt": "words", **others}))
    assert said(corpus) == [(None, "words")]
    assert all(name in " ".join(corpus.warnings) for name in others)


@pytest.mark.parametrize("suffix", ["xlsx", "json"])
def test_metadata_in_any_table(tmp_path, suffix):
    rows = [["007", "Ann", 1816], ["b.txt", "Bo", 1817]]
    header = ["file", "Writer", "year"]
    table = (
        workbook({"Notes": [["About"], ["JUNK"]], "Files": [header, *rows]})
        if suffix == "xlsx"
        else saved(suffix, header, rows)
    )
    corpus = stylome.read_corpus(write(tmp_path, {"007.txt": "a", "b.txt": "b", f"metadata.{suffix}": table}))
    assert [(d.author, d.column("year")) for d in corpus] == [("Ann", "1816"), ("Bo", "1817")]


def test_a_stray_cell_in_the_far_corner_is_refused(tmp_path):
    far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    with pytest.raises(InputError, match="cells"):
        said(read(tmp_path, "a.xlsx", workbook({"Data": [["text"], ["words"], far]})))


def test_text_or_a_page_that_is_named_as_a_workbook(tmp_path):
    for encoding in ("utf-8", "utf-16"):
        table = saved("csv", ["author", "text"], SPEECHES).replace(";", "\t").encode(encoding)
        assert said(read(tmp_path, "a.xls", table)) == SPEECHES
    with pytest.raises(InputError, match="web page"):
        said(read(tmp_path, "a.xls", "<html><table><tr><td>text, more text</td></tr></table>"))


def test_a_workbook_with_a_password(tmp_path):
    locked = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600) + "EncryptedPackage".encode("utf-16-le")
    with pytest.raises(InputError, match="encrypted"):
        said(read(tmp_path, "a.xlsx", locked))


def test_excel_s_escaped_carriage_return(tmp_path):
    corpus = read(tmp_path, "a.xlsx", workbook({"Data": [["text"], ["one_x000D_\ntwo"]]}))
    assert corpus[0].text.split() == ["one", "two"]


def test_join(tmp_path):
    table = (
        "author,room,text\n" + "".join(f"{'AB'[i % 2]},{'x' * (i < 11)},m{i}\n" for i in range(12)) + ",,last"
    )
    by_author, by_room = (read(tmp_path, "a.csv", table, join=column) for column in ("Author", "room"))
    assert [(d.name, d.author, d.text.split()) for d in by_author] == [
        ("A", "A", ["m0", "m2", "m4", "m6", "m8", "m10"]),
        ("B", "B", ["m1", "m3", "m5", "m7", "m9", "m11"]),
        ("a 13", None, ["last"]),
    ]
    assert [d.metadata.get("room") for d in by_author] == ["x", None, None]
    assert [(d.name, d.author) for d in by_room] == [("x", None), ("a 12", "B"), ("a 13", None)]


def test_the_record_has_the_hash_of_a_table_and_not_of_each_row(tmp_path):
    table = "author,text\nAnn,one\nAnn,two\n"
    for join in (None, "author"):
        result = stylome.inspect(write(tmp_path, {"a.csv": table}) / "a.csv", join=join)
        assert result.record.inputs == {str(tmp_path / "a.csv"): sha256(table.encode()).hexdigest()}


def test_a_row_without_words_is_left_out_of_a_count(tmp_path):
    corpus = read(tmp_path, "a.csv", "id,text\na,the pond\nb,👍\nc,the mill\nd,a mill\n")
    table = stylome.features(corpus)
    assert [d.name for d in table.documents] == ["a", "c", "d"]
    assert table.frequencies[:, table.features.index("the")].tolist() == [50, 50, 0]
    assert len(stylome.cluster(corpus, bootstrap=5).documents) == 3

import pickle

import pytest
from corpus.saving import PARAGRAPHS, SAVERS, epub, write, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

import stylome
from stylome import InputError
from stylome.advice import COMMAND_LINE, worded
from stylome.corpus import formats
from stylome.corpus.formats.decoding import read_text
from stylome.corpus.limits import FILE_BYTES
from stylome.corpus.scan import load
from stylome.errors import UnreadableFiles

LAUGHS = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
DRM = {"META-INF/encryption.xml": '<e><CipherReference URI="book/a.xhtml"/></e>'}
BAD = {
    "empty.txt": ("", "is empty"),
    "digits.txt": ("12 34 ?", "no words"),
    "binary.txt": (bytes(range(256)) * 4, "binary"),
    "mixed.txt": ("Schön grün\nüber Käse".encode() + b"\x92s", "another encoding on line 2"),
    "rich.txt": (r"{\rtf1 words}", "end in .rtf"),
    "old.doc": ("words", "old Word"),
    "renamed.docx": (b"\xd0\xcf\x11\xe0 words", "old Word"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "locked.odt": (zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "encrypted"),
    "locked.epub": (epub(PARAGRAPHS, **DRM), "encrypted"),
    **{
        f"cut.{s}": (SAVERS[s](PARAGRAPHS)[:150], "damaged")
        for s in ("docx", "epub", "rtf", "pdf", "xml", "zip")
    },
    "other.xml": ("<catalog>words</catalog>", "not TEI"),
    "laughs.xml": (f'<!DOCTYPE TEI [<!ENTITY e0 "ha">{LAUGHS}]><TEI>&e9;</TEI>', "limits"),
    "deep.xml": ("<TEI>" * 5000 + "words" + "</TEI>" * 5000, "limits"),
    "deep.html": ("<div>" * 5000 + "words", "limits"),
    "bomb.zip": (zipped({"a.txt": b"a" * 25_000_000}), "limit"),
    "nested.zip": (zipped({"inner.zip": zipped({"a.txt": "words"})}), "inside a ZIP"),
    "quote.csv": ('id,text\n1,"open\n2,more\n', "line 2"),
    "cut.xlsx": (SAVERS["xlsx"](PARAGRAPHS)[:150], "damaged"),
    "header.csv": ("id,text\n", "no texts"),
    "broken.jsonl": ("{text", "no JSON object"),
    "null.jsonl": ('{"text": null}', "no texts"),
    "quoted.eml": ("From: a@example.org\n\n> words\n", "own"),
    "prose.mbox": ("words", "no mbox"),
    "report.html": ('<head><meta name="generator" content="stylome 1"></head>words', "report"),
}


def test_all_bad_files_are_listed_at_once_each_with_its_reason(tmp_path):
    write(tmp_path, {"good.txt": "words", **{name: content for name, (content, _) in BAD.items()}})
    with pytest.raises(UnreadableFiles) as refusal:
        load(stylome.read_corpus(tmp_path))
    assert len(refusal.value.problems) == len(BAD)
    for (file, reason), name in zip(refusal.value.problems, sorted(BAD), strict=True):
        assert name in file
        assert BAD[name][1] in reason, name


def test_skipping_names_what_was_skipped(tmp_path):
    write(tmp_path, {"good.txt": "words", "empty.txt": "", "cut.zip": "PK"})
    result = stylome.inspect(tmp_path, skip_unreadable=True)
    assert [d.name for d in result.documents] == ["good"]
    assert sum("empty.txt" in w or "cut.zip" in w for w in result.warnings) == 2


def test_a_skipped_file_is_never_overwritten(tmp_path):
    write(tmp_path, {"good.txt": "words", "numbers.html": "<p>1 2 3</p>"})
    with pytest.raises(InputError, match="one of the inputs"):
        stylome.inspect(tmp_path, skip_unreadable=True).save(tmp_path / "numbers.html")


def test_a_bad_table_is_listed_with_the_other_bad_files(tmp_path):
    write(tmp_path, {"a.txt": "words", "empty.txt": "", "metadata.csv": "file,author\na,Austen, Jane"})
    with pytest.raises(UnreadableFiles, match=r"(?s)2 files.*metadata.csv: The row.*empty.txt: It is empty"):
        stylome.inspect(tmp_path, where="genre=novel")


def test_a_skipped_table_labels_nothing_and_is_never_overwritten(tmp_path):
    write(tmp_path, {"Ann_A.txt": "words", "metadata.csv": "file,author\nAnn_A,Bo\nAnn_A,Cy"})
    result = stylome.inspect(tmp_path, skip_unreadable=True)
    assert [d.author for d in result.documents] == ["Ann"]
    assert "metadata.csv: The rows at line 2 and line 3 differ" in result.warnings[0]
    with pytest.raises(InputError, match="one of the inputs"):
        result.save(tmp_path / "metadata.csv")
    with pytest.raises(InputError, match=r"cannot be skipped.*The rows at line 2 and line 3"):
        stylome.inspect(tmp_path, skip_unreadable=True, where="author=Bo")


def test_only_hidden_files_are_passed_over_in_silence(tmp_path):
    write(tmp_path, ["a.txt", ".DS_Store", ".git/b.txt", "~$a.docx", "photo.jpg", "README.md", "results.csv"])
    corpus = stylome.read_corpus(tmp_path)
    assert [d.name for d in corpus] == ["a"]
    table, others = corpus.warnings
    assert "results.csv: It has no column 'text'" in table
    assert all(word in others for word in ("2 files", "photo.jpg", "README.md"))


def test_xml_loads_no_external_entity(tmp_path):
    secret = write(tmp_path, {"secret": "hidden words"}) / "secret"
    write(tmp_path, {"a.xml": f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{secret.as_uri()}">]><TEI>a &x;</TEI>'})
    with pytest.raises(InputError, match="outside the file"):
        load(stylome.read_corpus(tmp_path / "a.xml"))


def test_an_archive_writes_nothing(tmp_path):
    write(tmp_path, {"in/a.zip": zipped({"../out.txt": "words"})})
    assert [text for _, text in load(stylome.read_corpus(tmp_path / "in"))] == ["words"]
    assert {path.name for path in tmp_path.rglob("*")} == {"in", "a.zip"}


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(FILE_BYTES + 1)
    with pytest.raises(InputError, match=r"a\.txt: .* limit is 200 MB"):
        read_text(tmp_path / "a.txt")


def test_a_link_to_an_outer_folder_is_no_loop(tmp_path):
    (write(tmp_path, ["sub/a.txt"]) / "sub/up").symlink_to(tmp_path)
    assert len(stylome.read_corpus(tmp_path)) == 1


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("missing", {}, "no file or folder"),
        ("pictures", {}, r"no texts.*a\.jpg"),
        ("pictures/a.jpg", {}, "ending in .jpg"),
        ("a.csv", {}, "no column 'text'"),
        ("a.txt", {"encoding": "utf-9"}, "Unknown encoding"),
        ("a.txt", {"encoding": "ascii"}, "not valid ascii at byte 3"),
    ],
)
def test_a_wrong_argument_is_explained(tmp_path, name, options, message):
    write(tmp_path, {"pictures/a.jpg": "x", "a.csv": "a,b\n1,2", "a.txt": "café"})
    with pytest.raises(InputError, match=message):
        load(stylome.read_corpus(tmp_path / name, **options))


@pytest.mark.parametrize("suffix", sorted(set(SAVERS) - {"zip"}))
@settings(max_examples=25)
@given(place=st.floats(0, 1), junk=st.binary(max_size=4), lost=st.integers(0, 40))
def test_a_damaged_file_is_read_or_refused(suffix, place, junk, lost):
    data = SAVERS[suffix](PARAGRAPHS)
    data = data if isinstance(data, bytes) else data.encode()
    start = int(place * len(data))
    data = data[:start] + junk + data[start + lost :]
    try:
        if f".{suffix}" in formats.COLLECTIONS:
            found = [part.content for part in formats.split(f".{suffix}", data, None)]
        else:
            found = [formats.extract(f".{suffix}", data, None)]
    except InputError as error:
        found = [error]
    assert all(isinstance(item, formats.Extract) or str(item).endswith(".") for item in found)


def test_a_remedy_is_still_a_value_where_it_is_shown(tmp_path):
    files = {"good.txt": "cafÃ© " * 5, "bad.txt": BAD["binary.txt"][0], "bad.csv": BAD["binary.txt"][0]}
    write(tmp_path, {**files, "metadata.csv": BAD["binary.txt"][0]})
    refusals = []
    for attempt in (
        lambda: stylome.read_corpus(tmp_path),
        lambda: stylome.read_corpus(tmp_path, skip_unreadable=True, where="author=Ann"),
        lambda: stylome.read_corpus(tmp_path, skip_unreadable=True)["bad.txt"].text,
        lambda: read_text(tmp_path / "bad.txt"),
    ):
        with pytest.raises(InputError) as refusal:
            attempt()
        refusals.append(pickle.loads(pickle.dumps(refusal.value)).advice)
    result = stylome.inspect(tmp_path, skip_unreadable=True, encoding="utf-8")
    warnings = [warning for warning in result.record.warnings if "encoding" in warning]
    assert len(warnings) == 4  # three skipped files and the garbled text
    for advice in refusals + warnings:
        assert "encoding=" in advice and "--" not in advice
        assert "--encoding" in worded(advice, COMMAND_LINE) and "encoding=" not in worded(
            advice, COMMAND_LINE
        )


def test_one_mail_has_the_limit_of_a_document(tmp_path):
    with (tmp_path / "large.eml").open("wb") as file:
        file.truncate(FILE_BYTES + 1)
    with pytest.raises(InputError, match="limit"):
        load(stylome.read_corpus(tmp_path))

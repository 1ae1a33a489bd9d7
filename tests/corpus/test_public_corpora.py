import pytest
from scipy.spatial.distance import cdist

import stylome
from stylome.corpus.scan import load
from stylome.errors import UnreadableFiles
from stylome.text.tokeniser import Tokeniser


@pytest.mark.parametrize("features", ["words", "chars:4"])
def test_each_epub_and_html_book_is_far_nearer_to_its_twin(corpora, features):
    table = stylome.features([corpora / "formats/gutenberg", corpora / "ordinal-books"], features=features)
    stems = [document.source.path.stem for document in table.documents]
    distances = cdist(table.frequencies[:4], table.frequencies[4:], "cityblock")
    for stem, row in zip(stems[:4], distances, strict=True):
        nearest, second = row.argsort()[:2]
        assert stems[4 + nearest] == stem
        assert row[nearest] < row[second] / 5


def test_every_other_file_is_read_or_refused_for_the_right_reason(corpora):
    with pytest.raises(UnreadableFiles) as refusal:
        load(stylome.read_corpus(corpora / "formats"))
    reasons = {
        "empty.docx": "is empty",
        "libreoffice-writer-password.pdf": "encrypted",
        "doc_raw_text.doc": "old Word",
        "pdf_ocr_text.pdf": "scan",
    }
    for (file, reason), (name, expected) in zip(refusal.value.problems, reasons.items(), strict=True):
        assert file.endswith(name)
        assert expected in reason


@pytest.mark.parametrize(
    "name",
    [
        "docx_paragraphs_and_tables.docx",
        "docx_raw_text.docx",
        "odt_raw_text.odt",
        "rtf_raw_text.rtf",
        "epub_raw_text.epub",
    ],
)
def test_words_are_those_that_textract_expects(corpora, name):
    path = corpora / "formats/textract" / name
    ours, theirs = (
        Tokeniser().words(d.text).strings() for d in stylome.read_corpus([path, path.with_suffix(".txt")])
    )
    assert ours == theirs


def test_no_licence_is_left_in_a_gutenberg_book(corpora):
    for document, text in load(
        stylome.read_corpus([corpora / "ordinal-books", corpora / "formats/gutenberg"])
    ):
        assert text.lower().count("gutenberg") <= 1, document.name


@pytest.mark.parametrize(
    ("name", "where", "documents", "authors", "works"),
    [
        ("federalist", "author=Hamilton,Madison", 65, 2, 65),
        ("federalist", "author=Disputed", 12, 0, 12),
        ("english-novels", None, 100, 33, 100),
        ("german-novels", None, 73, 25, 73),
        ("russian-novels", None, 78, 20, 72),
        ("latin", "author=hirtius", None, 1, 1),
        ("reuters-c50", None, 5000, 50, 5000),
    ],
)
def test_labels(corpora, name, where, documents, authors, works):
    corpus = stylome.read_corpus(corpora / name, where=where)
    assert documents in (None, len(corpus))
    assert len({d.author for d in corpus} - {None}) == authors
    assert len({d.work for d in corpus}) == works


def test_red_chamber_parts_after_chapter_80_with_default_settings(corpora):
    tree = stylome.cluster(corpora / "red-chamber", clusters=2).to_dict()
    chapters = {
        int(name[-3:]): cluster for name, cluster in zip(tree["documents"], tree["clusters"], strict=True)
    }
    strays = [n for n, cluster in chapters.items() if (cluster == chapters[1]) != (n <= 80)]
    assert len(strays) <= 2
